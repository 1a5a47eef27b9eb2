// Drizzle: a table is an entity. Queries name it directly, or by its key in the schema that the database was given.
import { placesOf, propertiesOf } from '../../link/types/members';
import { call as callOf } from '../../link/values/built-ins';
import { entriesOf } from '../../link/values/members';
import { type Lazy, type LibraryValue, lineage, only, type Options } from '../../link/values/value';
import {
  argument,
  type Framework,
  initializersOf,
  libraryCalls,
  named,
  nodeIdOf,
  type Output,
  targetsOf,
} from '../framework';

const MODULE = /^drizzle-orm(\/|$)/;
const TABLE =
  /^(\w+(Table|View)\(\)|\w+TableCreator\(\)\(\)|\w+Schema\(\)\.(table|view)\(\))(\.(enableRLS|as|existing)\(\))?$/;

function databaseOf(value: LibraryValue): LibraryValue | undefined {
  return lineage(value).find(({ path }) => path === 'drizzle()');
}

/** `with` names relations, which the schema's `relations(table, …)` lead to tables. */
function useRelated(out: Output, schema: Options, tables: Options, query: Lazy | undefined): void {
  const { values, tracker } = out.linker;
  const wanted = values.member(query, 'with').flatMap(({ value }) => entriesOf(values, value));
  const members = wanted.length > 0 ? schema.flatMap(({ value }) => entriesOf(values, value)) : [];
  const declared = named(libraryCalls(members.flatMap(({ value }) => values.of(value))), MODULE, 'relations');
  const own = declared.filter((call) =>
    values.of(argument(call, 0)).some(({ place }) => tables.some((table) => place && table.place?.slot === place.slot)),
  );
  const relations = own.flatMap((call) => callOf(values, argument(call, 1), [only(call.from)]));
  for (const { name, value } of wanted) {
    const related = libraryCalls(values.member(relations, name)).flatMap((call) => values.of(argument(call, 0)));
    for (const { id } of targetsOf(out, related)) out.edge('uses', id);
    tracker.step(undefined, () => useRelated(out, schema, related, value));
  }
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
    const schema = databaseOf(call)?.call?.args.flatMap((options) => values.member(options, 'schema')) ?? [];
    const given = values.member(schema, name);
    useRelated(out, schema, given, call.call.args[0]);
    // A database that is known only by its type has the schema as that type's argument.
    const typed = lineage(call).flatMap(
      ({ typeArguments }) => typeArguments?.flatMap((type) => placesOf(propertiesOf(types, type, name))) ?? [],
    );
    const ids = [
      ...given.map((option) => nodeIdOf(out.linker, option)),
      ...typed.map((place) => out.linker.nodeOf(place).id),
    ];
    for (const id of ids) if (id !== undefined) out.edge('uses', id);
  },
};
