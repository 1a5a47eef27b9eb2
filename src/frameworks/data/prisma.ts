// Prisma: each model of a schema is an entity, used by the code that reaches it through the client.
import { nearestTo } from '../../link/project';
import { type LibraryValue, lineage, only } from '../../link/values/value';
import { mark } from '../../model/offers';
import type { Framework, Output } from '../framework';

/** The generated client may lie anywhere, and is usually not committed, so its module is not known. */
const CLIENT = /^(PrismaClient|(Prisma\.)?TransactionClient)\(\)(\.\$(extends|primary|replica)\(\))*$/;

function isClient({ path }: LibraryValue): boolean {
  return CLIENT.test(path);
}

function modelsNamed({ linker, file }: Output, name: string): { id: string; name: string }[] {
  const schemas = nearestTo(
    file.path,
    linker.project.marked(mark.table(name.toLowerCase())),
    (marked) => marked.file.path,
  );
  return schemas.flatMap((schema) => {
    const meaning = linker.names.meaningOf(schema.file, schema.id);
    return meaning?.kind === 'place' ? { id: linker.nodeOf(meaning).id, name: meaning.slot.name } : [];
  });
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
    if (model && call.from.from === model) for (const { id } of modelsNamed(out, model.name)) out.edge('uses', id);
  },

  /** The types and enums that the client exports under the schema's names. */
  file(out) {
    const { file, linker } = out;
    if (!file.facts.imports.some(({ specifier }) => /prisma/i.test(specifier))) return;
    for (const [use, id, line, owner] of file.facts.sites) {
      const expr = file.expr(id);
      const target = expr.kind === 'typeName' ? expr.target : expr.kind === 'member' ? expr.object : id;
      const meaning =
        use !== 'call' && file.expr(target).kind === 'name' ? linker.names.meaningOf(file, target) : undefined;
      if (meaning?.kind !== 'library' || !/prisma/i.test(meaning.module)) continue;
      out.enter(owner, line);
      for (const model of modelsNamed(out, meaning.name))
        if (model.name === meaning.name)
          out.edge('references', model.id, use === 'read' ? undefined : { typeOnly: true });
    }
  },
};
