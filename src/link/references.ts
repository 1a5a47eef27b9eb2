// The edges of a file's sites: what each call, read and annotation refers to.
import { NONE } from '../model/collections';
import type { ClassExpr, ExprId, LocalExpr } from '../model/expressions';
import type { SiteUse } from '../model/facts';
import { addCall } from './call-edges';
import type { FileOutput } from './file-output';
import { addFilledMembers } from './filled-members';
import { follow, point, type Use } from './follow';
import { isLibraryTable } from './types/library';
import { placesOf } from './types/members';
import { awaited } from './types/structure';

type Output = FileOutput<unknown>;

function addTypeUse(out: Output, use: Use, target: ExprId): void {
  const meaning = out.linker.types.meaningOf(out.file, target);
  const expr = out.file.expr(target);
  if (meaning?.kind === 'place' && (meaning.slot.declares || meaning.file !== out.file)) point(out, use, meaning);
  // An enum's member as a type.
  else if (!meaning && expr.kind === 'member') addTypeUse(out, use, expr.object);
}

function addBase(out: Output, id: ExprId): void {
  const expr = out.file.expr(id);
  const meaning = out.linker.names.meaningOf(out.file, id);
  if (expr.kind === 'call') for (const base of expr.args) addBase(out, base);
  else if (meaning?.kind === 'place' && out.linker.nodeOf(meaning).type === 'class') point(out, 'inherit', meaning);
}

/** The bases that an addition gives a type, which may lie in another file. */
function addAddedBases(out: Output, expr: ClassExpr): void {
  const { file, linker } = out;
  for (const id of expr.bases ?? NONE) {
    const named = file.expr(id);
    const base = named.kind === 'typeName' ? linker.types.meaningOf(file, named.target) : undefined;
    if (base?.kind !== 'place') continue;
    for (const { file: home, expr: type } of linker.types.additions.targetsOf({ file, expr }))
      if (type.kind === 'class' && !isLibraryTable(home))
        out.foreignEdge(home.nodeId(type.node), 'inherits', linker.nodeOf(base).id);
  }
}

function addPrototype(out: Output, id: ExprId): void {
  for (const place of placesOf(out.linker.types.declarationsOf(out.file, id)))
    if (place.slot.own) out.edge('declares', out.linker.nodeOf(place).id);
}

export function addReferences(out: Output, use: SiteUse, id: ExprId): void {
  const { file, linker } = out;
  const expr = file.expr(id);
  if (use === 'call') addCall(out, id);
  else if (use === 'declare') addPrototype(out, id);
  else if (use === 'fill') {
    const { value, type } = expr as LocalExpr;
    addFilledMembers(out, value!, () => awaited(linker.types, linker.types.annotations.evaluate(file, type!)));
  } else if (use === 'test') follow(out, id, 'type');
  // A mixin is given the class that it extends.
  else if (use === 'inherit' && expr.kind === 'call') addBase(out, id);
  else if (use === 'inherit' && expr.kind === 'class') addAddedBases(out, expr);
  else if (expr.kind === 'typeName') addTypeUse(out, use, expr.target);
  else follow(out, expr.kind === 'typeOf' ? expr.of : id, use);
}
