// Vue, Svelte and Astro: the one declaration of such a file is a component, and what it renders may be known only by value.
import type { Linker } from '../../link/linker';
import { GLOBAL } from '../../link/names';
import type { SourceFile } from '../../link/source-file';
import { call as callOf } from '../../link/values/built-ins';
import { libraryExport } from '../../link/values/typed-values';
import { type LibraryCall, only, type Options } from '../../link/values/value';
import { argument, type Framework, libraryCalls, type Output } from '../framework';
import { loaded } from '../react/react';
import { joinTags, registerTag, registerWithNuxt, useTag } from './vue-tags';

function frameworkOf({ path }: SourceFile): string | undefined {
  return /\.(vue|svelte|astro)$/i.exec(path)?.[1]?.toLowerCase();
}

function isAsyncComponent({ module, path }: LibraryCall): boolean {
  return module === 'vue' && path === 'defineAsyncComponent()';
}

/** What one of the frameworks' wrappers holds. */
function contentOf(call: LibraryCall, { values }: Linker): Options {
  const first = argument(call, 0);
  if (isAsyncComponent(call)) return [...loaded(values, first), ...loaded(values, values.member(first, 'loader'))];
  if (call.module !== 'vue' && call.module !== GLOBAL) return [];
  if (/^(computed|\$derived\.by)\(\)$/.test(call.path)) return callOf(values, first, []);
  return /^(ref|shallowRef|markRaw|\$derived|\$state(\.raw)?)\(\)$/.test(call.path) ? values.of(first) : [];
}

/** The nodes of the components among some values. */
function componentsAmong(options: Options, linker: Linker): string[] {
  const { values, tracker } = linker;
  return options.flatMap((option) => {
    const { place, value } = option;
    const node = place && linker.nodeOf(place);
    if (node?.type === 'component') return node.id;
    // A loader in place of a component, as Vue 2 has it.
    const inner =
      value.kind === 'function' && !place && value.expr.parameters.length === 0
        ? loaded(values, [option]).filter((result) => result.value.kind !== 'function')
        : libraryCalls([option]).flatMap((call) => contentOf(call, linker));
    return tracker.step([], () => componentsAmong(inner, linker));
  });
}

function addRenders(out: Output, options: Options): void {
  for (const id of componentsAmong(options, out.linker)) out.edge('renders', id);
}

/** `app.component(name, X)`, on what Vue or Nuxt hands out. */
function register(call: LibraryCall, out: Output): void {
  const { linker } = out;
  const options = linker.values.of(argument(call, 1));
  const components = componentsAmong(options, linker);
  const ids = components.length > 0 ? components : options.map(({ place }) => place && linker.nodeOf(place).id);
  const names = linker.values.strings(argument(call, 0));
  // In a loop, nothing says which name goes with which component.
  if (names.length !== 1 || (!ids.some(Boolean) && options.some(({ value }) => value.kind !== 'library'))) return;
  for (const id of ids) registerTag(out, names[0]!, id);
}

export const singleFileComponents: Framework = {
  classify({ file }) {
    const framework = frameworkOf(file);
    return framework ? { type: 'component', framework } : undefined;
  },

  evaluate(call, linker) {
    return call.module === GLOBAL && /^\$derived(\.by)?\(\)$/.test(call.path) ? contentOf(call, linker) : undefined;
  },

  supply({ module, name }, _linker, property) {
    const isPlugin = /^(#|nuxt\/)app$/.test(module) && name === 'defineNuxtPlugin' && (property ?? 'setup') === 'setup';
    return isPlugin ? only(libraryExport(module, 'nuxtApp')) : undefined;
  },

  file(out) {
    if (frameworkOf(out.file) === 'vue') registerWithNuxt(out, out.file.nodeId(0));
  },

  call(call, out) {
    const { module, name, path } = call;
    if (isAsyncComponent(call)) addRenders(out, contentOf(call, out.linker));
    else if (module === 'vue' && path === 'resolveComponent()')
      for (const tag of out.linker.values.strings(argument(call, 0))) useTag(out, tag);
    else if (name === 'component' && call.call.args.length === 2 && !out.file.isTest) {
      if (module === 'vue' || /\bvueApp\.component\(\)$/.test(path)) register(call, out);
    }
  },

  site({ form, callee }, out) {
    const { file, linker } = out;
    if (form !== 'element' || !frameworkOf(file)) return;
    const expr = file.expr(callee);
    if (expr.kind !== 'tag') {
      if (expr.kind !== 'name') addRenders(out, linker.values.evaluate(file, callee));
    } else if (frameworkOf(file) === 'svelte') out.unresolved('call', expr.name);
    else if (/^[A-Z]/.test(expr.name)) useTag(out, expr.name);
  },

  assemble: (claims) => ({ endpoints: [], ...joinTags(claims) }),
};
