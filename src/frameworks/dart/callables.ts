// An instance with a `call` method is called as a function is.
import { callMethodOf } from '../../link/languages/dart/typing';
import { placesOf } from '../../link/types/members';
import type { Framework } from '../framework';
import { IN_DART } from './classes';

export const callables: Framework = {
  languages: IN_DART,

  site(call, out) {
    const { file, linker } = out;
    for (const place of placesOf(callMethodOf(linker.types, file, call))) out.edge('invokes', linker.nodeOf(place).id);
  },
};
