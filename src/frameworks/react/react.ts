// React: components, hooks and contexts, and what its functions hand back.
import type { Linker } from '../../link/linker';
import { GLOBAL } from '../../link/names';
import type { Place } from '../../link/source-file';
import { call as callOf } from '../../link/values/built-ins';
import { libraryCallsOf } from '../../link/values/calls';
import { distinct, each } from '../../link/values/options';
import {
  type ClassValue,
  isAbsent,
  type Lazy,
  type LibraryCall,
  lineage,
  only,
  optionOf,
  type Options,
  type Value,
} from '../../link/values/value';
import type { Values } from '../../link/values/values';
import { FILE_NODE } from '../../model/facts';
import { mark } from '../../model/offers';
import { argument, classOf, type Framework, initializersOf, libraryCalls, named, type Output } from '../framework';
import { propertiesOfElement, tagOf } from './elements';

const REACT = /^(react|preact(\/(compat|hooks))?)$/;
const COMPONENT_NAME = /^[A-Z]($|.*[a-z])/;
const HOOK_NAME = /^use[A-Z\d]/;
const CALLED_BY_REACT =
  /^(render|component[A-Z]|shouldComponentUpdate|getDerivedState|getSnapshot|UNSAFE_|state$|defaultProps$)/;

function isReact({ module, path }: Pick<LibraryCall, 'module' | 'path'>): boolean {
  return REACT.test(module) || (module === GLOBAL && path.startsWith('React.'));
}

function isLoader({ module, name, path }: LibraryCall): boolean {
  return (
    (name === 'lazy' && isReact({ module, path })) ||
    ((module === 'next/dynamic' || module === '@loadable/component') && path === '()')
  );
}

/** The component that a loader picks from its module, which is else the default export. */
export function loaded(values: Values, loader: Lazy | undefined): Options {
  const modules = each(values.of(loader), (value) =>
    value.kind === 'module' ? only(value) : callOf(values, only(value), []),
  );
  return each(modules, (value, option) =>
    value.kind === 'module' || value.kind === 'object' ? values.member([option], 'default') : [option],
  );
}

function extendsComponent(values: Values, { file, expr, frame }: ClassValue): boolean {
  return (expr.base === undefined ? [] : values.evaluate(file, expr.base, frame)).some(({ value }) =>
    value.kind === 'library'
      ? isReact(value) && /^(Pure)?Component$/.test(value.name)
      : value.kind === 'class' && values.tracker.step(false, () => extendsComponent(values, value)),
  );
}

/** A function with markup, a class component, or what a library makes of either. */
function isComponent(values: Values, value: Value): boolean {
  if (value.kind === 'function') return value.expr.renders ?? false;
  if (value.kind === 'class') return extendsComponent(values, value);
  if (value.kind !== 'library' || !value.call) return false;
  if (/^(styled-components|@emotion\/styled)$/.test(value.module) || /^styled\b/.test(value.path))
    return !/^(css|keyframes)/.test(value.path);
  return values
    .of(value.call.args[0])
    .some(
      (option) => value.call!.args.length <= 2 && values.tracker.step(false, () => isComponent(values, option.value)),
    );
}

function callsOf({ file, slot }: Place, { values }: Linker): LibraryCall[] {
  let expr = slot.value === undefined ? undefined : file.expr(slot.value);
  if (expr?.kind === 'local' && expr.value !== undefined) expr = file.expr(expr.value);
  return expr?.kind === 'call' ? libraryCallsOf(values, file, expr) : [];
}

function returnsMarkup({ file, slot }: Place, values: Values): boolean {
  return callOf(values, values.ofSlot(file, slot)).some(({ value }) => value.kind === 'element');
}

function declaresComponent(place: Place, linker: Linker): boolean {
  const { file, slot } = place;
  const { values, names } = linker;
  const { name, kind, markup } = file.facts.declarations[slot.node]!;
  const expr = classOf(place);
  if (expr) return extendsComponent(values, { kind: 'class', file, expr });
  if (kind === 'function') {
    if (COMPONENT_NAME.test(name)) return markup !== undefined || /x$/i.test(file.path);
    const exported = markup === undefined ? undefined : names.exportOf(file, 'default');
    return exported?.kind === 'place' && exported.slot === slot && returnsMarkup(place, values);
  }
  if (kind !== 'variable' || (name !== 'default' && !COMPONENT_NAME.test(name))) return false;
  const wraps = callsOf(place, linker).some(
    (call) => isLoader(call) || (isReact(call) && /^(memo|forwardRef)$/.test(call.name)),
  );
  return wraps || values.ofSlot(file, slot).some(({ value }) => isComponent(values, value));
}

