// A list of plain values as bytes, from which one value can be read without the rest. A file's facts are kept so:
// most of what is asked of an imported file concerns a few of its expressions, and JSON can only be read whole.
//
// The bytes are: the values, their lengths, the strings as JSON, and a footer that says where those begin.

const enum Tag {
  Natural,
  Text,
  List,
  Other,
}
const enum Other {
  Object,
  True,
  False,
  Null,
  MinusOne,
  Number,
}
const TAGS = 4;
const LARGEST_NATURAL = 2 ** 28;
const END_OF_OBJECT = 0;
const FOOTER_BYTES = 12;

/** Strings that most lists hold. They take no room, and come back as the very constants that code compares them with. */
export class Vocabulary {
  readonly words: readonly string[];
  readonly indexes: ReadonlyMap<string, number>;

  constructor(words: readonly string[]) {
    // No key may have the index that ends an object.
    this.words = ['', ...words];
    this.indexes = new Map(words.map((word, index) => [word, index + 1]));
  }
}

/** Shared by all writers of a thread, which never overlap. */
let draft = new Uint8Array(1 << 16);

class Writer {
  size = 0;
  readonly strings = new Map<string, number>();

  constructor(private readonly vocabulary: Vocabulary) {}

  natural(value: number): void {
    if (this.size + 5 > draft.length) {
      const full = draft;
      (draft = new Uint8Array(full.length * 2)).set(full);
    }
    for (; value > 0x7f; value >>>= 7) draft[this.size++] = value | 0x80;
    draft[this.size++] = value;
  }

  value(value: unknown): void {
    if (typeof value === 'number') {
      if (value >>> 0 === value && value < LARGEST_NATURAL) this.natural(value * TAGS + Tag.Natural);
      else if (value === -1) this.other(Other.MinusOne);
      else {
        this.other(Other.Number);
        this.natural(this.indexOf(String(value)));
      }
    } else if (typeof value === 'string') this.natural(this.indexOf(value) * TAGS + Tag.Text);
    else if (typeof value === 'boolean') this.other(value ? Other.True : Other.False);
    else if (!value) this.other(Other.Null);
    else if (Array.isArray(value)) {
      this.natural(value.length * TAGS + Tag.List);
      for (let i = 0; i < value.length; i++) this.value(value[i]);
    } else this.object(value as Record<string, unknown>);
  }

  private object(object: Record<string, unknown>): void {
    this.other(Other.Object);
    for (const key in object) {
      const member = object[key];
      if (member === undefined) continue;
      this.natural(this.indexOf(key));
      this.value(member);
    }
    this.natural(END_OF_OBJECT);
  }

  private other(which: Other): void {
    this.natural(which * TAGS + Tag.Other);
  }

  private indexOf(text: string): number {
    let index = this.vocabulary.indexes.get(text) ?? this.strings.get(text);
    if (index === undefined) this.strings.set(text, (index = this.vocabulary.words.length + this.strings.size));
    return index;
  }
}

/** The keys of objects must be the program's own: a key from input could be `__proto__`. */
export function packList(values: readonly unknown[], vocabulary: Vocabulary): Uint8Array {
  const writer = new Writer(vocabulary);
  const lengths = values.map((value) => {
    const start = writer.size;
    writer.value(value);
    return writer.size - start;
  });
  const lengthsAt = writer.size;
  for (const length of lengths) writer.natural(length);
  const strings = JSON.stringify([...writer.strings.keys()]);
  const footerAt = writer.size + Buffer.byteLength(strings);
  const bytes = Buffer.allocUnsafeSlow(footerAt + FOOTER_BYTES);
  bytes.set(draft.subarray(0, writer.size));
  bytes.write(strings, writer.size);
  [values.length, lengthsAt, writer.size].forEach((field, i) => bytes.writeUInt32LE(field, footerAt + 4 * i));
  return new Uint8Array(bytes.buffer);
}

export class PackedList {
  readonly length: number;
  private readonly words: readonly string[];
  private readonly strings: readonly string[];
  private readonly starts: Uint32Array;
  private position: number;

  constructor(
    private readonly bytes: Uint8Array,
    { words }: Vocabulary,
  ) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const footerAt = bytes.length - FOOTER_BYTES;
    this.length = buffer.readUInt32LE(footerAt);
    this.position = buffer.readUInt32LE(footerAt + 4);
    this.words = words;
    this.strings = JSON.parse(buffer.toString('utf8', buffer.readUInt32LE(footerAt + 8), footerAt)) as string[];
    this.starts = new Uint32Array(this.length);
    for (let i = 1; i < this.length; i++) this.starts[i] = this.starts[i - 1]! + this.natural();
  }

  /** A new copy each time. */
  at(index: number): unknown {
    this.position = this.starts[index]!;
    return this.value();
  }

  private natural(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++]!;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  private text(index: number): string {
    return index < this.words.length ? this.words[index]! : this.strings[index - this.words.length]!;
  }

  private value(): unknown {
    const head = this.natural();
    const content = head >> 2;
    const tag: Tag = head & (TAGS - 1);
    if (tag === Tag.Natural) return content;
    if (tag === Tag.Text) return this.text(content);
    if (tag === Tag.Other) return this.other(content);
    const list = new Array<unknown>(content);
    for (let i = 0; i < content; i++) list[i] = this.value();
    return list;
  }

  private other(which: Other): unknown {
    if (which === Other.Object) {
      const object: Record<string, unknown> = {};
      for (let key; (key = this.natural()) !== END_OF_OBJECT;) object[this.text(key)] = this.value();
      return object;
    }
    if (which === Other.Number) return Number(this.text(this.natural()));
    return which === Other.MinusOne ? -1 : which === Other.Null ? null : which === Other.True;
  }
}
