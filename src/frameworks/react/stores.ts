// State containers: zustand stores, jotai atoms and Redux slices. Their actions are members.
import type { Linker } from '../../link/linker';
import type { Place } from '../../link/source-file';
import { call as callOf } from '../../link/values/built-ins';
import { entriesOf } from '../../link/values/members';
import type { LibraryCall, Options } from '../../link/values/value';
import type { Slot } from '../../model/expressions';
import { argument, type Framework, initializersOf } from '../framework';

const ZUSTAND = /^zustand(\/(vanilla|traditional))?$/;
const ZUSTAND_STORE = /^(create(Store|WithEqualityFn)?)?\(\)(\(\))?$/;
const ZUSTAND_MIDDLEWARE = /^(persist|devtools|immer|subscribeWithSelector)\(\)$/;

/** The functions among an object's members that are written inside the declaration. */
export function actionsIn({ file, slot: owner }: Place, { values }: Linker, objects: Options): Slot[] {
  const entries = objects.flatMap(({ value }) => entriesOf(values, value));
  return entries.flatMap((entry) => {
    const { slot } = entry;
    return entry.file === file && slot?.span && slot.node === owner.node && file.expr(slot.value!).kind === 'function'
      ? slot
      : [];
  });
}

function isAtom({ module, path }: LibraryCall): boolean {
  return (
    /^(jotai|recoil)([/-]|$)/.test(module) &&
    /^(atom\w*|selector\w*|selectAtom|splitAtom|focusAtom|loadable)\(\)$/.test(path)
  );
}

export const stores: Framework = {
  classify(place, linker) {
    const { values } = linker;
    for (const call of initializersOf(place, linker)) {
      const first = argument(call, 0);
      if (isAtom(call)) return { type: 'context', framework: call.module.replace(/[/-].*/, '') };
      if (ZUSTAND.test(call.module) && ZUSTAND_STORE.test(call.path) && first) {
        return { type: 'context', framework: 'zustand', members: actionsIn(place, linker, callOf(values, first)) };
      }
      if (call.module === '@reduxjs/toolkit' && call.path === 'createSlice()') {
        return {
          type: 'context',
          framework: 'redux',
          members: ['reducers', 'selectors'].flatMap((name) => actionsIn(place, linker, values.member(first, name))),
        };
      }
    }
    return undefined;
  },

  evaluate(call, { values }) {
    return call.module.startsWith('zustand/middleware') && ZUSTAND_MIDDLEWARE.test(call.path)
      ? values.of(argument(call, 0))
      : undefined;
  },
};
