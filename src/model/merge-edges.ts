import type { EdgeSite, GraphEdge } from './graph';
import { groupBy, NONE, unique } from './collections';
import { compareSources, compareText } from './order';

function compareSites(a: EdgeSite, b: EdgeSite): number {
  return compareSources(a, b) || compareText(a.method ?? '', b.method ?? '') || compareText(a.path ?? '', b.path ?? '');
}

function compareStrength(a: GraphEdge, b: GraphEdge): number {
  return (
    (b.confidence ?? 1) - (a.confidence ?? 1) ||
    compareSites(a.source, b.source) ||
    compareText(a.reason ?? '', b.reason ?? '')
  );
}

function mergeTwins(twins: GraphEdge[]): GraphEdge {
  const { from, to, kind, source, confidence, reason } = twins.reduce((a, b) => (compareStrength(b, a) < 0 ? b : a));
  const merged: GraphEdge = { from, to, kind, source };
  if (confidence !== undefined) Object.assign(merged, { confidence, reason });
  if (twins.every((edge) => edge.typeOnly)) merged.typeOnly = true;
  const all: EdgeSite[] = [];
  for (const edge of twins) {
    all.push(edge.source);
    for (const site of edge.sites ?? NONE) all.push(site);
  }
  const sites = all
    .sort(compareSites)
    .filter((site, i) => compareSites(site, source) !== 0 && (i === 0 || compareSites(site, all[i - 1]!) !== 0));
  if (sites.length > 0) merged.sites = sites;
  if (twins.every((edge) => edge.apps)) merged.apps = unique(twins.flatMap((edge) => edge.apps!)).sort();
  return merged;
}

/** Unique on (from, kind, to): the highest confidence wins, then the earliest site; the rest become `sites`. */
export function mergeEdges(edges: readonly GraphEdge[]): GraphEdge[] {
  const merged: GraphEdge[] = [];
  for (const outgoing of groupBy(edges, ({ from }) => from).values()) {
    for (const parallel of groupBy(outgoing, ({ to }) => to).values()) {
      if (parallel.length === 1) merged.push(parallel[0]!);
      else
        for (const twins of groupBy(parallel, ({ kind }) => kind).values())
          merged.push(twins.length === 1 ? twins[0]! : mergeTwins(twins));
    }
  }
  return merged;
}
