// The way in to the views. It runs in the engine's worker for the editor, and in the page for graph.html.
import type { Graph } from '../../graph/graph';
import { UserError } from '../../model/errors';
import { tellNamesakesApart } from './cards';
import { diffPicture } from './diff';
import { impactPicture } from './impact';
import { neighbourhoodPicture } from './neighbourhood';
import { overviewPicture } from './overview';
import type { Picture, View } from './picture';

function pictureOf(graph: Graph, view: View, snapshot?: Graph): Picture {
  const { subject } = view;
  switch (subject.kind) {
    case 'overview':
      return overviewPicture(graph, view, subject.path);
    case 'neighbourhood':
      return neighbourhoodPicture(graph, view, subject.id);
    case 'impact':
      return impactPicture(graph, view, subject.id);
    case 'diff':
      if (!snapshot) throw new UserError(`The snapshot ${subject.snapshot} is not at hand.`);
      return diffPicture(snapshot, graph, view, subject.label);
  }
}

/** `snapshot` is the graph that a diff names. */
export function drawView(graph: Graph, view: View, snapshot?: Graph): Picture {
  const picture = pictureOf(graph, view, snapshot);
  for (const band of picture.bands) tellNamesakesApart(band.cards);
  return picture;
}
