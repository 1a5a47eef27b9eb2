// What a view's filters let through. They thin out a picture, and never change the totals above it.
import { Graph } from '../../graph/graph';
import { perRevision } from '../../graph/per-revision';
import { isInTest } from '../../graph/structure';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { isTestFile } from '../../model/test-files';
import { isContainment } from './links';
import type { Filters, View } from './picture';

export function passesFilter(view: View, node: Pick<GraphNode, 'type' | 'file' | 'isTest'>): boolean {
  return (view.types.length === 0 || view.types.includes(node.type)) && !(view.hidesTests && isInTest(node));
}

export function passesFile({ hidesTests }: Filters, file: string): boolean {
  return !hidesTests || !isTestFile(file);
}

export function passesEdge(filters: Filters, edge: Pick<GraphEdge, 'kind' | 'confidence'>): boolean {
  if (isContainment(edge)) return true;
  return !filters.hiddenKinds?.includes(edge.kind) && (edge.confidence ?? 1) >= (filters.leastConfidence ?? 0);
}

/** Enough of a graph for a walk, which then cannot cross a hidden edge. */
class ThinnedGraph extends Graph {
  constructor(
    private readonly whole: Graph,
    private readonly filters: Filters,
  ) {
    super();
  }

  override node(id: string): GraphNode | undefined {
    return this.whole.node(id);
  }

  override incoming(id: string): GraphEdge[] {
    return this.whole.incoming(id).filter((edge) => passesEdge(this.filters, edge));
  }

  override outgoing(id: string): GraphEdge[] {
    return this.whole.outgoing(id).filter((edge) => passesEdge(this.filters, edge));
  }
}

/** The latest one is kept, and with it the moves that its walks have worked out. */
const latestThinned = perRevision((): { key?: string; graph?: Graph } => ({}));

export function thinned(graph: Graph, { hiddenKinds = [], leastConfidence = 0 }: Filters): Graph {
  if (hiddenKinds.length === 0 && leastConfidence === 0) return graph;
  const latest = latestThinned(graph);
  const key = [leastConfidence, ...hiddenKinds].join();
  if (latest.key !== key)
    Object.assign(latest, { key, graph: new ThinnedGraph(graph, { hiddenKinds, leastConfidence }) });
  return latest.graph!;
}
