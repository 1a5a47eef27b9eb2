// Calls to the project's own origin that no endpoint in the graph serves.
import type { Graph } from '../../graph/graph';
import { productNodes } from '../../graph/structure';
import { isTestFile } from '../../model/test-files';
import { refOf, stepOf, type NodeRef, type Step } from '../results';

/** A URL from a template is surely as written. Below that its origin or its end is assumed, and it may lead anywhere. */
const LEAST_CONFIDENCE = 0.7;

export interface UndeclaredEndpoint extends NodeRef {
  calls: Step[];
}

/** A project without a server has none: whatever it calls is served elsewhere. */
export function undeclaredEndpoints(graph: Graph): UndeclaredEndpoint[] {
  const endpoints = productNodes(graph, 'api');
  if (!endpoints.some((node) => node.declared)) return [];
  return endpoints
    .filter((node) => !node.declared && !node.id.includes('://'))
    .map((node) => {
      const calls = graph
        .incoming(node.id)
        .filter(
          (edge) =>
            edge.kind === 'calls' && !isTestFile(edge.source.file) && (edge.confidence ?? 1) >= LEAST_CONFIDENCE,
        );
      return { ...refOf(node), calls: calls.map(stepOf) };
    })
    .filter(({ calls }) => calls.length > 0);
}
