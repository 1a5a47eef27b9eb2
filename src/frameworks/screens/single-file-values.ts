// The components behind a value, through the wrappers of Vue and Svelte.
import type { Linker } from '../../link/linker';
import { call as callOf } from '../../link/values/built-ins';
import type { LibraryCall, Options } from '../../link/values/value';
import { argument, libraryCalls } from '../framework';
import { loaded } from '../react/react';

export function isAsyncComponent({ module, path }: LibraryCall): boolean {
  return module === 'vue' && path === 'defineAsyncComponent()';
}

/** What one of the frameworks' wrappers holds. */
export function contentOf(call: LibraryCall, { values }: Linker): Options {
  const first = argument(call, 0);
  if (isAsyncComponent(call)) return [...loaded(values, first), ...loaded(values, values.member(first, 'loader'))];
  if (call.module !== 'vue' && call.module !== 'svelte') return [];
  if (/^(computed|\$derived\.by)\(\)$/.test(call.path)) return callOf(values, first, []);
  return /^(ref|shallowRef|markRaw|\$derived|\$state(\.raw)?)\(\)$/.test(call.path) ? values.of(first) : [];
}

/** The nodes of the components among some values. */
export function componentsAmong(options: Options, linker: Linker): string[] {
  const { values, tracker } = linker;
  return options.flatMap((option) => {
    const { place, value } = option;
    const node = value.kind === 'class' ? linker.node(value.file, value.expr.node) : place && linker.nodeOf(place);
    if (node?.type === 'component') return node.id;
    // A loader in place of a component, as Vue 2 has it.
    const inner =
      value.kind === 'function' && !place && value.expr.parameters.length === 0
        ? loaded(values, [option]).filter((result) => result.value.kind !== 'function')
        : libraryCalls([option]).flatMap((call) => contentOf(call, linker));
    return tracker.step([], () => componentsAmong(inner, linker));
  });
}
