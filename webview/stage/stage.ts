// The scrolling area in which a picture stands. It scrolls as a page does, and labels keep their size unless asked.
import type { Link, Picture } from '../../src/queries/views/picture';
import type { Actions, Selection } from '../actions';
import { element, fill } from '../dom';
import { clusterLayout } from '../layout/clusters';
import { columnLayout } from '../layout/columns';
import type { Layout } from '../layout/geometry';
import { evidenceText } from '../words';
import { LinkCanvas } from './link-canvas';
import { sceneElements } from './scene';

const ZOOM = { least: 0.4, most: 2 };

export class Stage {
  private readonly canvas = element('div', { class: 'canvas' });
  private readonly scene = element('div', { class: 'scene' });
  private readonly extent = element('div', { class: 'extent' }, this.canvas, this.scene);
  readonly root = element('div', { class: 'stage' }, this.extent);
  private links!: LinkCanvas;
  private shown: { picture: Picture; clustered: boolean; layout: Layout; width: number } | undefined;
  private selection: Selection | undefined;
  private zoom = 1;

  constructor(private readonly actions: Actions) {}

  /** Once `root` is in the document. */
  start(): void {
    this.links = new LinkCanvas(this.canvas, {
      point: (link) => {
        this.canvas.title = link ? evidenceText(link.evidence[0]!) : '';
        this.light(link && { link });
      },
      click: (link) => this.actions.select(link && { link }),
    });
    this.root.addEventListener('scroll', () => this.frame());
    this.root.addEventListener('wheel', (event) => this.zoomBy(event), { passive: false });
    this.scene.addEventListener('keydown', (event) => this.moveFocus(event));
    for (const name of ['mouseover', 'focusin']) {
      this.scene.addEventListener(name, ({ target }) => {
        const id = (target as Element).closest<HTMLElement>('.card')?.dataset.id;
        this.light(id === undefined ? undefined : { card: { id } });
      });
    }
    for (const name of ['mouseleave', 'focusout']) this.scene.addEventListener(name, () => this.light());
    new ResizeObserver(() => this.resized()).observe(this.root);
  }

  /** `isNew`: another subject, and not the same one drawn again, which keeps its scroll position and focus. */
  show(picture: Picture, clustered: boolean, isNew: boolean): void {
    const room = { width: this.root.clientWidth, height: this.root.clientHeight };
    const layout = (clustered ? clusterLayout : columnLayout)(picture, room);
    this.shown = { picture, clustered, layout, width: room.width };
    const focused = [...this.scene.children].findIndex((child) => child.matches(':focus'));
    fill(this.scene, ...sceneElements(picture.links, layout, this.actions));
    this.links.draw(picture.links, layout);
    if (isNew) {
      this.zoom = 1;
      this.root.scrollTo(0, 0);
    }
    if (focused >= 0) {
      const heir = isNew ? this.scene.querySelector('.card') : this.scene.children[focused];
      (heir as HTMLElement | null)?.focus({ preventScroll: true });
    }
    this.frame();
    this.light();
  }

  select(selection: Selection | undefined): void {
    this.selection = selection;
    this.light();
  }

  /** Brings out what is pointed at, else what is selected, with its links and their far ends. */
  private light(pointed?: { card: { id: string } } | { link: Link }): void {
    const subject = pointed ?? this.selection;
    const touches = (link: Link): boolean =>
      subject !== undefined &&
      ('link' in subject ? link.id === subject.link.id : [link.from, link.to].includes(subject.card.id));
    const lit = this.shown?.picture.links.filter(touches) ?? [];
    const ends = new Set(lit.flatMap((link) => [link.from, link.to]));
    this.links.light(lit.length > 0 ? new Set(lit) : undefined);
    const selected = this.selection && 'card' in this.selection ? this.selection.card.id : undefined;
    for (const card of this.scene.querySelectorAll<HTMLElement>('.card')) {
      card.classList.toggle('linked', ends.has(card.dataset.id!));
      card.classList.toggle('selected', card.dataset.id === selected);
    }
  }

  private resized(): void {
    const { shown, root } = this;
    if (root.clientWidth === 0) return;
    Object.assign(this.canvas.style, { width: `${root.clientWidth}px`, height: `${root.clientHeight}px` });
    this.links.resize();
    if (shown && shown.width !== root.clientWidth) this.show(shown.picture, shown.clustered, false);
    else this.frame();
  }

  /** The canvas is only as large as the view, and follows the scrolling. */
  private frame(): void {
    if (!this.shown) return;
    const { layout, clustered } = this.shown;
    const [width, height] = [layout.width * this.zoom, layout.height * this.zoom];
    const left = clustered ? Math.max(0, Math.round((this.root.clientWidth - width) / 2)) : 0;
    Object.assign(this.extent.style, { width: `${width}px`, height: `${height}px` });
    this.scene.style.transform = `translateX(${left}px) scale(${this.zoom})`;
    this.links.follow({ x: left - this.root.scrollLeft, y: -this.root.scrollTop }, this.zoom);
  }

  private zoomBy(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, this.zoom * Math.exp(-event.deltaY / 400)));
    const growth = zoom / this.zoom - 1;
    const { left, top } = this.extent.getBoundingClientRect();
    this.zoom = zoom;
    this.frame();
    this.root.scrollBy((event.clientX - left) * growth, (event.clientY - top) * growth);
  }

  private moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...this.scene.querySelectorAll<HTMLElement>('.card, .more')];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }
}
