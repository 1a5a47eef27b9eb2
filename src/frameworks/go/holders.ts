// Where a struct or a package keeps a router.
import { goMark } from '../../languages/go/scope';
import type { Linker } from '../../link/linker';
import type { Place } from '../../link/source-file';
import { basesOf, placesOf, propertiesOf } from '../../link/types/members';
import type { Structure } from '../../link/types/type';
import { type CallExpr, type ExprOf, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { typeName } from './libraries';
import type { Code } from './patterns';

const EMBEDDED = /^(Handler|ServeMux|Router|Mux|Engine|RouterGroup|IRouter|IRoutes)$/;

export function embeddedIn(linker: Linker, type: Structure): Place[] {
  const embedded = basesOf(linker.types, type).map((base) => typeName(linker, base).split(' ')[1] ?? '');
  const slots = type.expr.members.filter(({ name }) => EMBEDDED.test(name) && embedded.includes(name));
  return slots.map((slot) => ({ file: type.file, slot }));
}

/** What a type's `ServeHTTP` hands its requests to. */
export function delegatesOf({ types }: Linker, type: Structure): Code[] {
  return placesOf(propertiesOf(types, type, 'ServeHTTP')).flatMap(({ file, slot }) => {
    const { forwards = [] } = file.expr(slot.value ?? UNKNOWN_EXPR) as FunctionExpr;
    return forwards.flatMap(({ expr }) => {
      const callee = file.expr((file.expr(expr) as CallExpr).callee);
      return callee.kind === 'member' && callee.name === 'ServeHTTP' ? { file, id: callee.object } : [];
    });
  });
}

/** What a field or a package's variable is given anywhere. */
export function storedIn({ types, names, project }: Linker, { file, slot }: Place): Code[] {
  const { declarations } = file.facts;
  const owner = declarations[slot.own ? declarations[slot.node]!.owner : slot.node];
  const writes = [slot.name, ...(owner ? [owner.name] : [])].flatMap((key) => names.marked(goMark.stores(key)));
  return writes.flatMap(({ file: writer, id }) => {
    if (writer.isTest) return [];
    project.readPositions(writer);
    const [target, value] = (writer.expr(id) as ExprOf<'array'>).items;
    const isSame = placesOf(types.declarationsOf(writer, target!)).some((place) => place.slot === slot);
    return isSame ? { file: writer, id: value! } : [];
  });
}
