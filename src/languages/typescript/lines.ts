// Which line a position of a parsed text is in. A walk asks in nearly ascending order, so each search starts at the last.
import type { ts as TS } from 'ts-morph';
import { ts } from './compiler';

export class Lines {
  private readonly starts: readonly number[];
  private last = 0;

  constructor(source: TS.SourceFile) {
    this.starts = ts.getLineStarts(source);
  }

  get breaks(): number {
    return this.starts.length - 1;
  }

  /** Counted from 0. */
  at(position: number): number {
    const { starts } = this;
    let line = this.last;
    while (starts[line]! > position) line--;
    while (line + 1 < starts.length && starts[line + 1]! <= position) line++;
    return (this.last = line);
  }
}
