// The text of one item of graph.json, with its keys in a fixed order, so that equal graphs give equal bytes.
// Each character of it stands for one byte of UTF-8, since Node encodes Latin-1 many times faster.
import { rememberingLast } from '../model/remembering-last';
import type { EdgeSite, GraphEdge, GraphNode, Problem, Unresolved } from '../model/graph';

/** Anything but ASCII that JSON leaves as it is. */
const SPECIAL = /[^ !#-[\]-~]/;

/** As `JSON.stringify`, which takes several times as long over a plain text. */
export function json(value: unknown): string {
  if (typeof value === 'string' && !SPECIAL.test(value)) return `"${value}"`;
  if (Number.isFinite(value) || typeof value === 'boolean') return `${value}`;
  const text = JSON.stringify(value);
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1');
}

const path = rememberingLast(json);
/** A joined text is one piece, which is quicker to copy than a sum of several. */
const opening = rememberingLast((from) => ['{"from":', json(from), ','].join(''));
const siteOpening = rememberingLast((file) => ['{"file":', path(file), ',"line":'].join(''));

function field(before: string, value: unknown): string {
  return value === undefined ? '' : before + json(value);
}

export function nodeLine(node: GraphNode): string {
  return (
    `{"id":${json(node.id)},"type":${json(node.type)},"name":${json(node.name)}` +
    (node.file === undefined ? '' : `,"file":${path(node.file)}`) +
    field(',"role":', node.role) +
    field(',"framework":', node.framework) +
    field(',"isDefaultExport":', node.isDefaultExport) +
    field(',"isTest":', node.isTest) +
    field(',"shape":', node.shape) +
    field(',"loc":', node.loc) +
    field(',"declared":', node.declared) +
    field(',"line":', node.line) +
    field(',"endLine":', node.endLine) +
    field(',"contracts":', node.contracts) +
    '}'
  );
}

function siteText({ file, line, method, path: asked }: EdgeSite): string {
  return `${siteOpening(file)}${line}${field(',"method":', method)}${field(',"path":', asked)}}`;
}

export function edgeLine(edge: GraphEdge): string {
  return (
    `${opening(edge.from)}"to":${json(edge.to)},"kind":${json(edge.kind)}` +
    // Another writer may leave it out.
    (edge.source ? `,"source":${siteText(edge.source)}` : '') +
    field(',"confidence":', edge.confidence) +
    field(',"reason":', edge.reason) +
    field(',"typeOnly":', edge.typeOnly) +
    (edge.sites ? `,"sites":[${edge.sites.map(siteText).join()}]` : '') +
    field(',"apps":', edge.apps) +
    field(',"via":', edge.via) +
    '}'
  );
}

export function unresolvedLine({ from, kind, name, file, line, server }: Unresolved): string {
  const site = `"file":${path(file)},"line":${line}`;
  return `${opening(from)}"kind":${json(kind)},"name":${json(name)},${site}${field(',"server":', server)}}`;
}

export function problemLine({ file, line, message, hidesNothing }: Problem): string {
  return json({ file, line, message, hidesNothing });
}

/** Fails to compile when the model gains a field: write it above, and pack it in packed-parts.ts. */
export type AllFieldsAreWritten = None<
  | Exclude<keyof GraphNode, NodeField>
  | Exclude<keyof GraphEdge, EdgeField>
  | Exclude<keyof EdgeSite, 'file' | 'line' | 'method' | 'path'>
  | Exclude<keyof Unresolved, 'from' | 'kind' | 'name' | 'file' | 'line' | 'server'>
  | Exclude<keyof Problem, 'file' | 'line' | 'message' | 'hidesNothing'>
>;
type None<Fields extends never> = Fields;
// prettier-ignore
type NodeField = 'id' | 'type' | 'name' | 'file' | 'role' | 'framework' | 'isDefaultExport' | 'isTest' | 'shape' | 'loc' | 'declared' | 'line' | 'endLine' | 'contracts';
type EdgeField = 'from' | 'to' | 'kind' | 'source' | 'confidence' | 'reason' | 'typeOnly' | 'sites' | 'apps' | 'via';
