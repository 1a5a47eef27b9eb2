// The scrolling area in which a picture stands. It scrolls as a page does, and labels keep their size unless asked.
import type { Link, Picture } from '../../src/queries/views/picture';
import type { Actions, Selection } from '../actions';
import { element, fill } from '../dom';
import { arrange } from '../layout/arrange';
import type { LayoutName } from '../layout/arrange';
import type { Layout, Point } from '../layout/geometry';
import { evidenceText } from '../words';
import { moveFocus } from './arrow-keys';
import { linksAt } from './hits';
import { linksBroughtOut } from './highlight';
import { LinkCanvas } from './link-canvas';
import { portrait } from './portrait';
import { roomIn, sceneElements } from './scene';

const ZOOM = { least: 0.4, most: 2 };

export interface Viewport extends Point {
  zoom: number;
}

/** `new`: another subject. `rearranged`: the same one, as the user asked to see it. `updated`: the graph changed. */
export type Occasion = 'new' | 'rearranged' | 'updated';

export class Stage {
  private readonly canvas = element('div', { class: 'canvas' });
  private readonly scene = element('div', { class: 'scene' });
  private readonly extent = element('div', { class: 'extent' }, this.canvas, this.scene);
  readonly root = element('div', { class: 'stage' }, this.extent);
  private links!: LinkCanvas;
  private shown: { picture: Picture; name: LayoutName; layout: Layout; width: number } | undefined;
  private selection: Selection | undefined;
  private zoom = 1;

  constructor(private readonly actions: Actions) {}

  /** Once `root` is in the document. */
  start(): void {
    this.links = new LinkCanvas(this.canvas, {
      point: (at) => {
        const under = this.linksAt(at);
        this.canvas.title = under ? under.links.map((link) => evidenceText(link.evidence[0]!)).join('\n\n') : '';
        this.light(under);
      },
      click: (at) => this.actions.select(this.linksAt(at)),
    });
    this.root.addEventListener('scroll', () => this.frame());
    this.root.addEventListener('wheel', (event) => this.zoomBy(event), { passive: false });
    this.root.addEventListener('mouseleave', () => this.light());
    this.scene.addEventListener('keydown', (event) => moveFocus(this.scene, event));
    for (const name of ['mouseover', 'focusin']) {
      this.scene.addEventListener(name, ({ target }) => {
        const id = (target as Element).closest<HTMLElement>('.card')?.dataset.id;
        const card = this.shown?.picture.bands.flatMap((band) => band.cards).find((card) => card.id === id);
        this.light(card && { card });
      });
    }
    this.scene.addEventListener('focusout', () => this.light());
    new ResizeObserver(() => this.resized()).observe(this.root);
  }

  get viewport(): Viewport {
    return { x: this.root.scrollLeft, y: this.root.scrollTop, zoom: this.zoom };
  }

  set viewport({ x, y, zoom }: Viewport) {
    this.zoom = zoom;
    this.frame();
    this.root.scrollTo(x, y);
  }

  show(picture: Picture, name: LayoutName, occasion: Occasion): void {
    const room = roomIn(this.root);
    const earlier = this.shown;
    const isStill = occasion === 'updated' && earlier?.name === name && earlier.width === room.width;
    const layout = arrange(name, picture, room, isStill ? earlier : undefined);
    this.shown = { picture, name, layout, width: room.width };
    const focused = this.scene.querySelector<HTMLElement>(':focus');
    const position = focused ? [...this.scene.children].indexOf(focused) : -1;
    // The links go first: taking a focused card away lights those of the new picture.
    this.links.draw(picture.links, layout);
    fill(this.scene, ...sceneElements(picture, layout, this.actions));
    const { x, y, zoom } = this.viewport;
    if (occasion === 'new') this.viewport = { x: 0, y: 0, zoom: 1 };
    else this.viewport = { x, zoom, y: y + (isStill && y > 0 ? zoom * drift(earlier.layout, layout, y / zoom) : 0) };
    if (focused) {
      const cards = [...this.scene.querySelectorAll<HTMLElement>('.card')];
      const heir = cards.find((card) => card.dataset.id === focused.dataset.id);
      const next = occasion === 'new' ? cards[0] : (this.scene.children[position] as HTMLElement | undefined);
      (heir ?? next)?.focus({ preventScroll: true });
    }
    this.light();
  }

  select(selection: Selection | undefined): void {
    this.selection = selection;
    this.light();
  }

  png(): Promise<Blob> {
    return portrait(this.shown!.picture, this.shown!.layout, this.scene, this.links);
  }

  private linksAt(point: Point): { links: Link[] } | undefined {
    const links = this.shown ? linksAt(point, this.links.visible, this.shown.layout) : [];
    return links.length > 0 ? { links } : undefined;
  }

  /** Brings out what is pointed at, else what is selected, with its links and their far ends. */
  private light(pointed?: Selection): void {
    if (!this.shown) return;
    const lit = linksBroughtOut(this.shown.picture, pointed ?? this.selection);
    const ends = new Set([...lit].flatMap((link) => [link.from, link.to]));
    this.links.light(lit);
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
    if (shown && shown.width !== root.clientWidth) this.show(shown.picture, shown.name, 'rearranged');
    else this.frame();
  }

  /** The canvas is only as large as the view, and follows the scrolling. */
  private frame(): void {
    if (!this.shown) return;
    const { layout, name } = this.shown;
    const [width, height] = [layout.width * this.zoom, layout.height * this.zoom];
    const left = name === 'clusters' ? Math.max(0, Math.round((this.root.clientWidth - width) / 2)) : 0;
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
    const { x, y } = this.viewport;
    this.viewport = { zoom, x: x + (event.clientX - left) * growth, y: y + (event.clientY - top) * growth };
  }
}

/** How far the first card in sight has moved down. */
function drift(before: Layout, after: Layout, top: number): number {
  const inSight = [...before.cards].filter(([id, box]) => box.y >= top && after.cards.has(id));
  const [first] = inSight.sort(([, a], [, b]) => a.y - b.y);
  return first ? after.cards.get(first[0])!.y - first[1].y : 0;
}
