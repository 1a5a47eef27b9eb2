// Prisma: each model of a schema is an entity, used by the code that reaches it through the client.
import { nearestTo } from '../../link/project';
import { type Place, slotsNamed } from '../../link/source-file';
import { entriesOf } from '../../link/values/members';
import { type Lazy, type LibraryValue, lineage, only } from '../../link/values/value';
import { mark } from '../../model/offers';
import type { Framework, Output } from '../framework';

/** The generated client may lie anywhere, and is usually not committed, so its module is not known. */
const CLIENT = /^(PrismaClient|(Prisma\.)?TransactionClient)\(\)(\.\$(extends|primary|replica)\(\))*$/;

const QUERY_KEYS =
  /^(include|select|where|data|orderBy|_count|AND|OR|NOT|some|every|none|is|isNot|(create|update|upsert|delete)(Many)?|connectOrCreate)$/;

function isClient({ path }: LibraryValue): boolean {
  return CLIENT.test(path);
}

function modelsNamed({ linker }: Output, name: string, near: string): Place[] {
  const schemas = nearestTo(near, linker.project.marked(mark.table(name.toLowerCase())), (marked) => marked.file.path);
  return schemas.flatMap((schema) => {
    const meaning = linker.names.meaningOf(schema.file, schema.id);
    return meaning?.kind === 'place' ? meaning : [];
  });
}

/** A relation's name, anywhere in a query's arguments, touches the related table: `include`, `select`, `where` or `data`. */
function useRelated(out: Output, model: Place, query: Lazy | undefined): void {
  const { values, tracker } = out.linker;
  for (const { name, value } of values.flatten(query).flatMap((option) => entriesOf(values, option.value))) {
    const [relation] = slotsNamed(model.slot.attached ?? [], name);
    const [type] = relation ? values.strings({ file: model.file, id: relation.value! }) : [];
    const related =
      type === undefined
        ? []
        : modelsNamed(out, type, model.file.path).filter((place) => out.linker.nodeOf(place).type === 'entity');
    for (const place of related) out.edge('uses', out.linker.nodeOf(place).id);
    if (related.length > 0 || QUERY_KEYS.test(name))
      tracker.step(undefined, () => useRelated(out, related[0] ?? model, value));
  }
}

export const prisma: Framework = {
  classify({ file, slot }) {
    return /\.prisma$/i.test(file.path) && file.facts.declarations[slot.node]!.kind === 'class'
      ? { type: 'entity', framework: 'prisma' }
      : undefined;
  },

  supply({ name, from }) {
    return name === '$transaction' && from.from && isClient(from.from) ? only(from.from) : undefined;
  },

  call(call, out) {
    const model = call.path.includes('Client()')
      ? lineage(call).find(({ from, call: isCall }) => from && !isCall && isClient(from))
      : undefined;
    for (const place of model && call.from.from === model ? modelsNamed(out, model.name, out.file.path) : []) {
      out.edge('uses', out.linker.nodeOf(place).id);
      useRelated(out, place, call.call.args[0]);
    }
  },

  /** The types and enums that the client exports under the schema's names. */
  file(out) {
    const { file, linker } = out;
    if (!file.facts.imports.some(({ specifier }) => /prisma/i.test(specifier))) return;
    for (const [use, id, line, owner] of out.sites) {
      const expr = file.expr(id);
      const target = expr.kind === 'typeName' ? expr.target : expr.kind === 'member' ? expr.object : id;
      const meaning =
        use !== 'call' && file.expr(target).kind === 'name' ? linker.names.meaningOf(file, target) : undefined;
      if (meaning?.kind !== 'library' || !/prisma/i.test(meaning.module)) continue;
      out.enter(owner, line);
      for (const model of modelsNamed(out, meaning.name, file.path))
        if (model.slot.name === meaning.name)
          out.edge('references', linker.nodeOf(model).id, use === 'read' ? undefined : { typeOnly: true });
    }
  },
};
