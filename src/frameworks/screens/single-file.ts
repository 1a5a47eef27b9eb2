// Vue, Svelte and Astro: the one declaration of such a file is a component, and what it renders may be known only by value.
import type { Linker } from '../../link/linker';
import type { Classification } from '../../link/plugin';
import type { Place, SourceFile } from '../../link/source-file';
import { libraryExport } from '../../link/values/typed-values';
import { only, type Options } from '../../link/values/value';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { argument, type Framework, initializersOf, type Output } from '../framework';
import { actionsIn } from '../react/stores';
import { componentsAmong, contentOf, isAsyncComponent } from './single-file-values';
import { register, registerDeclared, registerOnParameter } from './vue-registration';
import { joinTags, registerWithNuxt, useTag } from './vue-tags';

function frameworkOf({ path }: SourceFile): string | undefined {
  return /\.(vue|svelte|astro)$/i.exec(path)?.[1]?.toLowerCase();
}

function addRenders(out: Output, options: Options): void {
  for (const id of componentsAmong(options, out.linker)) out.edge('renders', id);
}

/** A component that a script takes from Nuxt's `#components` is one that it shows. */
function useImportedTag(out: Output, id: ExprId): void {
  const { file } = out;
  const read = file.expr(id);
  const source = read.kind === 'name' ? file.expr(file.slots.get(read.name)?.alias ?? UNKNOWN_EXPR) : undefined;
  if (source?.kind === 'import' && source.specifier === '#components' && source.name) useTag(out, source.name);
}

/** `import('./View')`, as in a lazy route, loads such a file for its component. */
function addLoadedComponents(out: Output): void {
  const { file, linker } = out;
  let passedOn: Set<string | false> | undefined;
  for (const { specifier, line, bindsNames, typeOnly } of file.facts.imports) {
    const module = bindsNames || typeOnly ? undefined : linker.names.module(file, specifier);
    if (module?.kind !== 'module' || !frameworkOf(module.file)) continue;
    passedOn ??= new Set(
      file.facts.exports.map(([, id]) => file.expr(id)).map((expr) => expr.kind === 'import' && expr.specifier),
    );
    const component = linker.names.exportOf(module.file, 'default');
    if (passedOn.has(specifier) || component?.kind !== 'place') continue;
    const node = file.facts.declarations.findLastIndex((around) => around.line <= line && line <= around.endLine);
    out.enter(node < 0 ? FILE_NODE : node, line);
    out.edge('references', linker.nodeOf(component).id);
  }
}

/** The actions of its options are its members. Those of a setup function are locals, and belong to the store. */
function piniaStore(place: Place, linker: Linker): Classification | undefined {
  const call = initializersOf(place, linker).find(({ module, path }) => module === 'pinia' && path === 'defineStore()');
  const actions = call && linker.values.member(call.call.args.at(-1), 'actions');
  return actions && { type: 'context', framework: 'pinia', members: actionsIn(place, linker, actions) };
}

export const singleFileComponents: Framework = {
  classify(place, linker) {
    const framework = frameworkOf(place.file);
    return framework ? { type: 'component', framework } : piniaStore(place, linker);
  },

  evaluate(call, linker) {
    return call.module === 'svelte' && /^\$derived(\.by)?\(\)$/.test(call.path) ? contentOf(call, linker) : undefined;
  },

  supply({ module, name }, _linker, property) {
    const isPlugin = /^(#|nuxt\/)app$/.test(module) && name === 'defineNuxtPlugin' && (property ?? 'setup') === 'setup';
    return isPlugin ? only(libraryExport(module, 'nuxtApp')) : undefined;
  },

  file(out) {
    if (frameworkOf(out.file) === 'vue') registerWithNuxt(out, out.file.nodeId(0));
    if (out.file.facts.marks.length > 0) registerDeclared(out);
    addLoadedComponents(out);
    if (!out.file.facts.imports.some(({ specifier }) => specifier === '#components')) return;
    for (const [use, id, line, node] of out.sites) {
      out.enter(node, line);
      if (use === 'read') useImportedTag(out, id);
    }
  },

  call(call, out) {
    const { module, name, path } = call;
    if (isAsyncComponent(call)) addRenders(out, contentOf(call, out.linker));
    else if (module === 'vue' && path === 'resolveComponent()')
      for (const tag of out.linker.values.strings(argument(call, 0))) useTag(out, tag);
    else if (name === 'component' && call.call.args.length === 2 && !out.file.isTest) {
      if (module === 'vue' || /\bvueApp\.component\(\)$/.test(path))
        register(out, argument(call, 0), argument(call, 1));
    }
  },

  site(call, out) {
    const { form, callee } = call;
    const { file, linker } = out;
    if (form !== 'element') return registerOnParameter(call, out);
    if (!frameworkOf(file)) return;
    const expr = file.expr(callee);
    if (expr.kind !== 'tag') {
      if (expr.kind !== 'name') addRenders(out, linker.values.evaluate(file, callee));
    } else if (frameworkOf(file) === 'svelte') out.unresolved('call', expr.name);
    else if (/^[A-Z]/.test(expr.name)) useTag(out, expr.name);
  },

  assemble: (claims) => ({ endpoints: [], ...joinTags(claims) }),
};
