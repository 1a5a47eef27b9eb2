// The meaning of each icon, mark and line that the picture uses.
import { CHANGE_MARKS } from '../../src/export/mermaid-picture';
import { unique } from '../../src/model/collections';
import type { Link, Picture } from '../../src/queries/views/picture';
import { element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import { typeName } from '../words';

const LINES: [style: string, meaning: string, isUsedBy: (link: Link) => unknown][] = [
  ['plain', 'depends on', (link) => !link.change],
  ['heavy', 'many edges', (link) => link.count > 3 && !link.indirect],
  ['doubtful', 'confidence below 1', (link) => link.confidence],
  ['indirect', 'through folded nodes', (link) => link.indirect],
  ['added', 'edge added', (link) => link.change === 'added'],
  ['removed', 'edge removed', (link) => link.change === 'removed'],
];

export function legendOf({ bands, links }: Picture): Child[] {
  const cards = bands.flatMap((band) => band.cards);
  const entry = (style: string, ...children: Child[]): HTMLElement => element('span', { class: style }, ...children);
  return [
    ...unique(cards.map((card) => card.type)).map((type) => entry(`type-${type}`, icon(type), typeName(type))),
    ...unique(cards.flatMap((card) => card.change ?? [])).map((change) =>
      entry(change, entry('mark', CHANGE_MARKS[change]), change),
    ),
    ...LINES.filter(([, , isUsedBy]) => links.some(isUsedBy)).map(([style, meaning]) =>
      entry('', entry(`line ${style}`), meaning),
    ),
    links.some((link) => link.minor) && entry('hint', 'Point at a node for all its links'),
  ];
}
