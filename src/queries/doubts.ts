// Which unresolved references could hide further dependents of a change.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import { ownName } from '../graph/structure';
import { groupBy } from '../model/collections';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { compareSources, compareText } from '../model/order';

/** What an import of this path would end in: `a/b.ts`, `a/b/index.ts` and `./b.js` all give `b`. */
function baseName(path: string): string {
  const module = path.replace(/\.(d\.)?[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
  return module.slice(module.lastIndexOf('/') + 1);
}

const unresolvedOf = perRevision((graph) => {
  const byKind = groupBy(graph.unresolved(), (site) => site.kind);
  return {
    calls: groupBy(byKind.get('call') ?? [], (site) => site.name),
    imports: groupBy(byKind.get('import') ?? [], (site) => baseName(site.name)),
    requests: byKind.get('request') ?? [],
  };
});

export const sortedProblems = perRevision((graph): Problem[] =>
  graph
    .problems()
    .sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message)),
);

/** Lazy, since a lens only asks whether there is one. A site may come in any order, but comes once. */
export function* doubtfulSites(
  graph: Graph,
  targets: readonly GraphNode[],
  affected: Iterable<GraphNode>,
): Generator<Unresolved> {
  const { calls, imports, requests } = unresolvedOf(graph);
  const given = new Set<Unresolved[]>();
  const files = new Set<string>();
  for (const nodes of [targets, affected]) {
    for (const node of nodes) {
      let sites: Unresolved[] | undefined;
      if (node.type === 'api') sites = requests;
      else if (nodes === targets || node.type === 'method' || node.type === 'property')
        sites = calls.get(ownName(node));
      if (sites && !given.has(sites)) {
        given.add(sites);
        yield* sites;
      }
      if (node.file) files.add(node.file);
    }
  }
  if (imports.size > 0) for (const name of new Set([...files].map(baseName))) yield* imports.get(name) ?? [];
}

/** Without the calls of a name that nothing in the project bears: those cannot end in the project. */
export const openSites = perRevision((graph): Unresolved[] => {
  const names = new Set(Array.from(graph.nodes(), ownName));
  return graph.unresolved().filter((site) => site.kind !== 'call' || names.has(site.name));
});

export function compareSites(a: Unresolved, b: Unresolved): number {
  return compareSources(a, b) || compareText(a.name, b.name) || compareText(a.from, b.from);
}
