// What the Markdown of a diff and the editor's review share.
import type { Graph } from '../../graph/graph';
import type { Problem } from '../../model/graph';
import { sortedProblems } from '../doubts';
import type { NodeRef } from '../results';

/** What others can see comes first. */
export function outwardFirst(nodes: NodeRef[]): NodeRef[] {
  const rank = ({ type, file }: NodeRef): number =>
    file && ['api', 'route', 'entity'].includes(type) ? 0 : file ? 1 : 2;
  return nodes.toSorted((a, b) => rank(a) - rank(b));
}

/** What only the older graph could not read may look added. */
export function unreadBefore(before: Graph, after: Graph): Problem[] {
  const unreadNow = new Set(after.problems().map(({ file }) => file));
  return sortedProblems(before).filter(({ file }) => !unreadNow.has(file));
}
