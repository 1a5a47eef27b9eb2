// A picture of the explorer as a Mermaid flowchart. It runs in the page, so it uses none of Node's API.
import type { Card, Link, Picture } from '../queries/views/picture';
import { quotedForMermaid } from './mermaid-label';

export const CHANGE_MARKS = { added: '+', removed: '−', changed: '~' } as const;
const CHANGE_STYLES = {
  added: 'stroke:#1a7f37,stroke-width:2px',
  removed: 'stroke:#cf222e,stroke-width:2px,stroke-dasharray:4',
  changed: 'stroke:#9a6700,stroke-width:2px',
};

function nodeText({ type, label, change }: Card): string {
  const text = quotedForMermaid(change ? `${CHANGE_MARKS[change]} ${label}` : label);
  const shape = type === 'entity' ? `[(${text})]` : type === 'api' || type === 'route' ? `([${text}])` : `[${text}]`;
  return change ? `${shape}:::${change}` : shape;
}

function arrowText({ change, confidence, count, indirect }: Link): string {
  const words = [change, count > 1 && `${count} ${indirect ? 'steps' : 'edges'}`, confidence].filter(Boolean);
  const arrow = indirect || confidence !== undefined || change === 'removed' ? '-.->' : '-->';
  return words.length > 0 ? `${arrow}|${quotedForMermaid(words.join(', '))}|` : arrow;
}

/** What is drawn at rest: folded cards are counted, and links that show only when pointed at are left out. */
export function mermaidOfPicture({ bands, links }: Picture): string {
  const cards = bands.flatMap((band) => band.cards);
  const names = new Map(cards.map((card, i) => [card.id, `n${i}`]));
  const lines = [
    ...bands.flatMap(({ title, cards: members, more }, i) => [
      `subgraph g${i}[${quotedForMermaid(title)}]`,
      ...members.map((card) => `  ${names.get(card.id)}${nodeText(card)}`),
      ...(more > 0 ? [`  more${i}[${quotedForMermaid(`+${more} more`)}]`] : []),
      'end',
    ]),
    ...links.flatMap((link) => (link.minor ? [] : `${names.get(link.from)} ${arrowText(link)} ${names.get(link.to)}`)),
    ...Object.entries(CHANGE_STYLES).flatMap(([change, style]) =>
      cards.some((card) => card.change === change) ? `classDef ${change} ${style}` : [],
    ),
  ];
  return `flowchart TB\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
