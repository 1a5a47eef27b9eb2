// The explorer: it holds where the user is, asks its host for that picture, and hands it to the panes.
import type { NodeType } from '../src/model/graph';
import type { ProjectStatus } from '../src/operations/protocol';
import type { Picture, Subject } from '../src/queries/views/picture';
import type { Actions, Selection } from './actions';
import { element, fill } from './dom';
import type { Child } from './dom';
import { History } from './history';
import type { Place } from './history';
import type { Host, HostFactory } from './hosts/host';
import { captionOf } from './panes/caption';
import { detailsOf } from './panes/details';
import { SearchBox } from './panes/search-box';
import { Toolbar } from './panes/toolbar';
import { typeChips } from './panes/type-filter';
import { Stage } from './stage/stage';
import { button, spinner } from './toolkit';

const WIDE = 720;
const CAP = { narrow: 5, wide: 8 };
const UNFOLD_STEP = 25;
const MOST_MATCHES = 40;

export class Explorer {
  private readonly host: Host;
  private readonly actions: Actions;
  private readonly stage: Stage;
  private readonly toolbar: Toolbar;
  private readonly history = new History();
  private readonly filter = element('div', { class: 'filter', role: 'group', 'aria-label': 'Types', hidden: true });
  private readonly caption = element('header', { 'aria-live': 'polite' });
  private readonly notice = element('div', { class: 'notice', role: 'status' });
  private readonly alert = element('div', { class: 'alert', role: 'alert' });
  private readonly details = element('aside', { class: 'details', 'aria-label': 'Details' });
  private projects: ProjectStatus[] = [];
  private shown: { picture: Picture; key: string } | undefined;
  private selection: Selection | undefined;
  /** The user's choice of layout, until the next subject. */
  private clustered: boolean | undefined;
  private isLoading = false;
  private isOutdated = false;

  constructor(createHost: HostFactory) {
    this.host = createHost({
      show: ({ project, subject }) => this.visit(subject, project),
      projects: (projects) => this.setProjects(projects),
      changed: (project) => void (project === this.history.current?.project && this.load()),
    });
    this.actions = {
      visit: (subject) => this.visit(subject),
      select: (selection) => this.select(selection),
      unfold: (band) =>
        this.amend({ unfolded: { ...this.place.unfolded, [band]: (this.place.unfolded[band] ?? 0) + UNFOLD_STEP } }),
      open: this.host.canOpenFiles
        ? (source) =>
            void this.host.requests.open(this.place.project, source).catch((error) => fill(this.alert, error.message))
        : undefined,
    };
    this.stage = new Stage(this.actions);
    const search = new SearchBox(
      async (query) =>
        this.host.requests.search(this.place.project, query, { types: this.place.types, limit: MOST_MATCHES }),
      this.actions,
    );
    this.toolbar = new Toolbar(search, {
      go: (steps) => {
        this.history.go(steps);
        void this.load();
      },
      home: (project) => this.visit({ kind: 'overview', path: '' }, project, []),
      toggleFilter: () => {
        this.filter.hidden = !this.filter.hidden;
        if (this.filter.hidden) this.amend({ types: [] });
        else this.updateToolbar();
      },
      toggleLayout: () => {
        this.clustered = !this.isClustered;
        if (this.shown) this.stage.show(this.shown.picture, this.clustered, true);
        this.updateToolbar();
      },
    });
  }

  async start(body: HTMLElement): Promise<void> {
    const main = element('main', {}, this.stage.root, this.notice);
    body.append(this.toolbar.root, this.filter, this.caption, main, this.alert, this.details);
    body.addEventListener('keydown', ({ key }) => key === 'Escape' && this.select(undefined));
    matchMedia(`(min-width: ${WIDE}px)`).addEventListener('change', () => void this.load());
    this.stage.start();
    const { projects, destination } = await this.host.requests.connect();
    const recalled = destination ? { ...destination, types: [], unfolded: {} } : this.host.recall();
    if (recalled) this.history.visit(recalled);
    this.setProjects(projects);
  }

  private get place(): Place {
    return this.history.current ?? { project: '', subject: { kind: 'overview', path: '' }, types: [], unfolded: {} };
  }

  /** Folders have no order of their own, so where there is room they are clustered. */
  private get isClustered(): boolean {
    const isFolders = this.place.subject.kind === 'overview' && this.place.types.length === 0;
    return (
      this.clustered ??
      (isFolders &&
        innerWidth >= WIDE &&
        this.shown?.picture.bands.some((band) => band.cards.some((card) => card.opens)) === true)
    );
  }

