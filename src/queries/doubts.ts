// Which unresolved references could hide further dependents of a change.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import { ownName } from '../graph/structure';
import { groupBy } from '../model/collections';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { compareText } from '../model/order';
import { isDependency } from './dependency-rules';

/** What an import of this path would end in: `a/b.ts`, `a/b/index.ts` and `./b.js` all give `b`. */
function baseName(path: string): string {
  const module = path.replace(/\.(d\.)?[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
  return module.slice(module.lastIndexOf('/') + 1);
}

/** Of an endpoint's name or an unresolved request's. A request of unknown method has `?`, an endpoint for any `ROUTE`. */
function methodOf(name: string): string {
  return name.split(' ')[0]!;
}

const unresolvedOf = perRevision((graph) => ({
  imports: groupBy(graph.unresolvedOf('import'), ({ name }) => baseName(name)),
  requests: groupBy(graph.unresolvedOf('request'), ({ name }) => methodOf(name)),
}));

export const sortedProblems = perRevision((graph): Problem[] =>
  graph
    .problems()
    .sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message)),
);

/**
 * The sites in groups, the likeliest first: calls of the target's own name lead, and requests, which could go anywhere,
 * come last. Lazy, since a lens only asks whether there is one.
 */
export function* doubtfulSites(
  graph: Graph,
  targets: readonly GraphNode[],
  affected: readonly GraphNode[],
): Generator<readonly Unresolved[]> {
  const given = new Set<readonly Unresolved[]>();
  const isNew = (sites: readonly Unresolved[] | undefined): sites is Unresolved[] =>
    !!sites?.length && !given.has(sites) && !!given.add(sites);
  for (const nodes of [targets, affected]) {
    for (const node of nodes) {
      if (nodes === affected && node.type !== 'method' && node.type !== 'property') continue;
      const sites = graph.unresolvedOf('call', ownName(node));
      if (isNew(sites)) yield sites;
    }
  }
  for (const nodes of [targets, affected]) {
    for (const { id, type } of nodes) {
      // Where the project calls a method itself, that is what it is there for.
      const sites = type === 'method' ? graph.unresolvedOf('caller', id) : undefined;
      if (sites?.length && !graph.incoming(id).some(isDependency) && isNew(sites)) yield sites;
    }
  }
  const { imports, requests } = unresolvedOf(graph);
  const all = targets.concat(affected);
  for (const file of imports.size > 0 ? new Set(all.map((node) => node.file ?? '')) : []) {
    const sites = imports.get(baseName(file));
    if (isNew(sites)) yield sites;
  }
  const endpoints = all.filter((node) => node.type === 'api');
  const served = new Set(endpoints.map((node) => methodOf(node.name)));
  const apps = new Set(
    endpoints.flatMap(({ id }) => graph.incoming(id).flatMap((edge) => (edge.kind === 'defines' && edge.apps) || [])),
  );
  for (const method of served.size > 0 ? [...requests.keys()].sort() : []) {
    const isServed = method === '?' || served.has(method) || served.has('ROUTE');
    const sites = isServed ? requests.get(method)!.filter(({ server }) => apps.size !== 1 || !apps.has(server!)) : [];
    if (sites.length > 0) yield sites;
  }
}

/** Without the calls of a name that nothing in the project bears: those cannot end in the project. A library's call is no site. */
export const openSites = perRevision((graph): Unresolved[] => {
  const names = new Set(Array.from(graph.nodes(), ownName));
  return graph.unresolved().filter(({ kind, name }) => (kind === 'call' ? names.has(name) : kind !== 'caller'));
});
