// The `impact` operation and its Markdown.
import { z } from 'zod';
import { impact, type AffectedNode, type Impact, type ImpactGroup } from '../../queries/impact';
import { counted } from '../../queries/results';
import { siteList } from '../markdown/gaps';
import { list } from '../markdown/report';
import { at, described, doubtOf, evidence, nameOf, type NameById } from '../markdown/text';
import { defineOperation } from '../operation';
import { requireTarget, TARGET_FORMS, targetText } from '../target';

const GROUPS: { group: ImpactGroup; title: string; noun: string }[] = [
  { group: 'screens', title: 'Screens', noun: 'screen' },
  { group: 'endpoints', title: 'Endpoints', noun: 'endpoint' },
  { group: 'tests', title: 'Tests', noun: 'test' },
  { group: 'code', title: 'Other code', noun: 'other declaration' },
];
const LONGEST_SHOWN_CHAIN = 15;

function totals({ summary, unresolved, problems }: Impact): string {
  const causes = [
    unresolved.length > 0 && counted(unresolved.length, 'unresolved reference'),
    problems.length > 0 && counted(problems.length, 'problem in reading files', 'problems in reading files'),
  ];
  const hidden = causes.filter(Boolean).join(' and ');
  if (summary.total === 0) {
    return summary.atLeast
      ? `**No dependent was found, but there may be some**: ${hidden} could hide them.`
      : '**0 affected**: nothing in the project depends on it.';
  }
  // A zero that is not known is left unsaid.
  const groups = GROUPS.filter(({ group }) => !summary.atLeast || summary[group] > 0);
  const parts = groups.map(({ group, noun }) => counted(summary[group], noun)).join(', ');
  const lead = `**${summary.atLeast ? 'At least ' : ''}${summary.total} affected**, ${summary.direct} directly: ${parts}.`;
  return summary.atLeast ? `${lead} ${hidden} could hide more.` : lead;
}

/** A node with the first step of its chain. The node at that step's other end has the next, in a line of its own. */
function affectedLine(node: AffectedNode, nameIn: NameById): string {
  const [step, next] = [node.chain[0]!, node.chain[1]];
  const how = step.from === node.id ? `${step.kind} ${nameIn(step.to)}` : 'is defined';
  let onward = '';
  if (next?.kind === 'has_member') onward = `, which holds ${nameIn(next.to)},`;
  if (next?.kind === 'overrides' && next.to === step.to) onward = `, overridden by ${nameIn(next.from)},`;
  const doubt = doubtOf({ confidence: node.confidence, reason: step.reason });
  const who = node.type === 'file' ? 'the top level' : nameOf(node);
  return `${who} ${how}${onward}${at(step.source)}, depth ${node.depth}${doubt}`;
}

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
    lists: [
      ...GROUPS.map(({ group, title }) =>
        list(
          title,
          data.affected.filter((node) => node.group === group),
          (node) => affectedLine(node, nameIn),
        ),
      ),
      siteList('Unresolved references that could hide more', data.unresolved),
    ],
  }),
});
