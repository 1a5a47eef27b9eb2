import type { EdgeSite, GraphEdge } from './graph';
import { unique } from './collections';
import { compareEdges, compareSources, compareText } from './order';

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
  const { from, to, kind, source, confidence, reason } = twins.sort(compareStrength)[0]!;
  const merged: GraphEdge = { from, to, kind, source };
  if (confidence !== undefined) Object.assign(merged, { confidence, reason });
  if (twins.every((edge) => edge.typeOnly)) merged.typeOnly = true;
  const sites = twins
    .flatMap((edge) => [edge.source, ...(edge.sites ?? [])])
    .sort(compareSites)
    .filter((site, i, all) => compareSites(site, source) !== 0 && (i === 0 || compareSites(site, all[i - 1]!) !== 0));
  if (sites.length > 0) merged.sites = sites;
  if (twins.every((edge) => edge.apps)) merged.apps = unique(twins.flatMap((edge) => edge.apps!)).sort();
  return merged;
}

/** Sorted, and unique on (from, kind, to): the highest confidence wins, then the earliest site; the rest become `sites`. */
export function mergeEdges(edges: readonly GraphEdge[]): GraphEdge[] {
  const sorted = edges.toSorted(compareEdges);
  const merged: GraphEdge[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && compareEdges(sorted[start]!, sorted[end]!) === 0) end++;
    merged.push(end - start === 1 ? sorted[start]! : mergeTwins(sorted.slice(start, end)));
  }
  return merged;
}
