// The links that stand out while something is pointed at or selected.
import type { Link, Picture } from '../../src/queries/views/picture';
import type { Selection } from '../actions';

/** A card brings out its own links and, where it has a chain, the whole line to the card that the picture is about. */
export function linksBroughtOut({ bands, links }: Picture, subject: Selection | undefined): Set<Link> {
  if (!subject) return new Set();
  if ('links' in subject) return new Set(links.filter((link) => subject.links.some(({ id }) => id === link.id)));
  const lit = new Set(links.filter((link) => link.from === subject.card.id || link.to === subject.card.id));
  const cards = new Map(bands.flatMap((band) => band.cards).map((card) => [card.id, card]));
  const line = new Set([subject.card.id]);
  for (const id of line) {
    const link = links.find((link) => link.id === cards.get(id)?.lead);
    if (!link) continue;
    lit.add(link);
    line.add(link.from).add(link.to);
  }
  return lit;
}
