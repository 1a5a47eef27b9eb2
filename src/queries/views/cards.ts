// Turns nodes into cards, and folds them into bands of a readable size.
import { UserError } from '../../model/errors';
import type { Graph } from '../../graph/graph';
import { groupBy } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import type { NodeRef } from '../results';
import { MOST_CARDS_IN_A_BAND } from './picture';
import type { Band, Card, Picture, View } from './picture';

export function cardOf(node: NodeRef): Card {
  const card: Card = { id: node.id, type: node.type, label: node.name };
  if (node.file !== undefined) card.source = { file: node.file, line: node.line ?? 1 };
  return card;
}

export function requireNode(graph: Graph, id: string): GraphNode {
  const node = graph.node(id);
  if (!node) throw new UserError(`${id} is not in the graph. It may have been renamed or removed.`);
  return node;
}

/** `items` come most important first. One card more is better than "+1 more". */
export function fold<Item>(view: View, key: string, title: string, items: Item[], toCard: (item: Item) => Card): Band {
  const limit = Math.min(view.cap + (view.unfolded[key] ?? 0), MOST_CARDS_IN_A_BAND);
  const shown = items.length === limit + 1 ? items : items.slice(0, limit);
  return { key, title, cards: shown.map(toCard), more: items.length - shown.length };
}

export function focusBand(title: string, node: GraphNode): Band {
  return { key: 'focus', title, cards: [{ ...cardOf(node), focus: true }], more: 0 };
}

export function shownIds(bands: Band[]): Set<string> {
  return new Set(bands.flatMap((band) => band.cards.map((card) => card.id)));
}

export function passesFilter(view: Pick<View, 'types'>, node: Pick<GraphNode, 'type'>): boolean {
  return view.types.length === 0 || view.types.includes(node.type);
}

export function countTypes(nodes: Iterable<Pick<GraphNode, 'type'>>): Picture['typeCounts'] {
  const counts: Picture['typeCounts'] = {};
  for (const { type } of nodes) counts[type] = (counts[type] ?? 0) + 1;
  return counts;
}

/** Gives each of several cards of one name the last part of its path that not all of them share. */
export function tellNamesakesApart(cards: Card[]): void {
  for (const namesakes of groupBy(cards, (card) => card.label).values()) {
    if (namesakes.length === 1) continue;
    const paths = namesakes.map((card) => card.source?.file.split('/') ?? []);
    namesakes.forEach((card, i) => {
      card.badge ??= paths[i]!.findLast((part) => !paths.every((path) => path.includes(part)));
    });
  }
}
