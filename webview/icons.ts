// Line icons on a 16 by 16 grid. Each type of node has its own shape, so that no meaning rests on colour.
const PATHS = {
  folder: 'M1.5 3.5h4.5l1.5 2h7v7.5h-13z',
  package: 'M1.5 2.5h13v3h-13zM2.5 5.5v8h11v-8M6 8.5h4',
  file: 'M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3',
  route: 'M1.5 2.5h13v9h-13zM5 14h6M8 11.5v2.5',
  component: 'M5 4l-3.5 4l3.5 4M11 4l3.5 4l-3.5 4M9.2 3l-2.4 10',
  hook: 'M11 1.5v9a3.5 3.5 0 0 1-7 0v-3l2.5 2.5',
  context: 'M8 2a6 6 0 1 0 0 12a6 6 0 0 0 0-12zM8 6a2 2 0 1 0 0 4a2 2 0 0 0 0-4z',
  api: 'M2 5h11l-3-3M14 11h-11l3 3',
  controller: 'M8 14v-6l-5-5M8 8l5-5M3 6.5v-3.5h3.5M13 6.5v-3.5h-3.5',
  service: 'M8 1.5l5.6 3.25v6.5l-5.6 3.25l-5.6-3.25v-6.5zM8 6a2 2 0 1 0 0 4a2 2 0 0 0 0-4z',
  module: 'M2 2h5v5h-5zM9 2h5v5h-5zM2 9h5v5h-5zM9 9h5v5h-5z',
  entity: 'M2.5 4c0-3 11-3 11 0s-11 3-11 0v8c0 3 11 3 11 0v-8M2.5 8c0 3 11 3 11 0',
  function: 'M12 2.5c-5-2-3 13-8 11M5 6.5h6',
  class: 'M2.5 2.5h11v11h-11zM2.5 6h11M5 8.7h6M5 11h4',
  method: 'M8 1.5l5.6 3v7l-5.6 3l-5.6-3v-7zM2.4 4.5l5.6 3l5.6-3M8 7.5v7',
  property: 'M2 2.5h6l6 6l-5.5 5.5l-6.5-6zM5 5.5h.5',
  interface: 'M1.5 8h6.5M11 5a3 3 0 1 0 0 6a3 3 0 0 0 0-6z',
  type: 'M3 5v-2h10v2M8 3v10M6 13h4',
  enum: 'M2 4h1.5M6 4h8M2 8h1.5M6 8h8M2 12h1.5M6 12h8',
  variable: 'M4 3h-2v10h2M12 3h2v10h-2M6 5.5l4 5M10 5.5l-4 5',
  back: 'M13.5 8h-11M7 3.5l-4.5 4.5l4.5 4.5',
  forward: 'M2.5 8h11M9 3.5l4.5 4.5l-4.5 4.5',
  filter: 'M2 3h12l-4.5 5.5v5l-3-1.5v-3.5z',
  more: 'M2.5 8a.6.6 0 1 0 0-.01M7.4 8a.6.6 0 1 0 0-.01M12.3 8a.6.6 0 1 0 0-.01',
  pin: 'M5 2h6M6 2v5l-2.5 3h9l-2.5-3v-5M8 10v4.5',
  check: 'M3 8.5l3.5 3.5l6.5-8',
  close: 'M4 4l8 8M12 4l-8 8',
} as const;
export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const create = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const [svg, path] = [create('svg'), create('path')];
  svg.setAttribute('class', `icon icon-${name}`);
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  // A graph file of another writer may hold types that have no shape here.
  path.setAttribute('d', PATHS[name] ?? PATHS.variable);
  svg.append(path);
  return svg;
}
