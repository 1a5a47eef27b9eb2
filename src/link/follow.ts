// Draws the edges of a name or a chain of members, to the declarations that it reaches.
import { flatMap, joined, NONE } from '../model/collections';
import type { ExprId } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import type { EdgeKind, NodeType } from '../model/graph';
import type { FileOutput } from './file-output';
import type { Place, SourceFile } from './source-file';
import { placesOf, type Property } from './types/members';

type Output = FileOutput<unknown>;
export type Use = 'call' | 'render' | 'read' | 'type' | 'inherit';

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

export function point(out: Output, use: Use, place: Place): void {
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
export function follow(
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
