// Where a class joins two inherited features, the one that has code overrides the other.
import { joinsIn } from '../../link/languages/eiffel/joins';
import type { Framework } from '../framework';

export const eiffelJoins: Framework = {
  languages: ['eiffel'],
  declaration({ file, slot }, out) {
    const { linker } = out;
    for (const [effective, deferred] of slot.declares ? joinsIn(linker.types, file) : [])
      out.foreignEdge(linker.nodeOf(effective).id, 'overrides', linker.nodeOf(deferred).id);
  },
};
