// A position in a file's tokens, for recursive descent.
import { scan, type Token } from './scanner';

/** Thrown at a token that the syntax does not allow. */
export class Unexpected extends Error {
  constructor(readonly token: Token) {
    super('syntax error');
  }
}

export class Tokens {
  position = 0;
  private readonly all: Token[];

  constructor(private readonly source: string) {
    this.all = scan(source);
  }

  get next(): Token {
    return this.all[this.position]!;
  }

  get last(): Token {
    return this.all[this.position - 1] ?? this.next;
  }

  ahead(count: number): Token {
    return this.all[this.position + count] ?? this.all.at(-1)!;
  }

  /** With its own letter case. */
  written(first: Token, last = first): string {
    return this.source.slice(first.start, last.end);
  }

  at(text: string): boolean {
    return this.next.text === text;
  }

  take(): Token {
    return this.next.kind === 'end' ? this.fail() : this.all[this.position++]!;
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.position++;
    return true;
  }

  acceptKind(kind: Token['kind']): Token | undefined {
    return this.next.kind === kind ? this.take() : undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail();
  }

  name(): Token {
    return this.acceptKind('name') ?? this.fail();
  }

  /** One or more, with commas between them. */
  list<Item>(read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(',')) items.push(read());
    return items;
  }

  /** Any number, with commas between them, and the closing bracket. */
  listUpTo<Item>(closer: string, read: () => Item): Item[] {
    const items = this.at(closer) ? [] : this.list(read);
    this.expect(closer);
    return items;
  }

  /** Semicolons are optional everywhere. Yields the token after them. */
  pastSemicolons(): Token {
    while (this.accept(';'));
    return this.next;
  }

  skipUntil(stops: (token: Token) => boolean): void {
    while (this.next.kind !== 'end' && !stops(this.next)) this.position++;
  }

  fail(): never {
    throw new Unexpected(this.next);
  }
}
