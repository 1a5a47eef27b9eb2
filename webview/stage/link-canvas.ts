// Draws a picture's links with cytoscape, and tells where the pointer is. The cards lie above it as elements.
import cytoscape from 'cytoscape';
import type { Link } from '../../src/queries/views/picture';
import { classes } from '../dom';
import { centreOf } from '../layout/geometry';
import type { Box, Layout, Point, Route } from '../layout/geometry';

/** cytoscape reads neither CSS variables nor mixed colours, so each is resolved through an element and a pixel. */
function themeColour(container: HTMLElement, name: string): string {
  container.style.color = `var(--${name})`;
  const pixel = new OffscreenCanvas(1, 1).getContext('2d')!;
  pixel.fillStyle = getComputedStyle(container).color;
  pixel.fillRect(0, 0, 1, 1);
  return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
}

function stylesheet(container: HTMLElement): cytoscape.StylesheetJson {
  const colour = (name: string): cytoscape.Css.Edge => {
    const value = themeColour(container, name);
    return { 'line-color': value, 'target-arrow-color': value };
  };
  const route = {
    'source-endpoint': 'data(start)',
    'target-endpoint': 'data(end)',
    'edge-distances': 'endpoints',
  };
  const lane = { 'segment-weights': 'data(weights)', 'segment-distances': 'data(distances)', 'segment-radii': 6 };
  const curve = { 'control-point-weights': 'data(weights)', 'control-point-distances': 'data(distances)' };
  const line = { width: 'data(width)', 'target-arrow-shape': 'triangle', 'arrow-scale': 0.7, events: 'no' };
  return [
    { selector: 'core', style: { 'active-bg-opacity': 0 } },
    { selector: 'node', style: { width: 1, height: 1, 'background-opacity': 0, events: 'no' } },
    { selector: 'edge', style: { ...route, ...line, ...colour('link'), 'z-index': 1 } },
    { selector: '.lane', style: { 'curve-style': 'round-segments', ...lane } },
    { selector: '.curve', style: { 'curve-style': 'unbundled-bezier', ...curve } },
    { selector: '.indirect', style: { 'line-style': 'dotted' } },
    { selector: '.doubtful', style: { ...colour('doubt'), 'line-style': 'dashed' } },
    { selector: '.added', style: colour('added') },
    {
      selector: '.removed',
      style: { ...colour('removed'), 'target-arrow-shape': 'tee', 'line-style': 'dotted' },
    },
    { selector: '.dim, .faint.plain', style: { ...colour('faint'), 'z-index': 0 } },
    { selector: '.lit', style: { 'z-index': 2, width: 'data(litWidth)' } },
    { selector: '.lit.plain', style: colour('accent') },
  ] as cytoscape.StylesheetJson;
}

/** cytoscape wants each bend as a share of the way from start to end, and a distance from that line. */
function routeData({ points }: Route, from: Box, to: Box): object {
  const [start, end] = [points[0]!, points.at(-1)!];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const offset = (point: Point, box: Box): string => `${point.x - centreOf(box).x}px ${point.y - centreOf(box).y}px`;
  return {
    start: offset(start, from),
    end: offset(end, to),
    weights: bends.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: bends.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}

export class LinkCanvas {
  private readonly cy: cytoscape.Core;
  private layout: Layout | undefined;
  private lit = new Set<Link>();

  constructor(container: HTMLElement, on: { point(at: Point): void; click(at: Point): void }) {
    const cy = (this.cy = cytoscape({
      container,
      style: stylesheet(container),
      userPanningEnabled: false,
      userZoomingEnabled: false,
      boxSelectionEnabled: false,
      autounselectify: true,
    }));
    // The panes around the canvas move it without cytoscape's knowing, so positions are worked out here.
    const positionOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = container.getBoundingClientRect();
      return { x: (clientX - left - cy.pan().x) / cy.zoom(), y: (clientY - top - cy.pan().y) / cy.zoom() };
    };
    container.addEventListener('mousemove', (event) => on.point(positionOf(event)));
    container.addEventListener('click', (event) => on.click(positionOf(event)));
    const restyle = new MutationObserver(() => cy.style(stylesheet(container)));
    restyle.observe(document.body, { attributeFilter: ['class', 'data-vscode-theme-id'] });
  }

  get visible(): Link[] {
    return this.cy.edges().map((edge) => edge.data('link'));
  }

  draw(links: Link[], layout: Layout): void {
    this.layout = layout;
    this.lit = new Set();
    this.cy.elements().remove();
    this.cy.add([...layout.cards].map(([id, box]) => ({ data: { id: `card ${id}` }, position: centreOf(box) })));
    this.add(links.filter((link) => !link.minor));
  }

  /** Minor links, of which there may be thousands, are on the canvas only while they are lit. */
  light(lit: Set<Link>): void {
    if (lit.size === this.lit.size && [...lit].every((link) => this.lit.has(link))) return;
    this.lit = lit;
    this.cy.remove('.minor');
    this.add([...lit].filter((link) => link.minor));
    this.cy.batch(() => {
      for (const edge of this.cy.edges()) {
        const isLit = lit.has(edge.data('link'));
        edge.toggleClass('lit', isLit).toggleClass('dim', lit.size > 0 && !isLit);
      }
    });
  }

  /** All the links, and where in the layout they lie. */
  async bitmap(scale: number): Promise<{ image: ImageBitmap; box: Box } | undefined> {
    if (this.cy.edges().empty()) return undefined;
    const { x1: x, y1: y, w: width, h: height } = this.cy.elements().boundingBox();
    const png = await this.cy.png({ output: 'blob-promise', full: true, maxWidth: width * scale });
    return { image: await createImageBitmap(png), box: { x, y, width, height } };
  }

  follow(pan: Point, zoom: number): void {
    this.cy.viewport({ pan, zoom });
  }

  resize(): void {
    this.cy.resize();
  }

  private add(links: Link[]): void {
    const { cards, routes } = this.layout!;
    const edges = links.map((link) => {
      const route = routes.get(link.id)!;
      const width = link.indirect ? 1.5 : Math.min(2.8, 1.2 + 0.4 * Math.log10(link.count));
      return {
        data: {
          link,
          source: `card ${link.from}`,
          target: `card ${link.to}`,
          width,
          litWidth: width + 0.7,
          ...routeData(route, cards.get(link.from)!, cards.get(link.to)!),
        },
        classes: classes(
          route.shape,
          link.change ?? (link.confidence === undefined ? 'plain' : 'doubtful'),
          link.minor && 'minor',
          route.isFaint && 'faint',
          link.indirect && 'indirect',
        ),
      };
    });
    this.cy.add(edges);
  }
}
