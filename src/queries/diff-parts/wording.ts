// What the Markdown of a diff and the editor's review share.
import type { Graph } from '../../graph/graph';
import type { NodeType, Problem } from '../../model/graph';
import { sortedProblems } from '../doubts';
import type { NodeRef } from '../results';
import type { GraphDiff } from './types';

/** What others can see comes first. */
function outwardFirst(nodes: NodeRef[]): NodeRef[] {
  const rank = ({ type, file }: NodeRef): number =>
    file && ['api', 'route', 'entity'].includes(type) ? 0 : file ? 1 : 2;
  return nodes.toSorted((a, b) => rank(a) - rank(b));
}

/** A node whose type changed is one change, not a removal and an addition. */
export function splitRetyped({
  added,
  removed,
}: GraphDiff['nodes']): Record<'added' | 'removed', NodeRef[]> & { retyped: (NodeRef & { was: NodeType })[] } {
  const oldTypes = new Map(removed.map(({ id, type }) => [id, type]));
  const retyped = added.flatMap((node) => (oldTypes.has(node.id) ? { ...node, was: oldTypes.get(node.id)! } : []));
  const ids = new Set(retyped.map(({ id }) => id));
  const others = (nodes: NodeRef[]): NodeRef[] => outwardFirst(nodes.filter(({ id }) => !ids.has(id)));
  return { added: others(added), removed: others(removed), retyped };
}

/** What only the older graph could not read may look added. */
export function unreadBefore(before: Graph, after: Graph): Problem[] {
  const unreadNow = new Set(after.problems().map(({ file }) => file));
  return sortedProblems(before).filter(({ file }) => !unreadNow.has(file));
}
