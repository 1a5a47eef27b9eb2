// The menu of what is needed less often: the legend, the other layout, the exports and other graphs.
import { mermaidOfPicture } from '../../src/export/mermaid-picture';
import type { Picture } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { element } from '../dom';
import type { Host } from '../hosts/host';
import { icon } from '../icons';
import type { Navigator } from '../navigator';
import type { Stage } from '../stage/stage';

interface Context extends Actions {
  host: Host;
  navigator: Navigator;
  stage: Stage;
  picture: Picture | undefined;
  showsLegend: boolean;
}

export function menuItems({ host, navigator, stage, picture, showsLegend, attempt }: Context): HTMLElement[] {
  const item = (label: string, click: () => void, attributes = {}): HTMLElement =>
    element('button', { click, ...attributes }, icon('check'), label);
  const exporting = (label: string, work: (shown: Picture) => Promise<unknown>, done?: string): HTMLElement =>
    item(label, () => attempt(work(picture!), done), { disabled: !picture?.bands.length });
  const save = (extension: string, content: Blob): Promise<void> =>
    host.save(`${picture!.title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '')}.${extension}`, content);
  const { isClustered = false } = navigator.place;
  return [
    item('Legend', () => navigator.set({ showsLegend: !showsLegend }), { 'aria-pressed': String(showsLegend) }),
    item('Cluster layout', () => navigator.amend({ isClustered: !isClustered }), {
      'aria-pressed': String(isClustered),
    }),
    element('hr'),
    exporting('Save as PNG', async () => save('png', await stage.png())),
    exporting('Save as Mermaid', (shown) => save('mmd', new Blob([mermaidOfPicture(shown)]))),
    exporting(
      'Copy as Mermaid',
      (shown) => window.navigator.clipboard.writeText(mermaidOfPicture(shown)),
      'Copied as Mermaid.',
    ),
    element('hr'),
    item('Open a graph file…', () => attempt(host.requests.openGraphFile())),
  ];
}
