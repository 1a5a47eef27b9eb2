// What was added and removed since a snapshot, and the nodes whose edges changed with it.
import type { Graph } from '../../graph/graph';
import { diffGraphs } from '../diff';
import type { Degree } from '../diff';
import { counted } from '../results';
import type { NodeRef } from '../results';
import { cardOf, countTypes, fold, passesFilter, shownIds } from './cards';
import { linksAmong } from './links';
import type { Band, Card, Change, Link, Picture, View } from './picture';

function degreeBadge(before: Degree, after: Degree): string {
  const sides = (['in', 'out'] as const).filter((side) => before[side] !== after[side]);
  return sides.map((side) => `${side} ${before[side]}→${after[side]}`).join(' ');
}

export function diffPicture(before: Graph, after: Graph, view: View, label: string): Picture {
  const { nodes, edges, degrees } = diffGraphs(before, after);
  const placed = new Map<string, NodeRef>();
  const roomy = { ...view, cap: Math.round(view.cap * 1.5) };
  const band = <Node extends NodeRef>(title: string, all: Node[], extra: (node: Node) => Partial<Card>): Band => {
    const fresh = all.filter((node) => !placed.has(node.id) && placed.set(node.id, node));
    const kept = fresh.filter((node) => passesFilter(view, node));
    return fold(roomy, title, title, kept, (node) => ({ ...cardOf(node), ...extra(node) }));
  };
  const retyped = nodes.added.filter((node) => before.node(node.id));
  const ends = [...edges.added, ...edges.removed].flatMap(({ from, to }) => [
    after.node(from) ?? [],
    after.node(to) ?? [],
  ]);
  const bands = [
    band('Type changed', retyped, (node) => ({ badge: `was ${before.node(node.id)!.type}` })),
    band('Added', nodes.added, () => ({ change: 'added' })),
    band('Removed', nodes.removed, () => ({ change: 'removed' })),
    band('Degree changed', degrees, (node) => ({ badge: degreeBadge(node.before, node.after) })),
    band('Edges swapped', ends.flat(), () => ({})),
  ].filter(({ cards }) => cards.length > 0);

  const shown = shownIds(bands);
  const linksOf = (graph: Graph, change: Change): Link[] =>
    linksAmong(graph, edges[change], shown).map((link) => ({ ...link, id: `${change} ${link.id}`, change }));
  const tally = (noun: string, { added, removed }: Record<Change, unknown[]>): string =>
    `${noun} +${added.length} −${removed.length}`;
  return {
    title: `Changes since ${label}`,
    summary:
      placed.size === 0
        ? 'no change in structure'
        : [tally('nodes', nodes), tally('edges', edges), counted(degrees.length, 'degree change')].join(' · '),
    bands,
    links: [...linksOf(after, 'added'), ...linksOf(before, 'removed')],
    typeCounts: countTypes(placed.values()),
  };
}
