/** One file of a change, wherever the change was read from. Texts have `\n` for line breaks. */
export interface FileChange {
  /** The new path; of a deleted file, the old one. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Where a renamed file was. */
  from?: string;
  before?: string;
  after?: string;
  /** Why its texts are not known, as in "is binary". */
  unread?: string;
}

export function withPlainBreaks(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
