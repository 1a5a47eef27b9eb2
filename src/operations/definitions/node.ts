// The `node` operation and its Markdown.
import * as z from 'zod';
import type { Unresolved } from '../../model/graph';
import { nodeDetails } from '../../queries/node';
import { contractsText, counted, type Step } from '../../queries/results';
import { siteList } from '../markdown/gaps';
import { list } from '../markdown/report';
import { at, code, described, evidence, nameOf } from '../markdown/text';
import { defineOperation } from '../operation';
import { requireTarget, TARGET_FORMS, targetText } from '../target';

function total(steps: Step[], doubts: Unresolved[], way: string): string {
  return `${doubts.length > 0 ? 'at least ' : ''}${counted(steps.length, 'edge')} ${way}`;
}

export const nodeOperation = defineOperation({
  command: 'node',
  tool: 'get_node',
  isListed: false,
  description: "One symbol's outline, callers and callees, and its file's imports and importers.",
  input: z.object({ target: targetText.describe(TARGET_FORMS) }),
  positionals: ['target'],
  query: (context, { target }) => nodeDetails(context.graph, requireTarget(context, target)),
  report(data, nameIn) {
    const { node, owner, callers, callees, unresolvedCallers, unresolvedCallees } = data;
    const facts = [
      `Id ${code(node.id)}`,
      node.endLine !== undefined && `lines ${node.line} to ${node.endLine}`,
      owner && `a member of ${nameOf(owner)}`,
      node.contracts && contractsText(node.contracts),
      total(callers, unresolvedCallers, 'in'),
      total(callees, unresolvedCallees, 'out'),
    ];
    const ofFile = node.type === 'file' ? '' : ' of its file';
    return {
      summary: [`# ${described(node)}`, `${facts.filter(Boolean).join(', ')}.`],
      lists: [
        list(
          'Outline',
          data.outline,
          (inner) =>
            `${nameOf(inner)} (${inner.type}), lines ${inner.line} to ${inner.endLine}` +
            (inner.contracts ? `, ${contractsText(inner.contracts)}` : ''),
        ),
        list('Callers and other users', callers, (step) => evidence(step, nameIn)),
        list('Callees and other dependencies', callees, (step) => evidence(step, nameIn)),
        list(`Imports${ofFile}`, data.imports, ({ to, source }) => `${nameIn(to)}, line ${source.line}`),
        list(`Importers${ofFile}`, data.importers, ({ source }) => at(source).replace(' at ', '')),
        siteList('Unresolved references that could be callers', unresolvedCallers),
        siteList('Unresolved references in it', unresolvedCallees),
      ],
    };
  },
});
