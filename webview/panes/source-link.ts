import type { Site } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { element } from '../dom';
import { sourceText } from '../words';

/** `file:line`: a link in the editor, and text to copy in graph.html. */
export function sourceLink(source: Site, { open }: Actions): HTMLElement {
  const text = sourceText(source);
  const cut = text.lastIndexOf('/') + 1;
  const parts = [
    element('span', { class: 'head' }, text.slice(0, cut)),
    element('span', { class: 'tail' }, text.slice(cut)),
  ];
  return element(
    open ? 'button' : 'span',
    { class: 'source label', title: text, click: () => open?.(source) },
    ...parts,
  );
}
