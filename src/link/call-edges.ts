// The edges of a call, and whether it counts as resolved, as a library's or as in doubt.
import type { CallExpr, ExprId, ExprOf } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import { addConformances, methodsOf } from './conformance';
import type { FileOutput } from './file-output';
import { addFilledMembers, addNamedFields } from './filled-members';
import { follow } from './follow';
import type { SourceFile } from './source-file';
import { declaredArgument } from './types/calls';
import { placesOf, propertiesOf, type Property } from './types/members';
import { partsOf } from './types/structure';
import type { Type } from './types/type';

type Output = FileOutput<unknown>;

/** What a local that only renames something stands for. */
function renamed(file: SourceFile, id: ExprId): ExprId {
  let expr = file.expr(id);
  if (expr.kind !== 'local' || !expr.transparent || expr.value === undefined) return id;
  id = expr.value;
  expr = file.expr(id);
  return expr.kind === 'logical' ? expr.left : id;
}

function isInDoubt(out: Output, callee: ExprId, properties: readonly Property[]): boolean {
  const { file, linker } = out;
  const expr = file.expr(callee);
  if (expr.kind !== 'member')
    return properties.length === 0 || properties.some(({ type }) => type?.kind === 'library' && type.mayBeOurs);
  const receivers = partsOf(linker.types, linker.types.typeOf(file, expr.object));
  const isDynamic = linker.names.rulesOf(file)?.isDynamic;
  const mayBeOurs = (type: Type): boolean | undefined =>
    type.kind === 'library' && (type.mayBeOurs || (isDynamic && type.name === undefined));
  return (
    properties.length === 0 ||
    receivers.some((type) => type.kind === 'unknown' || mayBeOurs(type)) ||
    properties.some(
      ({ type }) => type?.kind === 'unknown' || (!file.isScript && type?.kind === 'library' && type.mayBeOurs),
    )
  );
}

/** `service[name]()` reaches the members that the key's type names, or else any method. */
function addComputedCall(out: Output, { object, key }: ExprOf<'index'>): void {
  const { file, linker } = out;
  const receiver = linker.types.typeOf(file, object);
  const names = partsOf(linker.types, linker.types.typeOf(file, key)).map((part) =>
    part.kind === 'primitive' && part.isStated ? part.value : undefined,
  );
  const isKnown = names.length > 0 && !names.includes(undefined);
  const isInstance = partsOf(linker.types, receiver).some(
    (part) => part.kind === 'structure' && part.expr.kind === 'class',
  );
  const members = isKnown
    ? names.flatMap((name) => placesOf(propertiesOf(linker.types, receiver, String(name))))
    : isInstance
      ? methodsOf(linker, receiver)
      : [];
  for (const member of members) {
    if (member.slot.own)
      out.edge(
        isKnown ? 'invokes' : 'references',
        linker.nodeOf(member).id,
        isKnown ? undefined : { confidence: 0.5, reason: 'called by a computed name' },
      );
  }
}

/** What a field's initializer calls runs whenever its class is constructed. */
function addToConstructor(out: Output, callee: ExprId): void {
  const { file, node } = out;
  const owner = node === FILE_NODE ? undefined : file.facts.declarations[node]!.owner;
  if (
    owner === undefined ||
    file.facts.declarations[node]!.kind !== 'property' ||
    file.facts.declarations[owner]?.kind !== 'class'
  )
    return;
  const { from } = out;
  out.from = file.nodeId(owner);
  follow(out, callee, 'call');
  out.from = from;
}

function addFilledArguments(out: Output, call: CallExpr): void {
  const { file, linker } = out;
  call.args.forEach((argument, index) => {
    const expr = file.expr(argument);
    if (expr.kind === 'object' && expr.named) addNamedFields(out, expr, linker.types.typeOf(file, call.callee));
    else addFilledMembers(out, argument, () => declaredArgument(linker.types, file, call, index));
  });
}

export function addCall(out: Output, id: ExprId): void {
  const { file, part } = out;
  const call = file.expr(id) as CallExpr;
  const callee = out.linker.types.chosen(file, renamed(file, call.callee));
  const expr = file.expr(callee);
  const properties = follow(
    out,
    callee,
    call.form === 'element' ? 'render' : 'call',
    undefined,
    out.linker.types.overloadOf(file, call),
  );
  const places = placesOf(properties);
  const isPartial = places.length > 0 && out.linker.tracker.limit !== undefined;
  if (file.isScript) addConformances(out, id, places);
  if (places.length > 0) {
    if (call.isEager && !call.form) addToConstructor(out, callee);
    addFilledArguments(out, call);
  }
  if (expr.kind === 'index') addComputedCall(out, expr);
  if (expr.kind !== 'name' && expr.kind !== 'member') return;
  if (call.form === 'operator') {
    if (properties.some(({ type }) => type?.kind === 'unknown')) out.unresolved('call', expr.name);
  } else if (places.length > 0 && !isPartial) part.calls.resolved++;
  else if (isPartial || isInDoubt(out, callee, properties)) out.unresolved('call', expr.name);
  else part.calls.external++;
}
