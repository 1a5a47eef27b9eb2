// A diff as a report: what may break first, then moves, then nodes, edges and degrees.
import type { DegreeChange, EndpointChange, GraphDiff, Move, PackageDependency, Tally } from '../../queries/diff';
import { isContainment } from '../../queries/diff-parts/likeness';
import { splitRetyped } from '../../queries/diff-parts/wording';
import type { ImportCycle } from '../../queries/findings/import-cycles';
import { counted, type NodeRef, type Step } from '../../queries/results';
import { list, type Report } from './report';
import { at, code, described, evidence, type NameById, nameOf, prose, some } from './text';

const EVIDENCE_PER_LINE = 3;
const LONGEST_SHOWN_LOOP = 6;
const NAMES_IN_SUMMARY = 10;

const placeOf = ({ source }: Step): string => code(`${source.file}:${source.line}`);

function totals(label: string, added: unknown[], removed: unknown[], tallies: Record<string, Tally>): string {
  const parts = Object.entries(tallies).map(([key, tally]) =>
    [key, tally.added > 0 && `+${tally.added}`, tally.removed > 0 && `-${tally.removed}`].filter(Boolean).join(' '),
  );
  return `${label}: ${added.length} added, ${removed.length} removed${parts.length > 0 ? ` (${parts.join(', ')})` : ''}.`;
}

function endpointLine({ reasons, calls, ...node }: EndpointChange): string {
  const why = reasons.length > 0 ? `: ${some(reasons, EVIDENCE_PER_LINE, prose)}` : '';
  const confidence = Math.max(...calls.map((call) => call.confidence ?? 1));
  const doubt = confidence < 1 ? ` (confidence ${confidence})` : '';
  return `${nameOf(node)}${node.change === 'removed' ? ' was' : ''}${at(node)}${why}. Called at ${some(calls, EVIDENCE_PER_LINE, placeOf)}${doubt}`;
}

function cycleLine({ loop }: ImportCycle): string {
  return `${placeOf(loop[0]!)} now imports ${code(loop[0]!.to)}${loop.length > 1 ? `, which leads back by ${some(loop.slice(1), LONGEST_SHOWN_LOOP, placeOf)}` : ''}`;
}

function dependencyLine({ from, to, imports }: PackageDependency): string {
  return `${code(from)} → ${code(to)}, at ${some(imports, EVIDENCE_PER_LINE, placeOf)}`;
}

function moveLine({ before, how, carried, ...node }: Move): string {
  const name = node.type === 'file' || before.name !== node.name ? ` ${nameOf(before)}` : '';
  const file = node.type === 'file' || before.file === node.file ? '' : `${name && ' in'} ${code(before.file!)}`;
  return `${described(node)}: ${how} from${name}${file}${carried > 0 ? `, with ${carried} inside` : ''}`;
}

function degreeLine({ before, after, ...node }: DegreeChange): string {
  const changed = (['in', 'out'] as const).filter((side) => before[side] !== after[side]);
  return `${described(node)}: ${changed.map((side) => `${side} ${before[side]} → ${after[side]}`).join(', ')}`;
}

/** A member that came or went with its owner is not listed, nor an edge that only says where a node lies. */
function sideLists(label: string, nodes: NodeRef[], edges: Step[], nameIn: NameById): Report['lists'] {
  const ids = new Set(nodes.map(({ id }) => id));
  const members = new Set(edges.flatMap(({ kind, from, to }) => (kind === 'has_member' && ids.has(from) ? to : [])));
  const rank = ({ from, kind }: Step): number => 2 * Number(ids.has(from)) + Number(kind === 'imports');
  const dependencies = edges.filter((edge) => !isContainment(edge)).sort((a, b) => rank(a) - rank(b));
  return [
    list(
      `${label} nodes${members.size > 0 ? ', without their members' : ''}`,
      nodes.filter(({ id }) => !members.has(id)),
      described,
    ),
    list(`${label} dependencies`, dependencies, (edge) => evidence(edge, nameIn)),
  ];
}

export function diffReport(diff: GraphDiff, nameIn: NameById): Report {
  const { endpoints, commonChanges, cycles, packageDependencies, moves, nodes, edges, degrees } = diff;
  const broken = endpoints.filter(({ change }) => change === 'removed');
  const changed = endpoints.filter(({ change }) => change === 'changed');
  const changedCount = new Set([...changed, ...commonChanges.flatMap((common) => common.endpoints)].map(({ id }) => id))
    .size;
  const { added, removed, retyped } = splitRetyped(nodes);
  const alerts = [
    broken.length > 0 &&
      `**${counted(broken.length, 'endpoint')} removed but still called** (${some(broken, NAMES_IN_SUMMARY, nameOf)})`,
    changedCount > 0 && `${counted(changedCount, 'endpoint')} changed and still called`,
    cycles.length > 0 && counted(cycles.length, 'new import cycle'),
    packageDependencies.length > 0 &&
      `${counted(packageDependencies.length, 'new dependency', 'new dependencies')} between packages`,
  ].filter(Boolean);
  const isSame = [alerts, moves, nodes.added, nodes.removed, edges.added, edges.removed].every(
    ({ length }) => length === 0,
  );
  const known = new Map(nodes.removed.map((node) => [node.id, nameOf(node)]));
  const [removedNodes, removedEdges] = sideLists(
    'Removed',
    removed,
    edges.removed,
    (id) => known.get(id) ?? nameIn(id),
  );
  const [addedNodes, addedEdges] = sideLists('Added', added, edges.added, nameIn);
  return {
    summary: isSame
      ? ['The structure is the same: no node or edge was added, removed or moved.']
      : [
          `${alerts.join('; ') || 'No called endpoint changed in structure, and there is no new import cycle or dependency between packages'}.`,
          totals('Nodes', nodes.added, nodes.removed, nodes.byType) +
            (moves.length > 0 ? ` ${moves.length} moved or renamed.` : ''),
          totals('Edges', edges.added, edges.removed, edges.byKind),
        ],
    lists: [
      list('Endpoints removed but still called', broken, endpointLine),
      list('Endpoints changed and still called', changed, endpointLine),
      list(
        'Changes that many called endpoints share',
        commonChanges,
        ({ reason, endpoints }) => `${prose(reason)}: ${some(endpoints, EVIDENCE_PER_LINE, nameOf)}`,
      ),
      list('New import cycles', cycles, cycleLine),
      list('New dependencies between packages', packageDependencies, dependencyLine),
      list('Moved and renamed', moves, moveLine),
      removedNodes!,
      addedNodes!,
      list('Type changed', retyped, (node) => `${described(node)}, was ${node.was}`),
      removedEdges!,
      addedEdges!,
      list('Degree changes', degrees, degreeLine),
    ],
  };
}
