// The search field and its list of matches.
import type { NodeRef } from '../../src/queries/results';
import type { SearchResult } from '../../src/queries/search';
import { element, fill } from '../dom';
import { icon } from '../icons';
import { textField } from '../toolkit';

export class SearchBox {
  readonly field = textField('Search the graph');
  // A press in the list must not take the focus from the field, which would close the list.
  readonly list = element('div', {
    class: 'matches',
    role: 'listbox',
    'aria-label': 'Matches',
    mousedown: (event: Event) => event.preventDefault(),
  });
  private matches: NodeRef[] = [];
  private active = 0;
  private searching: Promise<void> | undefined;

  constructor(
    private readonly search: (query: string) => Promise<SearchResult>,
    private readonly chosen: (id: string) => void,
  ) {
    this.field.addEventListener('input', () => this.refresh());
    this.field.addEventListener('focusin', () => this.refresh());
    this.field.addEventListener('focusout', () => this.render([]));
    this.field.addEventListener('keydown', (event) => void this.press(event));
  }

  private get query(): string {
    return this.field.matches(':focus-within') ? this.field.value.trim() : '';
  }

  /** One search at a time: fast typing skips the words between. */
  private refresh(): void {
    this.searching ??= this.catchUp().finally(() => (this.searching = undefined));
  }

  private async catchUp(): Promise<void> {
    const { query } = this;
    if (query === '') return this.render([]);
    const result = await this.search(query).catch((error: Error) => error);
    if (query !== this.query) return this.catchUp();
    if (!('matches' in result)) return this.render([], result.message);
    const { matches, nearest, total } = result;
    if (total === 0) this.render(nearest, nearest.length > 0 ? 'No match. These are the nearest names.' : 'No match.');
    else this.render(matches, total > matches.length ? `+${total - matches.length} more: keep typing` : undefined);
  }

  private render(matches: NodeRef[], note?: string): void {
    this.matches = matches;
    const rows = matches.map((match) =>
      element(
        'div',
        { class: `match type-${match.type}`, role: 'option', title: match.id, click: () => this.choose(match) },
        icon(match.type),
        element('span', {}, match.name),
        element('small', {}, match.file),
      ),
    );
    fill(this.list, ...rows, note && element('p', {}, note));
    this.activate(0);
  }

  private activate(index: number): void {
    this.active = Math.max(0, Math.min(this.matches.length - 1, index));
    const rows = this.list.querySelectorAll('.match');
    rows.forEach((row, i) => row.setAttribute('aria-selected', String(i === this.active)));
    rows[this.active]?.scrollIntoView({ block: 'nearest' });
  }

  private async press(event: KeyboardEvent): Promise<void> {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      this.activate(this.active + step);
    } else if (event.key === 'Escape') this.choose(undefined);
    else if (event.key === 'Enter') {
      await this.searching;
      if (this.matches.length > 0) this.choose(this.matches[this.active]);
    }
  }

  private choose(match: NodeRef | undefined): void {
    this.field.value = '';
    this.render([]);
    if (match) this.chosen(match.id);
  }
}
