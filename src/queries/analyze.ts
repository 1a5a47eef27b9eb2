// The findings that are certain from the graph alone. Each kind is one file in findings/.
import type { Graph } from '../graph/graph';
import { duplicateShapes, oversizedComponents, type DuplicateShape, type SizedComponent } from './findings/components';
import { godNodes, type GodNode } from './findings/god-nodes';
import { importCycles, type ImportCycle } from './findings/import-cycles';
import { undeclaredEndpoints, type UndeclaredEndpoint } from './findings/undeclared-endpoints';

export interface Analysis {
  undeclaredEndpoints: UndeclaredEndpoint[];
  importCycles: ImportCycle[];
  godNodes: GodNode[];
  oversizedComponents: SizedComponent[];
  duplicateShapes: DuplicateShape[];
}

export function analyze(graph: Graph): Analysis {
  return {
    undeclaredEndpoints: undeclaredEndpoints(graph),
    importCycles: importCycles(graph),
    godNodes: godNodes(graph),
    oversizedComponents: oversizedComponents(graph),
    duplicateShapes: duplicateShapes(graph),
  };
}
