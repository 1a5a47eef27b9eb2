// Which declarations each line of a file belongs to.
import type { Graph } from '../graph/graph';
import { endsOf, prototypesIn, withContents } from '../graph/structure';
import { unique } from '../model/collections';
import type { GraphNode } from '../model/graph';

export interface LineOwners {
  /** The file's declarations and members, the endpoints that are handled inline in it, and what it has prototypes of. */
  nodes: GraphNode[];
  /** From line 1: the innermost declarations, or the file. An owner keeps its first and last line, which are its own too. */
  at(line: number): readonly GraphNode[];
}

export function lineOwners(graph: Graph, file: GraphNode): LineOwners {
  const owners: GraphNode[][] = [];
  const linesOf = ({ line = 1, endLine = line }: GraphNode): number[] =>
    Array.from({ length: endLine - line + 1 }, (_, i) => line + i);
  const nodes = withContents(graph, file).filter((node) => node !== file && node.file === file.id);
  const members = new Map<GraphNode, Set<GraphNode>>();
  const holds = (owner: GraphNode, node: GraphNode): boolean =>
    (members.get(owner) ?? members.set(owner, new Set(endsOf(graph, owner.id, 'has_member'))).get(owner)!).has(node);
  // Owners come before their members.
  for (const node of nodes) {
    const alone = [node];
    for (let line = node.line ?? 1, last = node.endLine ?? line; line <= last; line++) {
      const keeps = (other: GraphNode): boolean => line === other.line || line === other.endLine || !holds(other, node);
      owners[line] = owners[line]?.some(keeps) ? [...owners[line]!.filter(keeps), node] : alone;
    }
  }
  for (const endpoint of endsOf(graph, file.id, 'defines')) {
    if (endpoint.type !== 'api' || endpoint.file !== file.id) continue;
    const free = linesOf(endpoint).filter((line) => owners[line]?.every(({ type }) => type === 'api') ?? true);
    for (const line of free) owners[line] = [...(owners[line] ?? []), endpoint];
    if (free.length > 0) nodes.push(endpoint);
  }
  const prototypes = prototypesIn(graph, file);
  for (const { node, line } of prototypes) {
    const kept = owners[line]?.filter((other) => line === other.line || line === other.endLine || !holds(other, node));
    owners[line] = unique([...(kept ?? []), node]);
  }
  const topLevel = [file];
  return { nodes: unique([...nodes, ...prototypes.map(({ node }) => node)]), at: (line) => owners[line] ?? topLevel };
}

/** As the parser counts them. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/);
}
