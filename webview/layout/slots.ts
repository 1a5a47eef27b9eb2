// Orders and places the slots of each row so that links are short and few cross. A slot is a card or a passing link.
export interface Slot {
  width: number;
  isPassage?: boolean;
  /** Of its centre. */
  x: number;
  /** Where it stood before a save. */
  pin?: number;
  above: Set<Slot>;
  below: Set<Slot>;
}

const SWEEPS = 8;
const PIN_WEIGHT = 1e4;
/** Cards give way, so that long links stay straight. */
const PASSAGE_WEIGHT = 4;

/** As near to their wishes as the order, their widths and the room allow: neighbours that collide move as one block. */
function settle(row: Slot[], wishes: Map<Slot, number>, room: number): void {
  const blocks: { slots: Slot[]; width: number; weight: number; sum: number }[] = [];
  const leftOf = ({ sum, weight, width }: (typeof blocks)[number]): number =>
    Math.max(0, Math.min(room - width, sum / weight));
  for (const slot of row) {
    const weight = slot.pin !== undefined ? PIN_WEIGHT : slot.isPassage ? PASSAGE_WEIGHT : 1;
    let block = { slots: [slot], width: slot.width, weight, sum: weight * (wishes.get(slot)! - slot.width / 2) };
    for (let last; (last = blocks.at(-1)) && leftOf(last) + last.width > leftOf(block); blocks.pop()) {
      block = {
        slots: [...last.slots, ...block.slots],
        width: last.width + block.width,
        weight: last.weight + block.weight,
        sum: last.sum + block.sum - block.weight * last.width,
      };
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    let x = leftOf(block);
    for (const slot of block.slots) slot.x = (x += slot.width) - slot.width / 2;
  }
}

function pull(row: Slot[], neighboursOf: (slot: Slot) => Slot[], room: number, mayReorder: boolean): void {
  const wishOf = (slot: Slot): number => {
    const others = neighboursOf(slot);
    return slot.pin ?? (others.reduce((sum, other) => sum + other.x, 0) / others.length || slot.x);
  };
  const wishes = new Map(row.map((slot) => [slot, wishOf(slot)]));
  if (mayReorder) row.sort((a, b) => wishes.get(a)! - wishes.get(b)!);
  settle(row, wishes, room);
}

function crossings(rows: Slot[][]): number {
  let count = 0;
  for (const row of rows) {
    const ends = row.flatMap((slot) => [...slot.below].map(({ x }) => x).sort((a, b) => a - b));
    ends.forEach((x, i) => (count += ends.slice(i).filter((later) => later < x).length));
  }
  return count;
}

function centre(rows: Slot[][], room: number): void {
  const linked = rows.flat().filter((slot) => slot.above.size + slot.below.size > 0);
  if (linked.length === 0 || linked.some((slot) => slot.pin !== undefined)) return;
  const left = Math.min(...linked.map((slot) => slot.x - slot.width / 2));
  const right = Math.max(...linked.map((slot) => slot.x + slot.width / 2));
  for (const slot of linked) slot.x += (room - left - right) / 2;
  for (const row of rows) pull(row, () => [], room, false);
}

export function placeSlots(rows: Slot[][], room: number): void {
  for (const row of rows) {
    for (const slot of row) slot.x = room / 2;
    pull(row, () => [], room, true);
  }
  const record = (): { count: number; places: Map<Slot, number> } => ({
    count: crossings(rows),
    places: new Map(rows.flat().map((slot) => [slot, slot.x])),
  });
  let best = record();
  for (let sweep = 0; sweep < SWEEPS && best.count > 0; sweep++) {
    const side = sweep % 2 ? 'above' : 'below';
    for (const row of sweep % 2 ? rows : rows.toReversed()) pull(row, (slot) => [...slot[side]], room, true);
    const next = record();
    if (next.count < best.count) best = next;
  }
  for (const [slot, x] of best.places) slot.x = x;
  for (const row of rows) row.sort((a, b) => a.x - b.x);
  for (let sweep = 0; sweep < 3 * SWEEPS; sweep++) {
    const order = sweep % 2 ? rows : rows.toReversed();
    for (const row of order) pull(row, (slot) => [...slot.above, ...slot.below], room, false);
  }
  // Averages make a staircase of a plain chain. This stands it upright, with its bends at the ends.
  for (const [side, back] of [
    ['above', 'below'],
    ['below', 'above'],
  ] as const) {
    const inLine = (slot: Slot): Slot[] => {
      const [other, ...rest] = slot[side];
      return other && rest.length === 0 && other[back].size === 1 ? [other] : [];
    };
    for (const row of side === 'above' ? rows : rows.toReversed()) pull(row, inLine, room, false);
  }
  centre(rows, room);
}
