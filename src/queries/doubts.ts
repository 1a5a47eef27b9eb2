// Which unresolved references could hide further dependents of a change.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import { ownName } from '../graph/structure';
import { append } from '../model/collections';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { compareSources, compareText } from '../model/order';

/** What an import of this path would end in: `a/b.ts`, `a/b/index.ts` and `./b.js` all give `b`. */
function baseName(path: string): string {
  const module = path.replace(/\.(d\.)?[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
  return module.slice(module.lastIndexOf('/') + 1);
}

/** Of an endpoint's name or an unresolved request's. A request of unknown method has `?`, an endpoint for any `ROUTE`. */
function methodOf(name: string): string {
  return name.split(' ')[0]!;
}

const unresolvedOf = perRevision((graph) => {
  const calls = new Map<string, Unresolved[]>();
  const imports = new Map<string, Unresolved[]>();
  const requests = new Map<string, Unresolved[]>();
  for (const site of graph.unresolved()) {
    if (site.kind === 'call') append(calls, site.name, site);
    else if (site.kind === 'import') append(imports, baseName(site.name), site);
    else append(requests, methodOf(site.name), site);
  }
  return { calls, imports, requests, sorted: new Set<Unresolved[]>() };
});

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
): Generator<Unresolved[]> {
  const { calls, imports, requests, sorted } = unresolvedOf(graph);
  const given = new Set<Unresolved[]>();
  const isNew = (sites: Unresolved[] | undefined): sites is Unresolved[] => !!sites?.length && !given.has(sites);
  const give = (sites: Unresolved[]): Unresolved[] => {
    given.add(sites);
    if (!sorted.has(sites)) sorted.add(sites.sort(compareSites));
    return sites;
  };
  for (const nodes of [targets, affected]) {
    for (const node of nodes) {
      if (nodes === affected && node.type !== 'method' && node.type !== 'property') continue;
      const sites = calls.get(ownName(node));
      if (isNew(sites)) yield give(sites);
    }
  }
  const all = targets.concat(affected);
  for (const file of imports.size > 0 ? new Set(all.map((node) => node.file ?? '')) : []) {
    const sites = imports.get(baseName(file));
    if (isNew(sites)) yield give(sites);
  }
  const served = new Set(all.filter((node) => node.type === 'api').map((node) => methodOf(node.name)));
  for (const method of served.size > 0 ? [...requests.keys()].sort() : []) {
    if (method === '?' || served.has(method) || served.has('ROUTE')) yield give(requests.get(method)!);
  }
}

/** Without the calls of a name that nothing in the project bears: those cannot end in the project. */
export const openSites = perRevision((graph): Unresolved[] => {
  const names = new Set(Array.from(graph.nodes(), ownName));
  return graph.unresolved().filter((site) => site.kind !== 'call' || names.has(site.name));
});

export function compareSites(a: Unresolved, b: Unresolved): number {
  return compareSources(a, b) || compareText(a.name, b.name) || compareText(a.from, b.from);
}
