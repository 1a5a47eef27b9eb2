// The `trace` operation and its Markdown: numbered steps, and the same steps as a diagram.
import * as z from 'zod';
import { counted, type NodeRef } from '../../queries/results';
import { trace, type Trace, type TraceStep } from '../../queries/trace';
import { siteList } from '../markdown/gaps';
import type { List } from '../markdown/report';
import { at, doubtOf, mermaidLabel, nameOf, some } from '../markdown/text';
import { defineOperation } from '../operation';
import { requireTarget, TARGET_FORMS, targetText } from '../target';

const NAMED_IN_SUMMARY = 12;

function verbOf({ from, edge }: TraceStep): string {
  if (edge.from === from.id) return edge.kind === 'has_member' ? 'holds' : edge.kind;
  return edge.kind === 'overrides' ? 'is overridden by' : 'is defined in';
}

function stepList(steps: TraceStep[]): List {
  return {
    title: 'Steps',
    length: steps.length,
    line(index) {
      const step = steps[index]!;
      return `${index + 1}. ${nameOf(step.from)} ${verbOf(step)} ${nameOf(step.to)}${at(step.edge.source)}${doubtOf(step.edge)}`;
    },
  };
}

function diagram(steps: TraceStep[]): List {
  const keys = new Map<string, string>();
  const box = ({ id, name, type }: NodeRef): string => {
    if (keys.has(id)) return keys.get(id)!;
    keys.set(id, `n${keys.size}`);
    return keys.get(id) + (type === 'entity' ? `[(${mermaidLabel(name)})]` : `[${mermaidLabel(name)}]`);
  };
  return {
    title: 'Diagram',
    length: steps.length,
    frame: ['```mermaid\nflowchart TD', '```'],
    line(index) {
      const { from, to, edge } = steps[index]!;
      return `  ${box(from)} ${(edge.confidence ?? 1) < 1 ? '-.->' : '-->'}|${index + 1}| ${box(to)}`;
    },
  };
}

function outcome({ from, to, reversed, steps, endpoints, tables, unresolved }: Trace): string[] {
  const doubt = unresolved.length > 0 ? [`${counted(unresolved.length, 'unresolved reference')} could hide more.`] : [];
  if (to && steps.length === 0) return ['No chain of dependencies was found between them, either way.', ...doubt];
  if (to && reversed) return [`No chain was found that way, but ${nameOf(to)} depends on ${nameOf(from)}.`, ...doubt];
  if (to) return [`A shortest chain has ${counted(steps.length, 'step')}.`];
  if (steps.length === 0) return ['No endpoint or table was found below it. Give a second node to trace to.', ...doubt];
  const reaches = (nodes: NodeRef[], noun: string): string[] =>
    nodes.length === 0 ? [] : [`Reaches ${counted(nodes.length, noun)}: ${some(nodes, NAMED_IN_SUMMARY, nameOf)}.`];
  return [...reaches(endpoints, 'endpoint'), ...reaches(tables, 'table'), ...doubt];
}

export const traceOperation = defineOperation({
  command: 'trace',
  tool: 'trace_flow',
  isListed: true,
  description: 'Follow a screen or any node down to its endpoints and tables, or to another node: steps and a diagram.',
  input: z.object({
    from: targetText.describe(TARGET_FORMS),
    to: targetText.optional().describe('Where to end, in the same forms'),
  }),
  positionals: ['from', 'to'],
  query: (context, { from, to }) =>
    trace(context.graph, requireTarget(context, from), to === undefined ? undefined : requireTarget(context, to)),
  report: (data) => ({
    summary: [`# Trace from ${nameOf(data.from)}${data.to ? ` to ${nameOf(data.to)}` : ''}`, ...outcome(data)],
    lists: [stepList(data.steps), diagram(data.steps), siteList('Unresolved references on the way', data.unresolved)],
  }),
});