/** What the providers of a context are given, or else its default. */
function contextValues({ project, values }: Linker, context: Lazy | undefined): Options | undefined {
  const options = values.of(context).flatMap(({ value, place }) => {
    const [creation] = named(libraryCalls(only(value)), /./, 'createContext');
    if (!creation || !place) return [];
    const provided = project.marked(mark.provides(place.slot.name)).flatMap((marked) => {
      const elements = values.of(marked);
      const tags = elements.flatMap((element) =>
        element.value.kind === 'element' ? tagOf(values, element.value) : [],
      );
      const isOfContext = tags.some(
        (tag) =>
          tag.value.kind === 'library' && lineage(tag.value).some(({ call }) => call?.expr === creation.call.expr),
      );
      return isOfContext ? values.member(propertiesOfElement(values, elements), 'value') : [];
    });
    const isKnown = provided.some((option) => option.value.kind !== 'unknown' && option.value.kind !== 'library');
    return (
      isKnown
        ? provided
        : [...provided, ...values.of(argument(creation, 0)).filter((option) => option.value.kind === 'function')]
    ).filter((option) => !isAbsent(option.value));
  });
  // The provider's own tests and parameters are nothing that a consumer's caller decides.
  return options.length > 0 ? distinct(options.map(({ value, place }) => optionOf(value, place))) : undefined;
}

/** A context hands its consumers the functions of the component that provides it. */
function linkProvider({ call, name }: LibraryCall, out: Output): void {
  const { linker } = out;
  const { values } = linker;
  const tag = call.file.expr(call.expr.callee);
  const [context] =
    name === 'Consumer' ? [] : values.evaluate(call.file, tag.kind === 'member' ? tag.object : call.expr.callee);
  const node = context?.place && linker.nodeOf(context.place);
  if (node?.type !== 'context' || out.file.isTest || out.node === FILE_NODE) return;
  // Only what the provider writes itself: what it spreads in belongs to whoever wrote that.
  const parts = values.member(call.args[0], 'value').flatMap((option) => {
    const { value } = option;
    const isOwn = value.kind === 'object' && value.file === call.file;
    return isOwn ? value.expr.members.flatMap((slot) => values.evaluate(value.file, slot.value!, value.frame)) : option;
  });
  const hasCode = parts.some(({ value, place }) => value.kind === 'function' && !place);
  if (hasCode)
    out.foreignEdge(node.id, 'references', out.owner, {
      confidence: 0.8,
      reason: 'its provider supplies the functions that it holds',
    });
}

export const react: Framework = {
  classify(place, linker) {
    const { name, kind } = place.file.facts.declarations[place.slot.node]!;
    const isContext = initializersOf(place, linker).some(
      (call) => call.name === 'createContext' && (isReact(call) || call.module === 'use-context-selector'),
    );
    if (isContext) return { type: 'context' };
    if (HOOK_NAME.test(name) && (kind === 'function' || kind === 'variable') && place.slot.value !== undefined) {
      const isCallable = linker.values
        .ofSlot(place.file, place.slot)
        .some(({ value }) => /^(function|library|unknown)$/.test(value.kind));
      return isCallable ? { type: 'hook' } : undefined;
    }
    return declaresComponent(place, linker) ? { type: 'component' } : undefined;
  },

  evaluate(call, linker) {
    const { values } = linker;
    const first = argument(call, 0);
    if (isLoader(call)) return loaded(values, first);
    if (!isReact(call) || call.from.from?.call) return undefined;
    switch (call.name) {
      case 'memo':
      case 'forwardRef':
      case 'useCallback':
      case 'useEffectEvent':
      case 'cache':
        return values.of(first);
      case 'useMemo':
        return callOf(values, first, []);
      case 'useRef':
        return values.of(first).some(({ value }) => value.kind === 'constant' || value.kind === 'text')
          ? undefined
          : only({ kind: 'record', fields: new Map([['current', values.of(first)]]), sources: [] });
      case 'useContext':
      case 'use':
        return contextValues(linker, first);
      default:
        return undefined;
    }
  },

  declaration(place, out) {
    const { file, linker } = out;
    // `getLayout`, `getInitialProps` and the like are called by whoever shows the component.
    const added = place.slot.attached?.filter(({ name, own }) => own && /^[a-z]/.test(name)) ?? [];
    if (added.length > 0 && linker.node(file, place.slot.node).type === 'component')
      for (const member of added) out.edge('references', file.nodeId(member.node));
    const expr = classOf(place);
    if (!expr || !extendsComponent(linker.values, { kind: 'class', file, expr })) return;
    for (const member of expr.members)
      if (member.own && CALLED_BY_REACT.test(member.name)) out.edge('references', file.nodeId(member.node));
  },

  call(call, out) {
    if (call.call.expr.form === 'element' && isReact(call)) linkProvider(call, out);
    if (!isLoader(call)) return;
    for (const { place } of loaded(out.linker.values, argument(call, 0)))
      if (place) out.edge('renders', out.linker.nodeOf(place).id);
  },
};
