// The top row: the way back, the search, and the switches for the filter and the layout.
import type { ProjectStatus } from '../../src/operations/protocol';
import { element, fill } from '../dom';
import { dropdown, iconButton } from '../toolkit';
import type { SearchBox } from './search-box';

export interface ToolbarActions {
  go(steps: number): void;
  home(project?: string): void;
  toggleFilter(): void;
  toggleLayout(): void;
}

export class Toolbar {
  readonly root: HTMLElement;
  private readonly chooser = element('div', { class: 'projects' });
  private readonly buttons: Record<'back' | 'forward' | 'filter' | 'layout', HTMLElement>;
  private listed = '';

  constructor(
    search: SearchBox,
    private readonly actions: ToolbarActions,
  ) {
    const { back, forward, filter, layout } = (this.buttons = {
      back: iconButton('back', 'Back', () => actions.go(-1)),
      forward: iconButton('forward', 'Forward', () => actions.go(1)),
      filter: iconButton('filter', 'Filter by type', actions.toggleFilter),
      layout: iconButton('clusters', 'Cluster layout', actions.toggleLayout),
    });
    const home = iconButton('home', 'Overview', () => actions.home());
    const row = element('div', { class: 'tools' }, back, forward, home, search.field, filter, layout, search.list);
    this.root = element('div', { class: 'toolbar' }, this.chooser, row);
  }

  update(state: { canGoBack: boolean; canGoForward: boolean; isFiltering: boolean; isClustered: boolean }): void {
    this.buttons.back.toggleAttribute('disabled', !state.canGoBack);
    this.buttons.forward.toggleAttribute('disabled', !state.canGoForward);
    this.buttons.filter.setAttribute('aria-pressed', String(state.isFiltering));
    this.buttons.layout.setAttribute('aria-pressed', String(state.isClustered));
  }

  listProjects(projects: ProjectStatus[], current: string): void {
    const listed = JSON.stringify([projects.map(({ id }) => id), current]);
    if (listed === this.listed) return;
    this.listed = listed;
    fill(this.chooser, projects.length > 1 && dropdown('Folder', projects, current, this.actions.home));
  }
}
