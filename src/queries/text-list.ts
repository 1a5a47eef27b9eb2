// Many short texts as one string, so that a pattern passes over them in one go instead of being started for each.

export class TextList {
  readonly joined: string;
  /** Where each text's successor begins. */
  private readonly ends: number[];

  constructor(texts: readonly string[]) {
    let end = 0;
    this.joined = texts.join('\n');
    this.ends = texts.map(({ length }) => (end += length + 1));
  }

  /** The indexes of the texts in which a match starts, in order. The pattern must be global. */
  matching(pattern: RegExp): number[] {
    const found: number[] = [];
    let index = 0;
    pattern.lastIndex = 0;
    for (let match; index < this.ends.length && (match = pattern.exec(this.joined));) {
      while (this.ends[index]! <= match.index) index++;
      found.push(index);
      pattern.lastIndex = this.ends[index++]!;
    }
    return found;
  }
}
