// Which unresolved references could hide further dependents of a change.
import { accumulating } from '../graph/following';
import type { Graph } from '../graph/graph';
import { Grouping } from '../graph/grouping';
import { perRevision } from '../graph/per-revision';
import { isAddress, ownName } from '../graph/structure';
import type { GraphNode, GraphPart, Problem, Unresolved } from '../model/graph';
import { languageOf } from '../model/languages';
import { lostTo } from '../model/limits';
import { compareProblems, compareUnresolved } from '../model/order';
import { isDependency } from './dependency-rules';

/** What an import of this path would end in: `a/b.ts`, `a/b/index.ts` and `./b.js` all give `b`. */
function baseName(path: string): string {
  const module = (languageOf(path) ? path.replace(/(\.d)?\.[^.]+$/, '') : path).replace(/\/(index|__init__|mod)$/, '');
  return module.slice(module.lastIndexOf('/') + 1);
}

/** Eiffel's calls are recorded in lower case, and a field of Java may have accessors that Lombok writes. */
function calledAs(node: GraphNode): string[] {
  const name = ownName(node);
  const { file = '' } = node;
  if (node.type !== 'property' || !file.endsWith('.java')) return [/\.e$/i.test(file) ? name.toLowerCase() : name];
  const stem = name.replace(/^is(?=[A-Z])/, '').replace(/^./, (first) => first.toUpperCase());
  return [name, ...['get', 'set', 'is', 'with'].map((prefix) => prefix + stem)];
}

/** Of an endpoint's name or an unresolved request's. A request of unknown method has `?`, an endpoint for any `ROUTE`. */
function methodOf(name: string): string {
  return name.split(' ')[0]!;
}

/** The unresolved sites of one kind, or of all kinds, by a key. */
function sitesBy(
  keyOf: (site: Unresolved) => string,
  kind?: Unresolved['kind'],
): (graph: Graph) => Grouping<Unresolved> {
  const sitesIn = (parts: GraphPart[]): Unresolved[] =>
    parts.flatMap(({ unresolved }) => unresolved.filter((site) => site.kind === (kind ?? site.kind)));
  return accumulating(
    () => new Grouping(keyOf, compareUnresolved),
    (sites, { removed, added }) => {
      sites.remove(sitesIn(removed));
      sites.add(sitesIn(added));
    },
  );
}

const importsByName = sitesBy(({ name }) => baseName(name), 'import');
const requestsByMethod = sitesBy(({ name }) => methodOf(name), 'request');
const limitsByLoss = sitesBy(({ name }) => lostTo(name) ?? '', 'limit');
const callersByMethod = sitesBy(({ from }) => from, 'caller');
const sitesByHolder = sitesBy(({ from }) => from);

/** How many nodes bear each name. */
const ownNames = accumulating(
  () => new Map<string, number>(),
  (counts, { removed, added }) => {
    for (const [parts, step] of [
      [added, 1],
      [removed, -1],
    ] as const) {
      for (const { nodes } of parts) {
        for (const node of nodes) {
          for (const name of calledAs(node)) {
            const count = (counts.get(name) ?? 0) + step;
            if (count > 0) counts.set(name, count);
            else counts.delete(name);
          }
        }
      }
    }
  },
);

export const sortedProblems = perRevision((graph): Problem[] => graph.problems().sort(compareProblems));

/**
 * The sites in groups, the likeliest first: calls of the target's own name lead, and requests, which could go anywhere,
 * come last. Lazy, since a lens only asks whether there is one.
 */
export function* doubtfulSites(
  graph: Graph,
  targets: readonly GraphNode[],
  affected: Iterable<GraphNode>,
): Generator<readonly Unresolved[]> {
  const given = new Set<readonly Unresolved[]>();
  const isNew = (sites: readonly Unresolved[] | undefined): sites is Unresolved[] =>
    !!sites?.length && !given.has(sites) && !!given.add(sites);
  for (const nodes of [targets, affected]) {
    for (const node of nodes) {
      if (nodes === affected && node.type !== 'method' && node.type !== 'property') continue;
      for (const name of calledAs(node)) {
        const sites = graph.unresolvedOf('call', name);
        if (isNew(sites)) yield sites;
      }
    }
  }
  const callers = callersByMethod(graph);
  for (const nodes of [targets, affected]) {
    for (const { id, type } of nodes) {
      // Where the project calls a method itself, that is what it is there for.
      const sites = type === 'method' ? callers.at(id) : undefined;
      if (sites?.length && !graph.incoming(id).some(isDependency) && isNew(sites)) yield sites;
    }
  }
  const imports = importsByName(graph);
  const all = [...targets, ...affected];
  for (const file of new Set(all.map((node) => node.file ?? ''))) {
    const sites = imports.at(baseName(file));
    if (isNew(sites)) yield sites;
  }
  for (const loss of all.some(isAddress) ? ['addresses', 'requests'] : ['addresses']) {
    const sites = limitsByLoss(graph).at(loss);
    if (isNew(sites)) yield sites;
  }
  const endpoints = all.filter((node) => node.type === 'api');
  const served = new Set(endpoints.map((node) => methodOf(node.name)));
  const apps = new Set(
    endpoints.flatMap(({ id }) => graph.incoming(id).flatMap((edge) => (edge.kind === 'defines' && edge.apps) || [])),
  );
  if (served.size === 0) return;
  const requests = requestsByMethod(graph);
  for (const method of requests.keys().sort()) {
    const isServed = method === '?' || served.has(method) || served.has('ROUTE');
    const asked = isServed ? requests.at(method) : [];
    const sites = apps.size === 1 ? asked.filter(({ server }) => !apps.has(server!)) : asked;
    if (sites.length > 0) yield sites;
  }
}

/** All of `doubtfulSites` in one list. */
export function allDoubtfulSites(...asked: Parameters<typeof doubtfulSites>): Unresolved[] {
  return concatenated(doubtfulSites(...asked));
}

/** Several times faster than `flat`, which counts with ten thousand sites. */
function concatenated(groups: Iterable<readonly Unresolved[]>): Unresolved[] {
  const all: Unresolved[] = [];
  for (const sites of groups) for (let i = 0; i < sites.length; i++) all.push(sites[i]!);
  return all;
}

/** Without the calls of a name that nothing in the project bears: those cannot end in the project. A library's call is no site. */
function onlyOpen(graph: Graph, sites: Unresolved[]): Unresolved[] {
  const names = ownNames(graph);
  return sites.filter(({ kind, name }) =>
    kind === 'call' ? names.has(name) : kind === 'limit' ? !!lostTo(name) : kind !== 'caller',
  );
}

export const openSites = perRevision((graph) => onlyOpen(graph, graph.unresolved()));

/** Those that the nodes of these ids hold. */
export function openSitesIn(graph: Graph, ids: Iterable<string>): Unresolved[] {
  const sites = sitesByHolder(graph);
  return onlyOpen(graph, concatenated(Array.from(ids, (id) => sites.at(id))));
}
