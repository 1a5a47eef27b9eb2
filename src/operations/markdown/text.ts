// Text from a project's source stays text: in Markdown, in Mermaid and on a terminal.
import { quotedForMermaid } from '../../export/mermaid-label';
import type { NodeType, Source } from '../../model/graph';
import type { NodeRef, Step } from '../../queries/results';

/** Controls, line and paragraph separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line, with each control character spelled out as JSON would. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `printable`, for a text whose line breaks are our own. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

export function code(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 || text === '' ? ' ' : '';
  return fence + padding + printable(text) + padding + fence;
}

/** For a sentence that may quote source. */
export function prose(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>&~|$]|:(?=\/\/)/g, '\\$&');
}

export function mermaidLabel(text: string): string {
  return quotedForMermaid(printable(text));
}

export function at({ file, line }: Partial<Source>): string {
  return file === undefined ? '' : ` at ${code(line === undefined ? file : `${file}:${line}`)}`;
}

/** A file goes by its path, since many share a name. */
export function nameOf(node: NodeRef): string {
  return code(node.type === 'file' ? node.id : node.name);
}

/** Names the end of an edge. A node that is no longer in the graph goes by its id. */
export type NameById = (id: string) => string;

export function described(node: NodeRef): string {
  return `${nameOf(node)} (${node.type})${node.type === 'file' ? '' : at(node)}`;
}

export function doubtOf({ confidence, reason }: Pick<Step, 'confidence' | 'reason'>): string {
  return (confidence ?? 1) === 1 ? '' : ` (confidence ${confidence}${reason ? `: ${prose(reason)}` : ''})`;
}

export function evidence(step: Step, nameIn: NameById): string {
  return `${nameIn(step.from)} ${step.kind} ${nameIn(step.to)}${at(step.source)}${doubtOf(step)}`;
}

/** The first few, and the true number of the rest. */
export function some<Item>(items: readonly Item[], limit: number, render: (item: Item) => string): string {
  const rest = items.length - limit;
  return items.slice(0, limit).map(render).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function tallies(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([key, count]) => `${key} ${count}`)
    .join(', ');
}

export function nodeCounts(byType: Partial<Record<NodeType, number>>): string {
  return byType.file ? `Nodes: ${tallies(byType)}.` : 'No source file was found in this folder.';
}
