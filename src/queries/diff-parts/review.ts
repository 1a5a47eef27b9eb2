// A diff as rows to go through, what matters first. Each change is one row, and each row has a place in the source.
import type { Graph } from '../../graph/graph';
import { ownName } from '../../graph/structure';
import { append, groupBy } from '../../model/collections';
import type { GraphNode, Problem, Source } from '../../model/graph';
import { compareText } from '../../model/order';
import { counted, type NodeRef, type Step } from '../results';
import { holderOf, isContainment } from './likeness';
import type { GraphDiff, Move } from './types';
import { splitRetyped } from './wording';

export interface ReviewRow {
  /** Unique among its siblings, and the same after a save. */
  key: string;
  label: string;
  mark: 'section' | 'broken' | 'changed' | 'added' | 'removed' | 'moved' | 'cycle' | 'package' | 'evidence';
  note?: string;
  /** `isOld`: in the text that is compared with. */
  place?: Source & { isOld: boolean };
  children: ReviewRow[];
}

interface Side {
  graph: Graph;
  isOld: boolean;
}

/** An address that nothing declares lies where it is asked for. */
function placeOf({ graph, isOld }: Side, { id, file, line = 1 }: NodeRef): ReviewRow['place'] {
  const source = file === undefined ? graph.incoming(id)[0]?.source : { file, line };
  return source && { file: source.file, line: source.line, isOld };
}

function nodeRow(side: Side, node: NodeRef, mark: ReviewRow['mark'], children: ReviewRow[] = []): ReviewRow {
  const note = node.file === undefined ? `${node.type}, not declared` : node.type;
  return { key: `${mark} ${node.id}`, label: node.name, mark, note, place: placeOf(side, node), children };
}

function stepRow({ graph, isOld }: Side, step: Step, mark: ReviewRow['mark']): ReviewRow {
  const { from, kind, to, source, confidence } = step;
  const words = [
    ...(mark === 'evidence' ? [graph.node(from)!.name] : []),
    kind.replace('_', ' '),
    graph.node(to)?.name,
  ];
  return {
    key: [mark, from, kind, to].join(' '),
    label: words.join(' '),
    mark,
    note: confidence === undefined ? undefined : `confidence ${confidence}`,
    place: { file: source.file, line: source.line, isOld },
    children: [],
  };
}

function alertSections(diff: GraphDiff, old: Side, now: Side): Record<string, ReviewRow[]> {
  const evidence = (steps: Step[]): ReviewRow[] => steps.map((step) => stepRow(now, step, 'evidence'));
  const lead = (label: string, mark: ReviewRow['mark'], note: string, steps: Step[]): ReviewRow => {
    const children = evidence(steps);
    return { key: label, label, mark, note, place: children[0]!.place, children };
  };
  const endpoints = (change: 'removed' | 'changed'): ReviewRow[] =>
    diff.endpoints
      .filter((endpoint) => endpoint.change === change)
      .map(({ calls, reasons, ...node }) => ({
        ...nodeRow(now.graph.node(node.id)?.declared ? now : old, node, change === 'removed' ? 'broken' : 'changed'),
        note: [counted(calls.length, 'call'), ...reasons].join(' · '),
        children: evidence(calls).map((row, i) => ({ ...row, label: now.graph.node(calls[i]!.from)!.name })),
      }));
  return {
    'Endpoints removed but still called': endpoints('removed'),
    'Endpoints changed and still called': [
      ...endpoints('changed'),
      ...diff.commonChanges.map(({ reason, endpoints }): ReviewRow => {
        const children = endpoints.map((node) => nodeRow(now, node, 'evidence'));
        return {
          key: reason,
          label: counted(children.length, 'endpoint'),
          mark: 'changed',
          note: reason,
          place: children[0]!.place,
          children,
        };
      }),
    ],
    'New import cycles': diff.cycles.map(({ loop }) => {
      const names = [...loop, loop[0]!].map(({ from }) => now.graph.node(from)!.name);
      return lead(names.join(' → '), 'cycle', counted(loop.length, 'file'), loop);
    }),
    'New dependencies between packages': diff.packageDependencies.map(({ from, to, imports }) =>
      lead(`${from} → ${to}`, 'package', counted(imports.length, 'import'), imports),
    ),
  };
}

