// The totals and the lists of an impact, of one target or of a whole change.
import type { AffectedNode, Impact, ImpactGroup } from '../../queries/impact';
import { counted } from '../../queries/results';
import { siteList } from './gaps';
import { list, type List } from './report';
import { at, doubtOf, nameOf, type NameById } from './text';

const GROUPS: { group: ImpactGroup; title: string; noun: string }[] = [
  { group: 'screens', title: 'Screens', noun: 'screen' },
  { group: 'endpoints', title: 'Endpoints', noun: 'endpoint' },
  { group: 'tests', title: 'Tests', noun: 'test' },
  { group: 'code', title: 'Other code', noun: 'other declaration' },
];

export function totals({ summary, unresolved, problems }: Omit<Impact, 'target'>, otherDoubts: string[] = []): string {
  const causes = [
    ...otherDoubts,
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

export function impactLists({ affected, unresolved }: Omit<Impact, 'target'>, nameIn: NameById): List[] {
  return [
    ...GROUPS.map(({ group, title }) =>
      list(
        title,
        affected.filter((node) => node.group === group),
        (node) => affectedLine(node, nameIn),
      ),
    ),
    siteList('Unresolved references that could hide more', unresolved),
  ];
}
