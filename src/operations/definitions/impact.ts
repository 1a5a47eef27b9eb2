// The `impact` operation and its Markdown.
import * as z from 'zod';
import { impact, type Impact } from '../../queries/impact';
import { impactLists, totals } from '../markdown/impact';
import { described, evidence, nameOf, type NameById } from '../markdown/text';
import { defineOperation } from '../operation';
import { requireTarget, TARGET_FORMS, targetText } from '../target';

const LONGEST_SHOWN_CHAIN = 15;

/** One chain in full, for the nearest of the things that a user would notice. */
function example({ affected }: Impact, nameIn: NameById): string[] {
  const node = affected.find(({ group }) => group === 'screens') ?? affected.find(({ group }) => group === 'endpoints');
  if (!node || node.depth === 1 || node.chain.length > LONGEST_SHOWN_CHAIN) return [];
  return [
    `How ${nameOf(node)} depends on it:`,
    node.chain.map((step, i) => `${i + 1}. ${evidence(step, nameIn)}`).join('\n'),
  ];
}

export const impactOperation = defineOperation({
  command: 'impact',
  tool: 'get_impact',
  isListed: true,
  description: 'What depends on a target, up to endpoints, screens and tests, with evidence. Ask before changing code.',
  input: z.object({ target: targetText.describe(TARGET_FORMS) }),
  positionals: ['target'],
  query: (context, { target }) => impact(context.graph, requireTarget(context, target)),
  report: (data, nameIn) => ({
    summary: [
      `# Impact of ${described(data.target)}`,
      totals(data),
      `Risk: **${data.risk.level}**: ${data.risk.reasons.join('; ')}.`,
      ...example(data, nameIn),
    ],
    lists: impactLists(data, nameIn),
  }),
});
