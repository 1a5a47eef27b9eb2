// The top of the page: the way back, the search, the filter's switch, the menu, and a tab for each view.
import type { ProjectStatus } from '../../src/operations/explorer-protocol';
import type { Subject } from '../../src/queries/views/picture';
import { element, fill } from '../dom';
import { HOME } from '../navigator';
import type { Navigator } from '../navigator';
import { dropdown, iconButton } from '../toolkit';
import { VIEW_NAMES } from '../words';
import type { SearchBox } from './search-box';

export interface ToolbarContext {
  /** The id of the selected node. */
  selected(): string | undefined;
  compare(): void;
  menu(): HTMLElement[];
}

const HINTS: Record<Subject['kind'], string> = {
  overview: 'Packages and folders',
  neighbourhood: 'What is next to a declaration',
  impact: 'What a change would reach',
  flow: 'The way down to endpoints and tables',
  diff: 'Compare with an earlier graph',
};

export class Toolbar {
  readonly root: HTMLElement;
  private readonly chooser = element('div', { class: 'projects' });
  private readonly buttons: Record<'back' | 'forward' | 'filter', HTMLElement>;
  private readonly tabs: HTMLElement[];
  private listed = '';

  constructor(
    search: SearchBox,
    private readonly navigator: Navigator,
    context: ToolbarContext,
  ) {
    const { back, forward, filter } = (this.buttons = {
      back: iconButton('back', 'Back', () => navigator.go(-1)),
      forward: iconButton('forward', 'Forward', () => navigator.go(1)),
      filter: iconButton('filter', 'Filters', () => navigator.set({ showsFilters: !navigator.state.showsFilters })),
    });
    const menu = element('div', { class: 'menu', popover: true, click: () => menu.hidePopover() });
    const more = iconButton('more', 'More', () => {
      const { bottom, right } = more.getBoundingClientRect();
      Object.assign(menu.style, { top: `${bottom + 3}px`, right: `${innerWidth - right}px` });
      fill(menu, ...context.menu()).showPopover();
      menu.querySelector('button')!.focus();
    });
    this.tabs = (Object.keys(VIEW_NAMES) as Subject['kind'][]).map((kind) => {
      const click = (): void => {
        if (kind === 'overview') navigator.visit(HOME);
        else if (kind === 'diff') context.compare();
        else navigator.showNodeView(kind, context.selected());
      };
      return element('button', { 'data-view': kind, title: HINTS[kind], click }, VIEW_NAMES[kind]);
    });
    const tools = element('div', { class: 'tools' }, back, forward, search.field, filter, more, menu, search.list);
    const views = element('nav', { class: 'views', 'aria-label': 'Views' }, ...this.tabs);
    this.root = element('div', { class: 'toolbar' }, this.chooser, tools, views);
  }

  update(projects: ProjectStatus[]): void {
    const { history, place, state, isFiltered } = this.navigator;
    this.buttons.back.toggleAttribute('disabled', !history.canGo(-1));
    this.buttons.forward.toggleAttribute('disabled', !history.canGo(1));
    this.buttons.filter.setAttribute('aria-expanded', String(state.showsFilters));
    this.buttons.filter.classList.toggle('active', isFiltered);
    for (const tab of this.tabs) tab.setAttribute('aria-current', String(tab.dataset.view === place.subject.kind));

    const listed = JSON.stringify([projects.map(({ id, name }) => [id, name]), place.project]);
    if (listed === this.listed) return;
    this.listed = listed;
    const file = projects.find(({ id }) => id === place.project && projects.length === 1 && projects[0]!.isReadOnly);
    fill(
      this.chooser,
      projects.length > 1 && dropdown('Graph', projects, place.project, (id) => this.navigator.visit(HOME, id)),
      file && element('span', { class: 'read-only', title: file.name }, `${file.name} · read-only`),
    );
  }
}
