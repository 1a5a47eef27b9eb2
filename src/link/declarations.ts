// A file's own nodes, and the edges to them from their owners.
import { posix } from 'node:path';
import { type Declaration, FILE_NODE } from '../model/facts';
import { type GraphNode, ROLE_OF_TYPE } from '../model/graph';
import { isNamedAsTest } from '../model/test-files';
import type { FileOutput } from './file-output';

type Output = FileOutput<unknown>;

/** An anonymous default export is shown under its file's name, or its folder's where that says more. */
function displayName(path: string, name: string): string {
  if (name !== 'default' && !name.startsWith('default.')) return name;
  const stem = posix.basename(path).replace(/\.[^.]*$/, '');
  return (
    (stem === 'index' && path.includes('/') ? posix.basename(posix.dirname(path)) : stem) + name.slice('default'.length)
  );
}

/** A node has one span, so its other overloads are tied to it line by line, as prototypes are. */
function claimLines(out: Output, id: string, spans: readonly [number, number][]): void {
  for (const [first, last] of spans) {
    for (let line = first; line <= last; line++) {
      out.enter(FILE_NODE, line);
      out.edge('declares', id);
    }
  }
}

function addNode(out: Output, declaration: Declaration, index: number): void {
  const { name, kind, owner, line, endLine, markup, contracts, isTest, apart } = declaration;
  const { file, linker } = out;
  const { type = kind, framework, members } = linker.classify(file, index) ?? {};
  const node: GraphNode = {
    id: file.nodeId(index),
    type,
    name: displayName(file.path, name),
    file: file.path,
    line,
    endLine,
    loc: endLine - line + 1,
  };
  if (ROLE_OF_TYPE[type]) node.role = ROLE_OF_TYPE[type];
  if (framework) node.framework = framework;
  if (contracts) node.contracts = contracts;
  if (isTest && !isNamedAsTest(file.path)) node.isTest = true;
  if (type === 'component') {
    const exported = file.exports.has('default') ? linker.names.exportOf(file, 'default') : undefined;
    if (exported?.kind === 'place' && exported.file === file && exported.slot.node === index)
      node.isDefaultExport = true;
    if (markup) node.shape = markup;
  }
  out.part.nodes.push(node);
  out.enter(owner, line);
  out.edge(owner === FILE_NODE ? 'defines' : 'has_member', node.id);
  if (apart) claimLines(out, node.id, apart);
  if (!members) return;
  for (const member of new Map(members.map((slot) => [slot.name, slot])).values()) {
    const id = `${node.id}.${member.name}`;
    const at = member.span!;
    out.part.nodes.push({
      id,
      type: 'method',
      name: `${node.name}.${member.name}`,
      file: file.path,
      line: at.line,
      endLine: at.endLine,
      loc: at.endLine - at.line + 1,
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
