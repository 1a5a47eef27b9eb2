// The endpoints that were removed or changed while something still calls them.
import type { Graph } from '../../graph/graph';
import { endsOf, nodesWhere, ownName } from '../../graph/structure';
import { append, groupBy, unique } from '../../model/collections';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { compareNodes, compareSources } from '../../model/order';
import { isTestFile } from '../../model/test-files';
import { refOf, stepOf, type NodeRef, type Step } from '../results';
import { isContainment } from './likeness';
import { declaredIn, type Pairing } from './moves';
import type { EndpointChange, GraphDiff, Sides } from './types';

const SHAPES = new Set(['class', 'interface', 'type', 'enum']);
/** A reason that more endpoints share is given once. */
const MOST_ENDPOINTS_PER_REASON = 10;

/** `METHOD /path` without the names of parameters, and with one spelling for "any method". */
function shapeOf(request: string): string {
  return request.replace(/\/:[^/*]+/g, '/:').replace(/^\? /, 'ROUTE ');
}

function pathOf(id: string): string {
  return shapeOf(id.slice(id.indexOf(' ')));
}

function callsTo(graph: Graph, id: string): GraphEdge[] {
  return graph.incoming(id).filter(({ kind }) => kind === 'calls');
}

/** Each site of each call, with what it asks for. */
function requestsTo(graph: Graph, node: GraphNode): { shape: string; call: Step }[] {
  return callsTo(graph, node.id).flatMap((edge) =>
    [edge.source, ...(edge.sites ?? [])].map((source) => ({
      shape: shapeOf(source.path === undefined ? node.name : `${source.method} ${source.path}`),
      call: { ...stepOf(edge), source },
    })),
  );
}

function testsLast(calls: Step[]): Step[] {
  const rank = ({ source }: Step): number => Number(isTestFile(source.file));
  return calls.sort((a, b) => rank(a) - rank(b) || compareSources(a.source, b.source));
}

export function removedEndpoints({ before, after, newId, oldId }: Pairing): EndpointChange[] {
  const removed = nodesWhere(before, ({ id, declared }) => declared === true && !declaredIn(after, id));
  if (removed.length === 0) return [];
  const own = nodesWhere(after, ({ id, type }) => type === 'api' && !id.includes('://'));
  const requests = groupBy(
    own.flatMap((node) => requestsTo(after, node)),
    ({ shape }) => shape,
  );
  // A call on an unknown origin joins an endpoint that fits it, and is left unresolved once none does.
  const unplaced = groupBy(
    after.unresolved().filter(({ kind }) => kind === 'request'),
    ({ from, name }) => `${from} ${shapeOf(name)}`,
  );
  return removed.flatMap((node): EndpointChange[] => {
    const earlier = requestsTo(before, node);
    const successor = declaredIn(after, newId(node.id));
    // A call that fits another endpoint counts only if that one has taken it over.
    const isDiverted = ({ from, to }: Step, shape: string): boolean => {
      const isSame = (request: (typeof earlier)[number]): boolean =>
        request.shape === shape && request.call.from === oldId(from);
      const other = declaredIn(before, oldId(to));
      return to !== successor?.id && earlier.some(isSame) && !(other && requestsTo(before, other).some(isSame));
    };
    const placed = unique([shapeOf(node.name), ...earlier.map(({ shape }) => shape)])
      .flatMap((shape) => requests.get(shape) ?? [])
      .filter(({ call, shape }) => !declaredIn(after, call.to) || isDiverted(call, shape))
      .map(({ call }) => call);
    const lost = earlier.flatMap(({ shape, call }) => {
      const key = `${newId(call.from)} ${shape}`;
      const sites = unplaced.get(key) ?? [];
      unplaced.delete(key);
      return sites.map(({ from, file, line }) => ({ ...call, from, source: { file, line } }));
    });
    if (placed.length + lost.length === 0) return [];
    const others = unique(placed.flatMap(({ to }) => declaredIn(after, to) ?? []));
    const isServed =
      lost.length === 0 && placed.every(({ to }) => declaredIn(after, to) && pathOf(to) === pathOf(node.id));
    const reasons = [
      ...(successor ? [`its handler now serves ${successor.name}`] : []),
      ...others.map(({ name }) => `calls now reach ${name}`),
    ];
    const calls = testsLast([...placed, ...lost]);
    return [{ ...refOf(node), change: isServed ? 'changed' : 'removed', reasons, calls }];
  });
}

function changedEndpoints({ before, after, newId, oldId }: Pairing, edges: Sides<Step>): EndpointChange[] {
  const edgeChanges = new Map<string, string[]>();
  for (const [graph, steps, word] of [
    [before, edges.removed, 'no longer'],
    [after, edges.added, 'now'],
  ] as const) {
    for (const { from, kind, to } of steps.filter((step) => !isContainment(step))) {
      const { type, name } = graph.node(to)!;
      // Which fields a handler reads says little, and a guard's method comes and goes with its class.
      const isDetail = type === 'property' || (type === 'method' && kind === 'references');
      if (!isDetail) append(edgeChanges, newId(from), `${word} ${kind.replace('_', ' ')} ${name}`);
    }
  }
  const fieldsOf = (graph: Graph, id: string): string[] =>
    endsOf(graph, id, 'has_member').flatMap((member) => (member.type === 'method' ? [] : ownName(member)));
  const fieldChanges = ({ id, name }: GraphNode): string[] => {
    if (!before.node(oldId(id))) return [];
    const [old, now] = [fieldsOf(before, oldId(id)), fieldsOf(after, id)];
    return [
      ...old.filter((field) => !now.includes(field)).map((field) => `${name} no longer declares ${field}`),
      ...now.filter((field) => !old.includes(field)).map((field) => `${name} now declares ${field}`),
    ];
  };
  const kept = nodesWhere(after, ({ id, declared }) => declared === true && !!declaredIn(before, oldId(id)));
  return kept.flatMap((node): EndpointChange[] => {
    const calls = testsLast(requestsTo(after, node).map(({ call }) => call));
    if (calls.length === 0) return [];
    const handlers = endsOf(after, node.id, 'routes_to').filter(({ id }) => before.node(oldId(id)));
    const shapes = unique([node, ...handlers].flatMap(({ id }) => endsOf(after, id, 'references')));
    const reasons = unique([
      ...shapes.filter(({ type }) => SHAPES.has(type)).flatMap(fieldChanges),
      ...(edgeChanges.get(node.id) ?? []),
      ...handlers.flatMap(({ id }) => (edgeChanges.get(id) ?? []).map((change) => `its handler ${change}`)),
    ]);
    return reasons.length > 0 ? [{ ...refOf(node), change: 'changed', reasons, calls }] : [];
  });
}

export function endpointChanges(pairing: Pairing, edges: Sides<Step>): Pick<GraphDiff, 'endpoints' | 'commonChanges'> {
  const changed = changedEndpoints(pairing, edges).sort(compareNodes);
  const byReason = new Map<string, NodeRef[]>();
  for (const endpoint of changed) for (const reason of endpoint.reasons) append(byReason, reason, refOf(endpoint));
  const isCommon = (reason: string): boolean => byReason.get(reason)!.length > MOST_ENDPOINTS_PER_REASON;
  const own = changed.flatMap((endpoint) => {
    const reasons = endpoint.reasons.filter((reason) => !isCommon(reason));
    return reasons.length > 0 ? { ...endpoint, reasons } : [];
  });
  const rank = ({ change }: EndpointChange): number => Number(change === 'changed');
  return {
    endpoints: [...removedEndpoints(pairing), ...own].sort((a, b) => rank(a) - rank(b) || compareNodes(a, b)),
    commonChanges: [...byReason].flatMap(([reason, endpoints]) => (isCommon(reason) ? { reason, endpoints } : [])),
  };
}
