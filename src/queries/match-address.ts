// Finds the screen or the endpoint that a URL, as a person would write it, leads to.
import type { Graph } from '../graph/graph';
import { isAddress } from '../graph/structure';
import type { GraphNode } from '../model/graph';
import { compareText } from '../model/order';

const ADDRESS = /^(?:route:|api:)?(?:([a-z]+)\s+)?(\/\S*)$/i;
const CATCH_ALL = /^(:.*\*|\[+\.\.\..*\]|\*.*)$/;
const PARAMETER = /^(:.+|\$?\{.*\}|\[.*\]|<.*>)$/;

interface Address {
  method: string | undefined;
  segments: string[];
}

function parseAddress(text: string): Address | undefined {
  const [, method, path] = ADDRESS.exec(text) ?? [];
  if (!path) return undefined;
  const segments = path
    .replace(/[?#][^/].*|[?#]$/, '')
    .split('/')
    .filter(Boolean)
    .map((segment) => (CATCH_ALL.test(segment) ? '*' : PARAMETER.test(segment) ? ':' : segment));
  return { method: method?.toUpperCase(), segments };
}

/** A letter for each segment, so that the closest fit sorts first: the same, a parameter, a catch-all. */
function fitOf(asked: string[], served: string[]): string | undefined {
  let fit = '';
  for (const [i, segment] of served.entries()) {
    if (segment === asked[i]) fit += 'a';
    else if (segment === '*') return `${fit}c`;
    else if (segment === ':' && i < asked.length && asked[i] !== '*') fit += 'b';
    else return undefined;
  }
  return asked.length === served.length ? fit : undefined;
}

/** All that fit equally well. Without a method a screen is meant, unless an endpoint fits better. */
export function matchAddress(graph: Graph, text: string): GraphNode[] {
  const asked = parseAddress(text);
  if (!asked) return [];
  const only = text.startsWith('route:') ? 'route' : asked.method || text.startsWith('api:') ? 'api' : undefined;
  const fits: { node: GraphNode; fit: string }[] = [];
  for (const node of graph.nodes()) {
    const served = isAddress(node) && (only ?? node.type) === node.type && parseAddress(node.id);
    if (!served || (asked.method && served.method !== asked.method && served.method !== 'ROUTE')) continue;
    const fit = fitOf(asked.segments, served.segments);
    if (fit !== undefined) fits.push({ node, fit: `${fit} ${served.method === asked.method ? 'a' : 'b'}` });
  }
  fits.sort((a, b) => compareText(a.fit, b.fit));
  return fits.filter(({ fit }) => fit === fits[0]!.fit).map(({ node }) => node);
}
