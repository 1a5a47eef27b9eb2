// Orders a band's cards, in rows or in a list, so that the links within the band run downwards.
import { append, groupBy } from '../../src/model/collections';
import type { Card, Link } from '../../src/queries/views/picture';

/** Numbers the cards depth first along the links. In that order the links of a tree do not cross. */
export function depthFirstOrder(cards: Card[], links: Link[]): Map<string, number> {
  const neighbours = new Map<string, string[]>();
  for (const { from, to } of links) {
    append(neighbours, from, to);
    append(neighbours, to, from);
  }
  const order = new Map<string, number>();
  const enter = (id: string): void => {
    if (order.has(id)) return;
    order.set(id, order.size);
    neighbours.get(id)?.forEach(enter);
  };
  for (const { id } of [...cards.filter((card) => card.focus), ...cards]) enter(id);
  return order;
}

/** Cards that link to nothing in the band stand in its last rank, next to what they lead to, or else in its first. */
export function ranksOf(cards: Card[], links: Link[], gathersBelow: boolean): Card[][] {
  const ids = new Set(cards.map(({ id }) => id));
  const [near, far] = gathersBelow ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const inner = groupBy(
    links.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    (link) => link[near],
  );
  const ranks = new Map<string, number>();
  const rankOf = (id: string): number => {
    if (!ranks.has(id)) {
      // A loop ends here.
      ranks.set(id, -1);
      ranks.set(id, Math.max(-1, ...(inner.get(id) ?? []).map((link) => rankOf(link[far]))) + 1);
    }
    return ranks.get(id)!;
  };
  return [...groupBy(cards, ({ id }) => rankOf(id))]
    .sort(([a], [b]) => (gathersBelow ? b - a : a - b))
    .map(([, members]) => members);
}

/** For a list: each card follows those that link to it, as closely as it can. */
export function downhill(cards: Card[], links: Link[]): Card[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const inner = links.filter(({ from, to, minor }) => !minor && byId.has(from) && byId.has(to));
  const [leaving, entering] = [groupBy(inner, (link) => link.from), groupBy(inner, (link) => link.to)];
  const listed = new Set<string>();
  const list = (id: string): void => {
    if (listed.has(id) || entering.get(id)?.some(({ from }) => !listed.has(from))) return;
    listed.add(id);
    for (const { to } of leaving.get(id) ?? []) list(to);
  };
  for (const { id } of cards) list(id);
  // What a loop holds back goes last.
  return [...new Set([...listed, ...byId.keys()])].map((id) => byId.get(id)!);
}

/** Into rows of about equal width. */
export function wrap(cards: Card[], widthOf: (card: Card) => number, room: number): Card[][] {
  const total = cards.reduce((sum, card) => sum + widthOf(card), 0);
  const share = total / Math.ceil(total / room);
  const rows: Card[][] = [];
  let used = Infinity;
  for (const card of cards) {
    if (used >= share || used + widthOf(card) > room) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)!.push(card);
    used += widthOf(card);
  }
  return rows;
}
