// The `diff` operation and its Markdown.
import { z } from 'zod';
import { UserError } from '../../model/errors';
import { diffGraphs, type DegreeChange, type GraphDiff, type Tally } from '../../queries/diff';
import type { NodeRef, Step } from '../../queries/results';
import { list } from '../markdown/report';
import { code, described, evidence } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

export interface SnapshotDiff extends GraphDiff {
  snapshot: string;
  /** The names of all snapshots, newest first. */
  snapshots: string[];
}

async function diffAgainst(
  { engine, mayReadAnywhere }: EngineContext,
  input: { snapshot?: string },
): Promise<SnapshotDiff> {
  // Writing the graph archives the one before it, which is then the newest snapshot.
  if (input.snapshot === undefined) {
    await engine.persist();
    if (engine.writeError) throw new UserError(engine.writeError);
  }
  const snapshots = (await engine.snapshots()).map(({ name }) => name);
  const snapshot = input.snapshot ?? snapshots[0];
  if (snapshot === undefined) {
    throw new UserError('There is no snapshot to compare with yet. One is kept whenever the indexed graph changes.');
  }
  if (!mayReadAnywhere && !snapshots.includes(snapshot)) {
    throw new UserError(
      `There is no snapshot ${code(snapshot)}. Snapshots: ${snapshots.map(code).join(', ') || 'none'}.`,
    );
  }
  return { snapshot, snapshots, ...diffGraphs(await engine.loadSnapshot(snapshot), engine.graph) };
}

function totals(label: string, added: unknown[], removed: unknown[], tallies: Record<string, Tally>): string {
  const parts = Object.entries(tallies).map(([key, tally]) =>
    [key, tally.added > 0 && `+${tally.added}`, tally.removed > 0 && `-${tally.removed}`].filter(Boolean).join(' '),
  );
  return `${label}: ${added.length} added, ${removed.length} removed${parts.length > 0 ? ` (${parts.join(', ')})` : ''}.`;
}

function degreeLine({ before, after, ...node }: DegreeChange): string {
  const changed = (['in', 'out'] as const).filter((side) => before[side] !== after[side]);
  return `${described(node)}: ${changed.map((side) => `${side} ${before[side]} → ${after[side]}`).join(', ')}`;
}

/** What others can see comes first; edges that only say where a node lies come last. */
function outwardFirst(nodes: NodeRef[]): NodeRef[] {
  const rank = ({ type }: NodeRef): number => (type === 'api' || type === 'route' || type === 'entity' ? 0 : 1);
  return nodes.toSorted((a, b) => rank(a) - rank(b));
}

function containmentLast(edges: Step[]): Step[] {
  const rank = ({ kind }: Step): number => (kind === 'defines' || kind === 'has_member' ? 1 : 0);
  return edges.toSorted((a, b) => rank(a) - rank(b));
}

export const diffOperation = defineOperation({
  command: 'diff',
  tool: 'graph_diff',
  isListed: true,
  description: 'What changed in the structure since a snapshot: nodes, edges and degrees.',
  input: z.object({ snapshot: z.string().min(1).optional().describe('A snapshot name (default: the newest)') }),
  positionals: ['snapshot'],
  query: diffAgainst,
  report: ({ snapshot, snapshots, nodes, edges, degrees }, nameIn) => ({
    summary: [
      `# Changes since ${code(snapshot)}`,
      ...([nodes, edges].every(({ added, removed }) => added.length + removed.length === 0)
        ? ['The structure is the same: no node or edge was added or removed.']
        : [
            totals('Nodes', nodes.added, nodes.removed, nodes.byType),
            totals('Edges', edges.added, edges.removed, edges.byKind),
          ]),
    ],
    lists: [
      list('Removed nodes', outwardFirst(nodes.removed), described),
      list('Added nodes', outwardFirst(nodes.added), described),
      list('Removed edges', containmentLast(edges.removed), (edge) => evidence(edge, nameIn)),
      list('Added edges', containmentLast(edges.added), (edge) => evidence(edge, nameIn)),
      list('Degree changes', degrees, degreeLine),
      list(
        'Other snapshots',
        snapshots.filter((name) => name !== snapshot),
        code,
      ),
    ],
  }),
});
