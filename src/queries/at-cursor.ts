// What the text under a cursor stands for in the graph: the URL of a call, or a name that its line refers to.
import type { Graph } from '../graph/graph';
import { ownName } from '../graph/structure';
import { unique } from '../model/collections';
import type { GraphNode, Source } from '../model/graph';
import { compareEdges } from '../model/order';
import { isDependency } from './dependency-rules';
import { callSitesByFile, handlersOf } from './endpoints';
import { declarationsAt } from './resolve-target';
import type { NodeRef } from './results';
import { MOST_LINES, urlSpans, type Span } from './url-spans';

export interface Cursor extends Source {
  /** From 0, in UTF-16 code units. */
  column: number;
}

export interface CalledEndpoint {
  id: string;
  name: string;
  confidence: number;
  reason?: string;
  /** Empty where the project does not serve it. */
  handlers: NodeRef[];
}

export interface UrlAtCursor {
  /** In columns of the cursor's line. */
  span: Span;
  /** The cursor is on a variable that holds the URL. */
  isName: boolean;
  /** The likeliest first. */
  endpoints: CalledEndpoint[];
}

function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n|\r|\n/g), (end) => end.index + end[0].length)];
}

/** `text` is the file as it was indexed. */
export function urlAt(graph: Graph, text: string, { file, line, column }: Cursor): UrlAtCursor | undefined {
  const starts = lineStarts(text);
  const lineStart = starts[line - 1] ?? text.length;
  const isUnderCursor = ({ start, end }: Span): boolean => start <= lineStart + column && lineStart + column < end;
  const hits = (callSitesByFile(graph).get(file) ?? [])
    .filter(({ site }) => site.line >= line - MOST_LINES && site.line <= starts.length)
    .flatMap(({ edge, site }) =>
      urlSpans(text, starts[site.line - 1]!, site)
        .filter(({ parts }) => parts.some(isUnderCursor))
        .map((span) => ({ edge, span })),
    )
    .sort((a, b) => (b.edge.confidence ?? 1) - (a.edge.confidence ?? 1) || compareEdges(a.edge, b.edge));
  if (!hits[0]) return undefined;
  const { start, end, isName = false } = hits[0].span;
  const calls = hits.map(({ edge }) => edge).filter((edge, i, all) => all.findIndex(({ to }) => to === edge.to) === i);
  return {
    span: { start: Math.max(0, start - lineStart), end: end - lineStart },
    isName,
    endpoints: calls.map((call) => ({
      id: call.to,
      name: graph.node(call.to)!.name,
      confidence: call.confidence ?? 1,
      reason: call.reason,
      handlers: handlersOf(graph, call),
    })),
  };
}

function wordAt(text: string, { line, column }: Cursor): string | undefined {
  const words = text.split(/\r\n|\r|\n/)[line - 1]?.matchAll(/[$\p{ID_Continue}]+/gu) ?? [];
  return [...words].find((word) => word.index <= column && column <= word.index + word[0].length)?.[0];
}

/** The endpoint of a URL, else what the name under the cursor refers to, else the declaration around the cursor. */
export function targetsAt(graph: Graph, text: string, cursor: Cursor): GraphNode[] {
  const file = graph.node(cursor.file);
  if (!file) return [];
  const url = urlAt(graph, text, cursor);
  if (url && !url.isName) return url.endpoints.map(({ id }) => graph.node(id)!);
  const around = declarationsAt(graph, file, cursor.line);
  const word = wordAt(text, cursor);
  const isHere = (site: Source): boolean => site.file === cursor.file && site.line === cursor.line;
  const referred = around
    .flatMap(({ id }) => graph.outgoing(id))
    .filter((edge) => isDependency(edge) && [edge.source, ...(edge.sites ?? [])].some(isHere))
    .map(({ to }) => graph.node(to)!);
  // A name that the line both declares and calls, as a delegating method does, is offered as either.
  const declared = around.filter((node) => node.line === cursor.line);
  const named = unique([...declared, ...referred]).filter((node) => ownName(node) === word);
  return named.length > 0 ? named : around;
}
