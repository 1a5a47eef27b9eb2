// The filters: chips for the types of node to show, the kinds of edge to follow, the least confidence, and tests.
import { EDGE_KINDS, NODE_TYPES } from '../../src/model/graph';
import type { NodeType } from '../../src/model/graph';
import { isContainment } from '../../src/queries/views/links';
import type { Filters, Picture } from '../../src/queries/views/picture';
import { element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import type { Navigator } from '../navigator';
import { kindName, typeName } from '../words';

const ORDER = new Set<NodeType>(['route', 'component', 'hook', 'context', 'api', ...NODE_TYPES.slice(1), 'file']);
const CONFIDENCES = { any: 0, '≥ 0.5': 0.5, '≥ 0.8': 0.8, certain: 1 };

function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

function chip(attributes: Record<string, string>, isOn: boolean, click: () => void, ...children: Child[]): HTMLElement {
  return element('button', { class: 'chip', ...attributes, 'aria-pressed': String(isOn), click }, ...children);
}

function group(title: string, chips: HTMLElement[]): HTMLElement {
  return element('div', { role: 'group', 'aria-label': title }, element('h3', {}, title), ...chips);
}

export function filtersOf(counts: Picture['typeCounts'], navigator: Navigator): Child[] {
  const { types } = navigator.place;
  const { hiddenKinds = [], leastConfidence = 0, hidesTests = false } = navigator.state.filters;
  const set = (changes: Filters) => () => navigator.set({ filters: { ...navigator.state.filters, ...changes } });
  const typeChips = [...ORDER]
    .filter((type) => counts[type] || types.includes(type))
    .map((type) =>
      chip(
        { class: `chip type-${type}`, 'data-type': type },
        types.includes(type),
        () => navigator.amend({ types: toggled(types, type), unfolded: {} }),
        icon(type),
        typeName(type),
        element('small', {}, String(counts[type] ?? 0)),
      ),
    );
  const kindChips = EDGE_KINDS.filter((kind) => !isContainment({ kind })).map((kind) =>
    chip(
      { 'data-kind': kind },
      hiddenKinds.includes(kind),
      set({ hiddenKinds: toggled(hiddenKinds, kind) }),
      kindName(kind),
    ),
  );
  const confidenceChips = Object.entries(CONFIDENCES).map(([label, least]) =>
    chip({}, least === leastConfidence, set({ leastConfidence: least }), label),
  );
  return [
    typeChips.length > 0 && group('Show only', typeChips),
    group('Hide', [
      chip({ 'data-kind': 'tests' }, hidesTests, set({ hidesTests: !hidesTests }), 'tests'),
      ...kindChips,
    ]),
    group('Confidence', confidenceChips),
  ];
}
