// A small graph with one case of each rule of the split.
import { StoreFolder } from '../../src/store/folder';
import { GraphFile } from '../../src/store/graph-file';
import { History } from '../../src/store/history';
import type { EdgeKind, GraphEdge, GraphNode, GraphPart, NodeType } from '../../src/model/graph';
import type { ArchivePolicy } from '../../src/store/archive-policy';
import { folderWith } from '../support/disk';

export function node(type: NodeType, id: string, more: Partial<GraphNode> = {}): GraphNode {
  const [file, name = file] = id.split('#') as [string, string?];
  return { id, type, name, ...(type !== 'api' && type !== 'route' && { file }), ...more };
}

export function edge(from: string, kind: EdgeKind, to: string, more: Partial<GraphEdge> = {}): GraphEdge {
  return { from, to, kind, source: { file: from.split('#')[0]!, line: 1 }, ...more };
}

export function sample(...extra: GraphNode[]): GraphPart {
  return {
    nodes: [
      node('file', 'ui.tsx'),
      node('component', 'ui.tsx#App', { isDefaultExport: true, loc: 12, line: 5 }),
      node('hook', 'ui.tsx#useCart', { loc: 3, line: 1 }),
      node('function', 'ui.tsx#loadA'),
      node('function', 'ui.tsx#loadB'),
      node('file', 'api.ts'),
      node('controller', 'api.ts#Orders', { framework: 'nestjs' }),
      node('method', 'api.ts#Orders.list'),
      node('module', 'api.ts#Root', { framework: 'nestjs' }),
      node('function', 'api.ts#plain'),
      node('api', 'api:GET /a'),
      node('api', 'api:GET /b'),
      ...extra,
    ],
    edges: [
      edge('ui.tsx', 'defines', 'ui.tsx#App'),
      edge('ui.tsx', 'defines', 'ui.tsx#loadA'),
      edge('ui.tsx#App', 'invokes', 'ui.tsx#loadA', { sites: [{ file: 'ui.tsx', line: 9 }] }),
      edge('ui.tsx#useCart', 'renders', 'ui.tsx#App'),
      edge('ui.tsx#loadB', 'calls', 'api:GET /a'),
      edge('ui.tsx#loadA', 'calls', 'api:GET /a', { confidence: 0.7, reason: 'normalized template literal' }),
      edge('ui.tsx#loadA', 'calls', 'api:GET /b'),
      edge('ui.tsx', 'calls', 'api:GET /b'),
      edge('api.ts#Orders', 'has_member', 'api.ts#Orders.list'),
      edge('api:GET /a', 'routes_to', 'api.ts#Orders.list'),
      edge('api:GET /b', 'routes_to', 'api.ts#plain'),
      edge('api.ts#Root', 'imports', 'ui.tsx#loadA'),
    ],
    unresolved: ['b', 'a'].map((name) => ({ kind: 'call', name, from: 'ui.tsx#App', file: 'ui.tsx', line: 7 })),
    problems: [{ file: 'ui.tsx', line: 20, message: 'Ünexpected "token"' }],
    calls: { resolved: 2, external: 3 },
  };
}

export function storeIn(root = folderWith()) {
  const folder = new StoreFolder(root);
  const history = new History(root);
  const log: string[] = [];
  const file = new GraphFile(folder, history, (line) => log.push(line));
  async function save(graph: GraphPart, { commit, policy }: { commit?: string; policy?: ArchivePolicy } = {}) {
    await folder.prepare();
    await file.write({ root, commit, hashes: [['ui.tsx', 'abc']], parts: [graph], fingerprint: 'inputs' }, { policy });
  }
  return { root, folder, history, file, log, save };
}
