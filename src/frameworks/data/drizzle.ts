// Drizzle: a table is an entity. Queries name it directly, or by its key in the schema that the database was given.
import { placesOf, propertiesOf } from '../../link/types/members';
import { type LibraryValue, lineage, only } from '../../link/values/value';
import { type Framework, initializersOf, nodeIdOf } from '../framework';

const MODULE = /^drizzle-orm(\/|$)/;
const TABLE =
  /^(\w+(Table|View)\(\)|\w+TableCreator\(\)\(\)|\w+Schema\(\)\.(table|view)\(\))(\.(enableRLS|as|existing)\(\))?$/;

function databaseOf(value: LibraryValue): LibraryValue | undefined {
  return lineage(value).find(({ path }) => path === 'drizzle()');
}

export const drizzle: Framework = {
  classify(place, linker) {
    const isTable = initializersOf(place, linker).some(
      ({ module, path }) => MODULE.test(module) && TABLE.test(path) && !path.startsWith('aliased'),
    );
    return isTable ? { type: 'entity', framework: 'drizzle' } : undefined;
  },

  supply(call) {
    return MODULE.test(call.module) && call.name === 'transaction' && call.from.from ? only(call.from.from) : undefined;
  },

  call(call, out) {
    const name = MODULE.test(call.module) ? /\.query\.([\w$]+)\.find\w+\(\)$/.exec(call.path)?.[1] : undefined;
    if (name === undefined) return;
    const { values, types } = out.linker;
    const given =
      databaseOf(call)?.call?.args.flatMap((options) => values.member(values.member(options, 'schema'), name)) ?? [];
    // A database that is known only by its type has the schema as that type's argument.
    const typed = lineage(call).flatMap(
      ({ typeArguments }) => typeArguments?.flatMap((schema) => placesOf(propertiesOf(types, schema, name))) ?? [],
    );
    const ids = [
      ...given.map((option) => nodeIdOf(out.linker, option)),
      ...typed.map((place) => out.linker.nodeOf(place).id),
    ];
    for (const id of ids) if (id !== undefined) out.edge('uses', id);
  },
};
