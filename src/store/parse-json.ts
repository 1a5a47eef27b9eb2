// Parses a stored graph of any size. One string cannot hold a large one, so the lists that have an item to a line
// are parsed some lines at a time, and a mark stands for those in the text that is left. It uses none of Node's API.
import { UserError } from '../model/errors';

export type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** What a string can hold in V8. */
const LONGEST_TEXT = 2 ** 29 - 24;
const PIECE_BYTES = 1 << 19;
const LINE_BREAK = 0x0a;
const END_OF_LIST = '\n]';
const MARK = 'throughline batch';

/** Each text ends where a line does, and the next begins with that line break. */
async function* wholeLines(bytes: Bytes, tooLong: () => Error): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let pending: Uint8Array[] = [];
  let size = 0;
  const take = (): string => {
    const joined = new Uint8Array(size);
    pending.reduce((at, piece) => (joined.set(piece, at), at + piece.length), 0);
    return decoder.decode(joined);
  };
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = chunk.subarray(start, start + PIECE_BYTES);
      const end = piece.lastIndexOf(LINE_BREAK);
      pending.push(end < 0 ? piece : piece.subarray(0, end));
      size += pending.at(-1)!.length;
      if (size > LONGEST_TEXT) throw tooLong();
      if (end < 0) continue;
      yield take();
      pending = [piece.subarray(end)];
      size = piece.length - end;
    }
  }
  yield take();
}

/** Undefined where the lines are not whole items, as in another writer's layout. */
function itemsOf(lines: string): unknown[] | undefined {
  try {
    return JSON.parse(`[${lines}]`);
  } catch {
    return undefined;
  }
}

/** Puts each batch in the place of its mark. */
function withBatches(value: unknown, batches: unknown[][]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  if (Array.isArray(value)) return value.flatMap((item) => batches[item?.[MARK]] ?? [withBatches(item, batches)]);
  // Outside of a list, it is one object that had a line to itself.
  if (MARK in fields) return batches[fields[MARK] as number]![0];
  for (const key of Object.keys(fields)) fields[key] = withBatches(fields[key], batches);
  return value;
}

/** Throws a UserError that names `label`. */
export async function parseJson(bytes: Bytes, label: string): Promise<unknown> {
  const tooLong = (): Error =>
    new UserError(`${label} is too large to open, since it does not have each node and edge on a line of its own.`);
  const batches: unknown[][] = [];
  let rest = '';
  for await (const text of wholeLines(bytes, tooLong)) {
    // A line break is never inside a JSON string.
    for (const [i, between] of text.split(END_OF_LIST).entries()) {
      const part = i === 0 ? between : END_OF_LIST + between;
      const start = part.indexOf('\n{"');
      const end = part.length - Number(part.endsWith(','));
      const items = start < 0 ? undefined : itemsOf(part.slice(start, end));
      const left = items ? `${part.slice(0, start)}{"${MARK}":${batches.push(items) - 1}}${part.slice(end)}` : part;
      if (rest.length + left.length > LONGEST_TEXT) throw tooLong();
      rest += left;
    }
  }
  try {
    const value: unknown = JSON.parse(rest.replace(/^\uFEFF/, ''));
    return batches.length > 0 ? withBatches(value, batches) : value;
  } catch {
    throw new UserError(`${label} is damaged, or is no graph.`);
  }
}
