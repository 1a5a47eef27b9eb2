// The explorer: it asks its host for the picture of the place where the user is, and hands it to the panes.
import type { ProjectStatus } from '../src/operations/explorer-protocol';
import type { Picture, View } from '../src/queries/views/picture';
import { diffTitle } from '../src/queries/views/wording';
import type { Actions, Selection } from './actions';
import { element, fill } from './dom';
import type { Child } from './dom';
import { keyOf } from './history';
import type { Host, HostFactory } from './hosts/host';
import type { LayoutName } from './layout/arrange';
import { HOME, Navigator } from './navigator';
import { captionOf } from './panes/caption';
import { detailsOf, sameIn } from './panes/details';
import { emptyText } from './panes/empty-text';
import { filtersOf } from './panes/filters';
import { legendOf } from './panes/legend';
import { menuItems } from './panes/menu';
import { Pane } from './panes/pane';
import { SearchBox } from './panes/search-box';
import { Toolbar } from './panes/toolbar';
import { listenForShortcuts } from './shortcuts';
import { Stage } from './stage/stage';
import { button, spinner } from './toolkit';

const WIDE = matchMedia('(min-width: 720px)');
const CAP = { narrow: 5, wide: 8 };
const MOST_MATCHES = 40;

export class Explorer {
  private readonly host: Host;
  private readonly navigator: Navigator;
  private readonly actions: Actions;
  private readonly stage: Stage;
  private readonly toolbar: Toolbar;
  private readonly filters = new Pane('div', { class: 'filter', role: 'group', 'aria-label': 'Filters' });
  private readonly caption = new Pane('header', { 'aria-live': 'polite' });
  private readonly details = new Pane('aside', { class: 'details', 'aria-label': 'Details' });
  private readonly legend = new Pane('footer', { class: 'legend', 'aria-label': 'Legend' });
  private readonly notice = element('div', { class: 'notice', role: 'status' });
  private readonly alert = element('div', { class: 'alert', role: 'alert' });
  private readonly done = element('div', { class: 'done', role: 'status' });
  private projects: ProjectStatus[] = [];
  private shown: { picture: Picture; key: string; question: string } | undefined;
  private selection: Selection | undefined;
  private isLoading = false;
  private hasGraphChanged = false;
  /** Ends the wait for a diff that is no longer wanted. */
  private giveUp: (() => void) | undefined;

  constructor(createHost: HostFactory) {
    const host = (this.host = createHost({
      show: ({ project, subject }) => navigator.visit(subject, project),
      projects: (projects) => this.setProjects(projects),
      cursor: (...place) => navigator.cursorIn(...place),
      changed: (project) => {
        this.hasGraphChanged ||= project === navigator.place.project;
        void this.load();
      },
    }));
    const navigator: Navigator = (this.navigator = new Navigator(host.recall(), () => void this.load()));
    const attempt: Actions['attempt'] = (work, done) => {
      fill(this.alert);
      work.then(
        () => done && fill(this.done, element('span', {}, done)),
        (error: Error) => fill(this.alert, error.message),
      );
    };
    this.actions = {
      attempt,
      visit: (subject) => navigator.visit(subject),
      select: (selection) => this.select(selection),
      unfold: (band) => navigator.unfold(band),
      open: host.isEditor ? (site) => attempt(host.requests.open(navigator.place, site)) : undefined,
    };
    this.stage = new Stage(this.actions);
    const search = new SearchBox(
      (query) =>
        host.requests.search(navigator.place.project, query, { types: navigator.place.types, limit: MOST_MATCHES }),
      (id) => {
        const { subject } = navigator.place;
        navigator.visit({ kind: 'id' in subject ? subject.kind : 'neighbourhood', id });
      },
    );
    this.toolbar = new Toolbar(search, navigator, {
      selected: () => {
        const card = this.selection && 'card' in this.selection ? this.selection.card : undefined;
        return card?.change === 'removed' ? undefined : card?.id;
      },
      compare: () => attempt(host.requests.compare(navigator.place.project)),
      menu: () =>
        menuItems({
          ...this.actions,
          host,
          navigator,
          stage: this.stage,
          picture: this.shown?.picture,
          showsLegend: this.showsLegend,
        }),
    });
    listenForShortcuts(navigator, search, this.actions);
  }

  async start(body: HTMLElement): Promise<void> {
    const main = element('main', {}, this.stage.root, this.notice, this.done);
    body.append(
      this.toolbar.root,
      this.filters.root,
      this.caption.root,
      main,
      this.alert,
      this.details.root,
      this.legend.root,
    );
    WIDE.addEventListener('change', () => void this.load());
    this.stage.start();
    this.stage.root.addEventListener('scrollend', () => {
      if (this.shown?.key !== keyOf(this.navigator.place)) return;
      this.navigator.amend({ viewport: this.stage.viewport });
    });
    this.tellOfWait();
    const { projects, destination } = await this.host.requests.connect();
    if (destination) this.navigator.visit(destination.subject, destination.project);
    this.setProjects(projects);
  }

  private get showsLegend(): boolean {
    return this.navigator.state.showsLegend ?? WIDE.matches;
  }

  private get followsCursor(): boolean {
    return this.host.isEditor && !this.projects[0]?.isReadOnly;
  }

  private get layoutName(): LayoutName {
    const { subject, isClustered } = this.navigator.place;
    if (isClustered) return 'clusters';
    return WIDE.matches && subject.kind !== 'neighbourhood' && subject.kind !== 'diff' ? 'rows' : 'columns';
  }