  private setProjects(projects: ProjectStatus[]): void {
    this.projects = projects;
    if (projects.length === 0) return this.tell('Open a folder to see its graph.');
    const project = projects.find(({ id }) => id === this.history.current?.project);
    if (!project) return this.visit({ kind: 'overview', path: '' }, projects[0]!.id);
    this.updateToolbar();
    fill(this.alert, project.state === 'error' && project.message);
    if (this.shown) return;
    if (this.isLoading) this.tell(spinner(), project.message ?? 'Reading the graph');
    else void this.load();
  }

  private visit(subject: Subject, project = this.place.project, types: NodeType[] = []): void {
    this.history.visit({ project, subject, types, unfolded: {} });
    void this.load();
  }

  private amend(changes: Partial<Place>): void {
    this.history.amend(changes);
    void this.load();
  }

  private select(selection: Selection | undefined): void {
    this.showSelection(selection);
    fill(this.alert);
    const source = selection && ('card' in selection ? selection.card.source : selection.link.evidence[0]!.source);
    if (source) this.actions.open?.(source);
  }

  private showSelection(selection: Selection | undefined): void {
    this.selection = selection;
    this.stage.select(selection);
    fill(this.details, ...(this.shown ? detailsOf(selection, this.shown.picture, this.actions) : []));
  }

  /** One request at a time: what is asked for meanwhile replaces its answer. */
  private async load(): Promise<void> {
    this.isOutdated = true;
    if (this.isLoading || !this.history.current) return;
    this.isLoading = true;
    document.body.setAttribute('aria-busy', 'true');
    if (!this.shown) this.tell(spinner(), 'Reading the graph');
    while (this.isOutdated) {
      this.isOutdated = false;
      const { place } = this;
      const { project, ...view } = place;
      this.host.remember(place);
      const cap = innerWidth >= WIDE ? CAP.wide : CAP.narrow;
      const answer = await this.host.requests.picture(project, { ...view, cap }).catch((error: Error) => error);
      if (place !== this.place) continue;
      if ('bands' in answer) this.render(answer, place);
      else
        this.tell(
          answer.message,
          button('Show the overview', () => this.visit({ kind: 'overview', path: '' })),
        );
    }
    this.isLoading = false;
    document.body.removeAttribute('aria-busy');
    this.updateToolbar();
  }

  private render(picture: Picture, { project, subject, types }: Place): void {
    const key = JSON.stringify([project, subject, types]);
    const isNew = key !== this.shown?.key;
    const changed = (part: (of: Picture) => unknown): boolean =>
      isNew || JSON.stringify(part(picture)) !== JSON.stringify(part(this.shown!.picture));
    if (changed(({ summary, caveat, risk }) => [summary, caveat, risk]))
      fill(this.caption, ...captionOf(picture, this.actions));
    if (changed(({ typeCounts }) => typeCounts)) {
      fill(
        this.filter,
        ...typeChips(picture.typeCounts, types, (chosen) => this.amend({ types: chosen, unfolded: {} })),
      );
    }
    this.shown = { picture, key };
    if (isNew) this.clustered = undefined;
    if (types.length > 0) this.filter.hidden = false;
    fill(this.notice, picture.bands.length === 0 && element('p', {}, emptyText(subject, types)));
    this.showSelection(isNew ? undefined : sameIn(picture, this.selection));
    this.stage.show(picture, this.isClustered, isNew);
  }

  /** Says something in place of a picture. */
  private tell(...message: Child[]): void {
    this.shown = undefined;
    fill(this.caption);
    this.showSelection(undefined);
    fill(this.notice, ...message.map((part) => (typeof part === 'string' ? element('p', {}, part) : part)));
  }

  private updateToolbar(): void {
    this.toolbar.listProjects(this.projects, this.place.project);
    this.toolbar.update({
      canGoBack: this.history.canGo(-1),
      canGoForward: this.history.canGo(1),
      isFiltering: !this.filter.hidden,
      isClustered: this.isClustered,
    });
  }
}

function sameIn({ bands, links }: Picture, selection: Selection | undefined): Selection | undefined {
  if (!selection) return undefined;
  const link = 'link' in selection && links.find(({ id }) => id === selection.link.id);
  const card = 'card' in selection && bands.flatMap((band) => band.cards).find(({ id }) => id === selection.card.id);
  return link ? { link } : card ? { card } : undefined;
}

function emptyText(subject: Subject, types: NodeType[]): string {
  if (types.length > 0) return 'Nothing of the chosen types is here.';
  if (subject.kind === 'diff') return 'No node and no edge was added or removed.';
  return subject.kind === 'overview' && subject.path === ''
    ? 'No TypeScript or JavaScript source was found in this folder.'
    : 'Nothing is declared here.';
}
