// A file's own nodes, and the edges that its declarations and imports make by themselves.
import { posix } from 'node:path';
import type { Slot } from '../model/expressions';
import { type Declaration, FILE_NODE } from '../model/facts';
import { type GraphNode, ROLE_OF_TYPE } from '../model/graph';
import { offerKey } from '../model/offers';
import type { FileOutput } from './file-output';
import { basesOf, placesOf, propertiesOf } from './types/members';
import type { Type } from './types/type';

type Output = FileOutput<unknown>;

/** An anonymous default export is shown under its file's name, or its folder's where that says more. */
function displayName(path: string, name: string): string {
  if (name !== 'default' && !name.startsWith('default.')) return name;
  const stem = posix.basename(path).replace(/\.[^.]*$/, '');
  return (
    (stem === 'index' && path.includes('/') ? posix.basename(posix.dirname(path)) : stem) + name.slice('default'.length)
  );
}

function span(line: number, endLine: number): Pick<GraphNode, 'loc' | 'line' | 'endLine'> {
  return { loc: endLine - line + 1, line, endLine };
}

function addNode(out: Output, { name, kind, owner, line, endLine, markup }: Declaration, index: number): void {
  const { file, linker } = out;
  const { type = kind, framework, members = [] } = linker.classify(file, index) ?? {};
  const node: GraphNode = {
    id: file.nodeId(index),
    type,
    name: displayName(file.path, name),
    file: file.path,
    ...span(line, endLine),
  };
  if (ROLE_OF_TYPE[type]) node.role = ROLE_OF_TYPE[type];
  if (framework) node.framework = framework;
  if (type === 'component') {
    const exported = file.exports.has('default') ? linker.names.exportOf(file, 'default') : undefined;
    if (exported?.kind === 'place' && exported.file === file && exported.slot.node === index)
      node.isDefaultExport = true;
    if (markup) node.shape = markup;
  }
  out.part.nodes.push(node);
  out.enter(owner, line);
  out.edge(owner === FILE_NODE ? 'defines' : 'has_member', node.id);
  for (const member of new Map(members.map((slot) => [slot.name, slot])).values()) {
    const id = `${node.id}.${member.name}`;
    const at = member.span!;
    out.part.nodes.push({
      id,
      type: 'method',
      name: `${node.name}.${member.name}`,
      file: file.path,
      ...span(at.line, at.endLine),
    });
    out.enter(index, at.line);
    out.edge('has_member', id);
    out.give(at.sites, id);
  }
}

export function addNodes(out: Output): void {
  const { path, facts } = out.file;
  out.part.nodes.push({ id: path, type: 'file', name: posix.basename(path), file: path });
  facts.declarations.forEach((declaration, index) => addNode(out, declaration, index));
}

/** The types whose members a declaration's own members implement. */
function contractsOf({ file, linker }: Output, slot: Slot): { members: readonly Slot[]; types: Type[] }[] {
  const { types } = linker;
  const value = slot.value === undefined ? undefined : file.expr(slot.value);
  const exprs = [...new Set([...(slot.declares ?? []).map((id) => file.expr(id)), value])];
  const contracts = exprs.flatMap((expr) => {
    if (expr?.kind !== 'class' && expr?.kind !== 'shape') return [];
    const implemented =
      (expr.kind === 'class' && expr.implements?.map((id) => types.annotations.evaluate(file, id))) || [];
    return {
      members: expr.members,
      types: [...basesOf(types, { kind: 'structure', file, expr, bindings: undefined }), ...implemented],
    };
  });
  const cast = value?.kind === 'local' && value.value !== undefined ? file.expr(value.value) : undefined;
  const literal = slot.type === undefined ? cast : value;
  return literal?.kind === 'object'
    ? [...contracts, { members: literal.members, types: [types.typeOfSlot(file, slot)] }]
    : contracts;
}

export function addOverrides(out: Output, slot: Slot): void {
  const { file, linker } = out;
  for (const { members, types } of contractsOf(out, slot)) {
    for (const member of members) {
      // A member that only restates a field of its base has no behaviour for the base's users to depend on.
      if (member.static || !member.own || (member.value === undefined && !member.overloads)) continue;
      out.enter(member.node, file.facts.declarations[member.node]!.line);
      const bases = linker.tracker.metered(() =>
        types.flatMap((type) => propertiesOf(linker.types, type, member.name)),
      );
      for (const base of placesOf(bases)) if (base.slot.own) out.edge('overrides', linker.nodeOf(base).id);
    }
  }
  for (const inner of slot.attached ?? []) if (inner.own) addOverrides(out, inner);
}

/** The compiler drops an import whose names are used only as types. */
function erasedSpecifiers({ file }: Output): Set<string> {
  const usedAsValue = new Set<string>();
  const visit = (id: number): void => {
    const expr = file.expr(id);
    if (expr.kind === 'member') visit(expr.object);
    else if (expr.kind === 'call') visit(expr.callee);
    else if (expr.kind === 'name') usedAsValue.add(expr.name);
  };
  for (const [use, id] of file.facts.sites) if (use !== 'type') visit(id);
  for (const [, id] of file.facts.exports) visit(id);
  const isErased = new Map<string, boolean>();
  for (const { name, alias } of file.facts.slots) {
    const expr = alias === undefined ? undefined : file.expr(alias);
    if (expr?.kind === 'import' && !expr.required)
      isErased.set(expr.specifier, (isErased.get(expr.specifier) ?? true) && !usedAsValue.has(name));
  }
  return new Set(
    /\.[cm]?tsx?$/i.test(file.path) ? [...isErased].flatMap(([specifier, erased]) => (erased ? specifier : [])) : [],
  );
}

export function addImports(out: Output): void {
  const { file, linker } = out;
  const erased = erasedSpecifiers(out);
  for (const { specifier, line, typeOnly, bindsNames } of file.facts.imports) {
    const resolution = linker.modules.resolve(file.path, specifier);
    out.enter(FILE_NODE, line);
    if (resolution.kind === 'missing') out.unresolved('import', specifier);
    if (resolution.kind === 'file')
      out.edge(
        'imports',
        resolution.path,
        typeOnly || (bindsNames && erased.has(specifier)) ? { typeOnly: true } : undefined,
      );
  }
  if (file.facts.stars.length === 0) return;
  const { suppliers, rest } = linker.names.passedOn(file);
  for (const [name, supplier] of suppliers) out.offers.add(offerKey.passedOn(file.path, name), supplier);
  if (rest) out.offers.add(offerKey.passedOn(file.path, ''), JSON.stringify(rest));
}
