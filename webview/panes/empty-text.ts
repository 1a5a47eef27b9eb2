// What to say of a picture that holds nothing, or nothing but its subject.
import type { Picture, Subject } from '../../src/queries/views/picture';

export function emptyText(subject: Subject, { caveat }: Picture, isFiltered: boolean): string {
  if (isFiltered) return 'Nothing here passes the filters.';
  switch (subject.kind) {
    case 'diff':
      return 'No node and no edge was added, removed or moved.';
    case 'impact':
      return caveat ? 'No dependent was found. The note above says what could hide one.' : 'Nothing depends on this.';
    case 'flow':
      return 'No call from here to other code of the project was found. Impact shows what leads here.';
    case 'neighbourhood':
      return 'No edge starts or ends here.';
    case 'overview':
      return subject.path === '' ? 'No source file was found in this folder.' : 'Nothing is declared here.';
  }
}
