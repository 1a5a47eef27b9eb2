// The results of libraries' methods that the table of their types cannot express.
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { placesOf } from '../../types/members';
import { itemOf } from '../../types/structure';
import { declaredType, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';

/** Generic methods that hand out a value of their last type argument. */
const MAKES_ITS_ARGUMENT =
  /^(Get(Required)?(Keyed)?Service|Resolve|Get|GetValue|(Get|Add)Component|GetCustomAttribute|CreateInstance|Map|Adapt|Deserialize(Object)?|(Read|Get)FromJson|ToObject|For|Of|Fake|Freeze|IsType|IsAssignableFrom|ShouldBeOfType|Query(First|Single)(OrDefault)?)(Async)?$/;
const MAKES_A_LIST = /^(Get(Keyed)?Services|GetComponents|GetCustomAttributes|Query)(Async)?$/;
/** Those of NSubstitute. */
const HANDS_BACK_RECEIVER = /^(Received|DidNotReceive)(WithAnyArgs)?$/;

function generic(types: Types, file: SourceFile, name: string, ...args: Type[]): Type {
  return types.annotations.ofLibrary(libraryOf(file, '', `${name}$${args.length}`), args);
}

function madeBy(types: Types, file: SourceFile, call: CallExpr, name: string): Type | undefined {
  const last = call.typeArguments?.at(-1);
  if (last === undefined || !(MAKES_ITS_ARGUMENT.test(name) || MAKES_A_LIST.test(name))) return undefined;
  const found = types.declarationsOf(file, call.callee);
  if (found.length === 0 || found.some(({ type }) => type?.kind !== 'library')) return undefined;
  const item = types.annotations.evaluate(file, last);
  const made = MAKES_A_LIST.test(name) ? generic(types, file, 'IEnumerable', item) : item;
  return name.endsWith('Async') ? generic(types, file, 'Task', made) : made;
}

export function result(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const callee = file.expr(types.chosen(file, call.callee));
  if (callee.kind === 'name') return madeBy(types, file, call, callee.name);
  if (callee.kind !== 'member') return undefined;
  const { name, object } = callee;
  const isOurs = (): boolean => placesOf(types.overloadOf(file, call)!).length > 0;
  if (HANDS_BACK_RECEIVER.test(name) && !isOurs()) return types.typeOf(file, object);
  const path = (name === 'Include' || name === 'ThenInclude') && call.args.length === 1 && file.expr(call.args[0]!);
  const of = path && path.kind === 'function' ? path.returns?.[0]?.expr : undefined;
  if (of === undefined || isOurs()) return madeBy(types, file, call, name);
  // To infer the type of each path at once would take a long query past the limit on depth.
  const item = itemOf(types, types.typeOf(file, object));
  return generic(types, file, 'Including', item, declaredType('deferred', file, { kind: 'typeOf', of }));
}
