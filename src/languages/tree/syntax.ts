// A syntax tree as plain objects. Each look at one of tree-sitter's own nodes crosses into WebAssembly, so it is copied once.
import { NONE } from '../../model/collections';

export class SourceText {
  private readonly lineStarts = [0];

  /** A text that is parsed again by itself, such as a macro's arguments, begins further down. */
  constructor(
    readonly text: string,
    private readonly firstLine = 1,
  ) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  lineAt(position: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.lineStarts[middle]! <= position) low = middle + 1;
      else high = middle;
    }
    return low + this.firstLine - 1;
  }
}

export class Syntax {
  /** The named ones, without comments. */
  children: readonly Syntax[] = NONE;
  /** Keywords and operators. Brackets, commas and semicolons are left out. */
  tokens: readonly string[] = NONE;

  constructor(
    readonly source: SourceText,
    readonly type: string,
    /** The field of its parent that it fills. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  /** The first child in a field. */
  get(field: string): Syntax | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  all(field: string): Syntax[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child of a type. */
  find(type: string): Syntax | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }

  /** Its text up to a part of it, such as its body. */
  textBefore(part: Syntax | undefined): string {
    return this.source.text.slice(this.start, part?.start ?? this.end);
  }
}
