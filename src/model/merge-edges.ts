import type { EdgeKind, EdgeSite, GraphEdge } from './graph';
import { append, mapAt, NONE, unique } from './collections';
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
  const twinsOf = new Map<number, GraphEdge[]>();
  const places = new Map<EdgeKind, Map<string, Map<string, number>>>();
  for (const edge of edges) {
    const byTarget = mapAt(mapAt(places, edge.kind), edge.from);
    const place = byTarget.get(edge.to);
    if (place === undefined) byTarget.set(edge.to, merged.push(edge) - 1);
    else append(twinsOf, place, edge);
  }
  for (const [place, twins] of twinsOf) merged[place] = mergeTwins([merged[place]!, ...twins]);
  return merged;
}
