// The edges of a file's sites: what each call, read and annotation refers to.
import { flatMap, joined, NONE } from '../model/collections';
import type { CallExpr, ClassExpr, ExprId, ExprOf, LocalExpr } from '../model/expressions';
import { FILE_NODE, type SiteUse } from '../model/facts';
import type { EdgeKind, NodeType } from '../model/graph';
import type { FileOutput } from './file-output';
import { addFilledMembers, addNamedFields } from './filled-members';
import { addConformances, methodsOf } from './overrides';
import type { Place, SourceFile } from './source-file';
import { isLibraryTable } from './types/library';
import { placesOf, propertiesOf, type Property } from './types/members';
import { declaredArgument } from './types/signatures';
import { awaited, partsOf } from './types/structure';
import type { Type } from './types/type';

type Output = FileOutput<unknown>;
type Use = 'call' | 'render' | 'read' | 'type' | 'inherit';

const HOLDS_STATE = new Set<NodeType>(['context', 'entity']);
const CALLS_ITS_RECEIVER = new Set(['call', 'apply']);

function kindOf(use: Use, target: NodeType, isScript: boolean): EdgeKind {
  if (use === 'type') return 'references';
  if (use === 'inherit') return 'inherits';
  if (HOLDS_STATE.has(target)) return 'uses';
  // Without markup, a component is rendered by constructing it.
  if (use === 'call' && target === 'component' && !isScript) return 'renders';
  if (use === 'call') return target === 'hook' ? 'uses' : 'invokes';
  return use === 'render' ? 'renders' : 'references';
}

function addEdge(out: Output, use: Use, place: Place): void {
  const { file, slot } = place;
  const { id, type: own } = out.linker.nodeOf(place);
  // A named constructor renders its component as the plain one does.
  const made = slot.traits?.includes('constructor') && out.linker.node(file, file.facts.declarations[slot.node]!.owner);
  const type = made && made.type === 'component' ? made.type : own;
  const isRead = use === 'call' && type === 'property' && out.linker.names.rulesOf(out.file)?.hasUniformAccess;
  out.edge(kindOf(isRead ? 'read' : use, type, out.file.isScript), id, use === 'type' ? { typeOnly: true } : undefined);
}

function point(out: Output, use: Use, place: Place): void {
  const { file, linker } = out;
  const variants = linker.names.rulesOf(file)?.variants?.(linker.types, file, place);
  if (variants) for (const variant of variants) addEdge(out, use, variant);
  else addEdge(out, use, place);
}

/** A module that is used as a whole is used in all that it exports. A database's schema is left to the queries. */
function pointAtExports(out: Output, use: Use, module: SourceFile): void {
  const { names } = out.linker;
  const exported = names.exportNames(module).flatMap((name) => {
    const meaning = names.exportOf(module, name);
    return meaning?.kind === 'place' && meaning.slot.value !== undefined ? meaning : [];
  });
  if (exported.some((place) => out.linker.nodeOf(place).type === 'entity')) return;
  for (const place of exported) {
    // Elsewhere a module offers all its names, and not only those that were chosen for it.
    if (out.file.isScript) point(out, use, place);
    else
      out.edge('references', out.linker.nodeOf(place).id, {
        confidence: 0.5,
        reason: 'its module is passed as a whole',
      });
  }
}

/** `Tabs.Panel = Panel` only gives `Panel` another name. */
function behindAlias(out: Output, place: Place): Place[] {
  const { file, slot } = place;
  const meaning = slot.own || slot.value === undefined ? undefined : out.linker.names.meaningOf(file, slot.value);
  return meaning?.kind === 'place' ? [meaning] : [place];
}

/** The member that a framework offers under the name that an expression reads, such as a generated hook. */
function aliasedMember({ linker }: Output, file: SourceFile, id: ExprId): readonly Place[] {
  const last = file.expr(id);
  if (last.kind !== 'member') return NONE;
  const before = file.expr(last.object);
  const direct = linker.names.meaningOf(file, last.object);
  const isNested = direct?.kind !== 'place' && before.kind === 'member';
  const owner = isNested ? linker.names.meaningOf(file, before.object) : direct;
  if (owner?.kind !== 'place') return NONE;
  const aliases = linker.classify(owner.file, owner.slot.node)?.aliases;
  const slot = aliases?.get(isNested ? `${before.name}.${last.name}` : last.name);
  return slot ? [{ file: owner.file, slot }] : NONE;
}

/** Where the edges of a name or a member end. */
function targetsOf(out: Output, id: ExprId, use: Use, properties: readonly Property[]): readonly Place[] {
  const { file } = out;
  const places = placesOf(properties);
  if (places.length === 0) return aliasedMember(out, file, id);
  if (use === 'render') return flatMap(places, (place) => behindAlias(out, place));
  const { file: home, slot } = places[0]!;
  const isRenamed = use === 'call' && slot.value !== undefined && file.expr(id).kind === 'name';
  return isRenamed ? joined(places, aliasedMember(out, home, slot.value!)) : places;
}

/** Reaching a member through its owner depends on that member alone. */
function isOnlyPassed({ file, slot }: Place, reached: readonly Place[]): boolean {
  for (const member of reached)
    if (member.file === file && member.slot.own && file.facts.declarations[member.slot.node]!.owner === slot.node)
      return true;
  return false;
}

/** Draws the edges of `a.b.c`, where `c` is used as `use` and the rest is read on the way. Yields what `c` is. */
function follow(
  out: Output,
  given: ExprId,
  use: Use,
  reached?: readonly Place[],
  overload?: readonly Property[],
): readonly Property[] {
  const { file, linker } = out;
  const id = linker.types.chosen(file, given);
  const expr = file.expr(id);
  const { kind } = expr;
  if (kind !== 'name' && kind !== 'import' && kind !== 'member') return NONE;
  const properties = overload ?? linker.types.declarationsOf(file, id);
  const places = targetsOf(out, id, use, properties);
  for (const place of places) {
    const isNode = place.slot.own || linker.isPromoted(place);
    const isCalled = use === 'call' || use === 'render';
    if (isNode ? !isOnlyPassed(place, reached ?? NONE) : isCalled && place.slot.node !== FILE_NODE)
      point(out, use, place);
  }
  if (!reached && use !== 'call')
    for (const { type } of properties)
      if (type?.kind === 'module' && type.space === undefined) pointAtExports(out, use, type.file);
  if (kind === 'member') {
    const callsReceiver = use === 'call' && file.isScript && places.length === 0 && CALLS_ITS_RECEIVER.has(expr.name);
    follow(out, expr.object, callsReceiver ? 'call' : use === 'type' ? 'type' : 'read', places);
  }
  return properties;
}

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

function addCall(out: Output, id: ExprId): void {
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
