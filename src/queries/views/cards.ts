// Turns nodes into cards, and folds them into bands of a readable size.
import { UserError } from '../../model/errors';
import type { Graph } from '../../graph/graph';
import { isInTest } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import type { GraphNode, Problem, Unresolved } from '../../model/graph';
import { contractsText, type NodeRef } from '../results';
import { MOST_CAVEAT_SITES, MOST_UNFOLDED } from './picture';
import type { Band, Card, Picture, View } from './picture';
import { countedIfAny } from './wording';

export function cardOf(node: NodeRef & Pick<GraphNode, 'contracts'>): Card {
  const card: Card = { id: node.id, type: node.type, label: node.name };
  if (node.file !== undefined) card.source = { file: node.file, line: node.line ?? 1 };
  if (node.contracts) card.contracts = contractsText(node.contracts);
  return card;
}

export function requireNode(graph: Graph, id: string): GraphNode {
  const node = graph.node(id);
  if (!node) throw new UserError(`${id} is not in the graph. It may have been renamed or removed.`);
  return node;
}

/** How many of its `total` cards a band shows. One card more is better than "+1 more". */
export function limitOf({ cap, unfolded }: View, key: string, total: number): number {
  // The band that was unfolded last is served first.
  let left = MOST_UNFOLDED;
  for (const [other, count] of Object.entries(unfolded).reverse()) {
    if (other === key) break;
    left = Math.max(0, left - count);
  }
  const limit = cap + Math.min(left, unfolded[key] ?? 0);
  return total <= limit + 1 ? total : limit;
}

/** Screens, endpoints, components and the like say more than plain code, and that more than a type, a file or a test. */
export function tellingRank(node: NodeRef): number {
  const { type, file } = node;
  // An address that the project only asks for.
  if (file === undefined) return 1;
  if (isInTest(node)) return 3;
  if (['type', 'interface', 'property', 'enum', 'variable', 'file'].includes(type)) return 2;
  return ['function', 'class', 'method'].includes(type) ? 1 : 0;
}

export function tellingFirst<Node extends NodeRef>(nodes: Node[]): Node[] {
  const byRank = groupBy(nodes, tellingRank);
  return [0, 1, 2, 3].flatMap((rank) => byRank.get(rank) ?? []);
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<Item>(lists: Item[][]): Item[] {
  const turns = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

export function keptFirst<Item>({ kept }: View, items: Item[], idOf: (item: Item) => string): Item[] {
  const ids = new Set(kept);
  return [...items.filter((item) => ids.has(idOf(item))), ...items.filter((item) => !ids.has(idOf(item)))];
}

/** `items` come most important first. */
export function fold<Item extends { id: string }>(
  view: View,
  key: string,
  title: string,
  items: Item[],
  toCard: (item: Item) => Card,
): Band {
  const shown = keptFirst(view, items, ({ id }) => id).slice(0, limitOf(view, key, items.length));
  return { key, title, cards: shown.map(toCard), more: items.length - shown.length };
}

export function focusBand(title: string, node: GraphNode): Band {
  return { key: 'focus', title, cards: [{ ...cardOf(node), focus: true }], more: 0 };
}

export function shownIds(bands: Band[]): Set<string> {
  return new Set(bands.flatMap((band) => band.cards.map((card) => card.id)));
}

export function caveatOf(unresolved: Unresolved[], problems: Problem[]): Picture['caveat'] {
  const files = new Set(problems.map((problem) => problem.file)).size;
  const causes = countedIfAny({ 'unresolved reference': unresolved.length, 'unreadable file': files });
  if (causes.length === 0) return undefined;
  const sites = [
    ...problems.map(({ file, line, message }) => ({ text: message, source: { file, line: line ?? 1 } })),
    ...unresolved
      .slice(0, MOST_CAVEAT_SITES)
      .map(({ kind, name, file, line }) => ({ text: `${kind} ${name}`, source: { file, line } })),
  ];
  return { text: `${causes.join(' and ')} could hide more`, sites: sites.slice(0, MOST_CAVEAT_SITES) };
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
