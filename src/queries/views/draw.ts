// The way in to the views. It runs in the engine's worker for the editor, and in the page for graph.html.
import type { Graph } from '../../graph/graph';
import { UserError } from '../../model/errors';
import { tellNamesakesApart } from './cards';
import { diffPicture } from './diff';
import { flowPicture } from './flow';
import { impactPicture } from './impact';
import { neighbourhoodPicture } from './neighbourhood';
import { overviewPicture } from './overview';
import type { Picture, View } from './picture';

function pictureOf(graph: Graph, view: View, snapshot: Graph | undefined, packages: string[]): Picture {
  const { subject } = view;
  switch (subject.kind) {
    case 'overview':
      return overviewPicture(graph, view, subject.path, packages);
    case 'neighbourhood':
      return neighbourhoodPicture(graph, view, subject.id);
    case 'impact':
      return impactPicture(graph, view, subject.id);
    case 'flow':
      return flowPicture(graph, view, subject.id);
    case 'diff':
      if (!snapshot) throw new UserError(`${subject.label} is no longer open. Choose Diff to open it again.`);
      return diffPicture(snapshot, graph, view, subject.label, packages);
  }
}

/** `snapshot` is the graph that a diff names, and `packages` are the folders that hold a package.json. */
export function drawView(graph: Graph, view: View, snapshot?: Graph, packages: string[] = []): Picture {
  const picture = pictureOf(graph, view, snapshot, packages);
  for (const band of picture.bands) tellNamesakesApart(band.cards);
  return picture;
}