  /** What the picture on the screen should be the answer to. */
  private get question(): string {
    const { place, state } = this.navigator;
    return JSON.stringify([keyOf(place), place.types, place.unfolded, state.filters, WIDE.matches, this.layoutName]);
  }

  private setProjects(projects: ProjectStatus[]): void {
    this.projects = projects;
    if (projects.length === 0) return this.tell('Open a folder to see its graph.');
    const project = projects.find(({ id }) => id === this.navigator.history.current?.project);
    if (!project) return this.navigator.visit(HOME, projects[0]!.id);
    fill(this.alert, project.state === 'error' && project.message);
    if (!this.shown && this.isLoading) this.tellOfWait();
    void this.load();
  }

  private select(selection: Selection | undefined): void {
    this.selection = selection;
    this.updatePanes();
    fill(this.alert);
    if (!selection) return;
    // Of several links that share a stretch, the details let the user choose.
    const [link, ...others] = 'links' in selection ? selection.links : [];
    const site = 'card' in selection ? selection.card.source : others.length === 0 && link!.evidence[0]!.source;
    if (site) this.actions.open?.(site);
  }

  /** One request at a time: what is asked for meanwhile replaces its answer. */
  private async load(): Promise<void> {
    this.host.remember(this.navigator.state);
    this.updatePanes();
    this.giveUp?.();
    if (this.isLoading || this.projects.length === 0) return;
    this.isLoading = true;
    for (let answered = this.shown?.question; answered !== this.question || this.hasGraphChanged;) {
      document.body.setAttribute('aria-busy', 'true');
      this.hasGraphChanged = false;
      answered = this.question;
      const { project, subject, types, unfolded } = this.navigator.place;
      if ('id' in subject && subject.id === '') {
        this.tell(`${this.followsCursor ? 'Put the cursor in a declaration, or search' : 'Search'} for a name above.`);
        continue;
      }
      const cap = WIDE.matches ? CAP.wide : CAP.narrow;
      const view: View = { ...this.navigator.state.filters, subject, types, unfolded, cap };
      if (this.shown?.question === answered)
        view.kept = this.shown.picture.bands.flatMap((band) => band.cards.map(({ id }) => id));
      const answer = await this.ask(project, view);
      if (!answer && !this.shown) this.tellOfWait();
      if (!answer || answered !== this.question) answered = undefined;
      else if ('bands' in answer) this.render(answer);
      else
        this.tell(
          answer.message,
          button('Show the overview', () => this.navigator.visit(HOME)),
        );
    }
    this.isLoading = false;
    document.body.removeAttribute('aria-busy');
  }

  /** A diff may take seconds to read its older graph. So it says that at once, and does not hold up another view. */
  private ask(project: string, view: View): Promise<Picture | Error | undefined> {
    const answer = this.host.requests.picture(project, view).catch((error: Error) => error);
    if (view.subject.kind !== 'diff') return answer;
    const key = keyOf(this.navigator.place);
    if (key !== this.shown?.key) this.tellOfWait();
    return new Promise((resolve) => {
      this.giveUp = () => key === keyOf(this.navigator.place) || resolve(undefined);
      void answer.then(resolve);
    });
  }

  private tellOfWait(): void {
    const { project, subject } = this.navigator.place;
    const progress = this.projects.find(({ id }) => id === project)?.message;
    const work = subject.kind === 'diff' ? 'Reading the older graph and comparing' : 'Reading the graph';
    this.tell(spinner(), progress ?? work);
  }

  private render(picture: Picture): void {
    const { place, isFiltered } = this.navigator;
    const key = keyOf(place);
    const occasion = key !== this.shown?.key ? 'new' : this.question === this.shown.question ? 'updated' : 'rearranged';
    this.shown = { picture, key, question: this.question };
    this.selection = occasion === 'new' ? undefined : sameIn(picture, this.selection);
    this.updatePanes();
    const isBare = picture.bands.every((band) => band.key === 'focus');
    this.notice.classList.toggle('beside', picture.bands.length > 0);
    fill(this.notice, isBare && element('p', {}, emptyText(place.subject, picture, isFiltered)));
    this.stage.show(picture, this.layoutName, occasion);
    if (occasion === 'new' && place.viewport) this.stage.viewport = place.viewport;
  }

  /** Says something in place of a picture. */
  private tell(...message: Child[]): void {
    this.shown = this.selection = undefined;
    this.updatePanes();
    this.notice.classList.remove('beside');
    fill(this.notice, ...message.map((part) => (typeof part === 'string' ? element('p', {}, part) : part)));
  }

  private updatePanes(): void {
    const { navigator, actions, selection } = this;
    const picture = this.shown?.picture;
    this.toolbar.update(this.projects);
    this.stage.select(selection);
    this.stage.root.inert = !picture;
    this.filters.show(navigator.state.showsFilters ? filtersOf(picture?.typeCounts ?? {}, navigator) : []);
    const { subject } = navigator.place;
    const title = subject.kind === 'diff' ? [element('h1', {}, diffTitle(subject.label))] : [];
    this.caption.show(picture ? captionOf(picture, navigator, actions, this.followsCursor) : title);
    this.details.show(picture && selection ? detailsOf(selection, picture, actions) : []);
    this.legend.show(picture && this.showsLegend ? legendOf(picture) : []);
  }
}
