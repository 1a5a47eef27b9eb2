// A part of the page that is redrawn only when it would look different, so that a save disturbs neither reader nor focus.
import { element, fill } from '../dom';
import type { Child } from '../dom';

const STOPS = 'button, vscode-button, summary';

export class Pane {
  readonly root: HTMLElement;
  private drawn = '';

  constructor(tag: string, attributes: Record<string, string>) {
    this.root = element(tag, attributes);
  }

  /** What a child does when pressed must follow from how it looks, or from the state at that moment. */
  show(children: Child[]): void {
    const draft = element('div', {}, ...children);
    if (draft.innerHTML === this.drawn) return;
    this.drawn = draft.innerHTML;
    const stops = (): HTMLElement[] => [...this.root.querySelectorAll<HTMLElement>(STOPS)];
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    fill(this.root, ...draft.childNodes);
    stops()[focused]?.focus();
  }
}