function moveRow(old: Side, now: Side, move: Move): ReviewRow {
  const { before, how, carried } = move;
  const origin = { ...nodeRow(old, before, 'evidence'), label: `was ${before.name}`, note: undefined };
  return {
    ...nodeRow(now, move, 'moved', [origin]),
    label: before.name === move.name ? move.name : `${before.name} → ${move.name}`,
    note: [
      how === 'renamed' ? how : `${how} from ${before.file}`,
      ...(carried > 0 ? [`with ${carried} inside`] : []),
    ].join(', '),
  };
}

/** What came or went as a whole is one row with its parts inside; the rest is put under the node that it changed. */
function nodeSections(diff: GraphDiff, old: Side, now: Side): Record<string, ReviewRow[]> {
  const moved = groupBy(diff.moves, ({ before }) => before.id);
  const survivorOf = (id: string): GraphNode | undefined => {
    const holder = old.graph.incoming(id).find(isContainment)?.from;
    const to = moved.get(id)?.[0]!.id;
    if (to !== undefined || now.graph.node(id) || !holder) return now.graph.node(to ?? id);
    return now.graph.node(survivorOf(holder)?.id + id.slice(holder.length));
  };
  const nodes = splitRetyped(diff.nodes);
  const changes = new Map<GraphNode, ReviewRow[]>();
  for (const { id, was } of nodes.retyped) {
    const row = nodeRow(old, old.graph.node(id)!, 'removed');
    changes.set(now.graph.node(id)!, [{ ...row, label: `its type was ${was}`, note: undefined }]);
  }
  const rowsOf = (side: Side, mark: 'added' | 'removed'): ReviewRow[] => {
    const rows = new Map(nodes[mark].map((node) => [node.id, nodeRow(side, node, mark)]));
    const attach = (id: string | undefined, row: ReviewRow, isPart: boolean): boolean => {
      const survivor = id && isPart && (side.isOld ? survivorOf(id) : now.graph.node(id));
      if (id && rows.has(id)) rows.get(id)!.children.push(row);
      else if (survivor) append(changes, survivor, row);
      else return false;
      return true;
    };
    const loose = [...rows].filter(([id, row]) => {
      const node = side.graph.node(id)!;
      return !attach(holderOf(side.graph, node), row, node.name !== ownName(node));
    });
    for (const step of diff.edges[mark]) if (!isContainment(step)) attach(step.from, stepRow(side, step, mark), true);
    return loose.map(([, row]) => row);
  };
  const [removed, added] = [rowsOf(old, 'removed'), rowsOf(now, 'added')];
  const changed = [...changes]
    .sort(([a], [b]) => compareText(a.id, b.id))
    .map(([node, rows]) => {
      const gained = rows.filter(({ mark }) => mark === 'added').length;
      const tally = [gained > 0 && `+${gained}`, rows.length > gained && `−${rows.length - gained}`].filter(Boolean);
      return { ...nodeRow(now, node, 'changed', rows), note: `${node.type} · ${tally.join(' ')}` };
    });
  return { Removed: removed, Added: added, Changed: changed };
}

/** `unread` are the files that could not be read in the older graph. */
export function reviewOf(diff: GraphDiff, before: Graph, after: Graph, unread: Problem[] = []): ReviewRow[] {
  const [old, now] = [
    { graph: before, isOld: true },
    { graph: after, isOld: false },
  ] as const;
  const sections: Record<string, ReviewRow[]> = {
    ...alertSections(diff, old, now),
    'Moved and renamed': diff.moves.map((move) => moveRow(old, now, move)),
    ...nodeSections(diff, old, now),
    'Unread in the older graph': unread.map(({ file, line = 1, message }) => {
      return {
        key: file,
        label: file,
        mark: 'evidence',
        note: message,
        place: { file, line, isOld: true },
        children: [],
      };
    }),
  };
  return Object.entries(sections).flatMap(([label, children]): ReviewRow[] =>
    children.length > 0 ? [{ key: label, label, mark: 'section', note: String(children.length), children }] : [],
  );
}
