// A chip for each type of node in the picture. It is the legend of the icons as well.
import { NODE_TYPES } from '../../src/model/graph';
import type { NodeType } from '../../src/model/graph';
import type { Picture } from '../../src/queries/views/picture';
import { element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import { typeName } from '../words';

const ORDER = new Set<NodeType>(['route', 'component', 'hook', 'context', 'api', ...NODE_TYPES.slice(1), 'file']);

export function typeChips(
  counts: Picture['typeCounts'],
  chosen: NodeType[],
  choose: (types: NodeType[]) => void,
): Child[] {
  const chip = (type: NodeType): HTMLElement => {
    const isOn = chosen.includes(type);
    const click = (): void => choose(isOn ? chosen.filter((other) => other !== type) : [...chosen, type]);
    const attributes = { class: `chip type-${type}`, 'data-type': type, 'aria-pressed': String(isOn), click };
    return element('button', attributes, icon(type), typeName(type), element('small', {}, String(counts[type] ?? 0)));
  };
  return [
    ...[...ORDER].filter((type) => counts[type] || chosen.includes(type)).map(chip),
    chosen.length > 0 && element('button', { class: 'chip', click: () => choose([]) }, icon('close'), 'all types'),
  ];
}
