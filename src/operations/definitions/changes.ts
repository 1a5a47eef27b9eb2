// The `changes` operation: finds the changed files and the graphs of both sides.
import * as z from 'zod';
import type { Engine } from '../../engine/engine';
import { withdrawnExports } from '../../engine/module-syntax';
import type { Graph } from '../../graph/graph';
import { unique } from '../../model/collections';
import { UserError } from '../../model/errors';
import type { FileChange } from '../../model/file-change';
import { detectChanges, type Changes } from '../../queries/changes';
import { fitDiff } from '../../workspace/fit-diff';
import { isShallow } from '../../workspace/git-refs';
import { findRepository } from '../../workspace/repository';
import { changesSince } from '../../workspace/working-changes';
import { changesReport, testNotes, type ChangesAnswer } from '../markdown/changes';
import { defineOperation, UsageError, type EngineContext } from '../operation';

function textsOf(changes: FileChange[], side: 'before' | 'after'): Map<string, string | undefined> {
  const known = changes.filter(({ unread }) => !unread);
  const pathOn = (which: typeof side, { path, from }: FileChange): string =>
    which === 'before' ? (from ?? path) : path;
  // The other side's paths are emptied first, since a rename may free one for another file.
  return new Map([
    ...known.map((change) => [pathOn(side === 'before' ? 'after' : 'before', change), undefined] as const),
    ...known.flatMap((change) => (change[side] === undefined ? [] : [[pathOn(side, change), change[side]] as const])),
  ]);
}

async function compare(engine: Engine, old: Graph, now: Graph, changes: FileChange[]): Promise<Changes> {
  const paths = unique(changes.flatMap(({ path, from = path }) => [path, from]));
  const importers = await engine.baselines.importersOf(paths.filter((path) => !old.node(path) && !now.node(path)));
  const sources = changes.filter(({ path, from = path }) => old.node(from));
  const withdrawn = new Map<string, string[]>();
  for (const change of sources) withdrawn.set(change.from ?? change.path, await withdrawnExports(change));
  return detectChanges(old, now, changes, engine.packageFolders(), { importers, withdrawn });
}

async function ofDiff({ engine, mayReadAnywhere }: EngineContext, diff: string): Promise<ChangesAnswer> {
  const { isApplied, changes } = fitDiff(engine.root, diff, { mayReadAnywhere });
  const other = await engine.baselines.graphWith(textsOf(changes, isApplied ? 'before' : 'after'));
  const [old, now] = isApplied ? [other, engine.graph] : [engine.graph, other];
  return { source: { isApplied }, ...(await compare(engine, old, now, changes)) };
}

async function ofWorkingTree(engine: Engine, base: string): Promise<ChangesAnswer> {
  const repository = findRepository(engine.root);
  if (!repository)
    throw new UserError('This folder is in no git repository, so there is no base. Give a diff instead.');
  const baseline = await engine.baselines.findCommit(base);
  if (!baseline) {
    const hint = (await isShallow(engine.root)) ? ' This clone is shallow, so it may have to be fetched.' : '';
    throw new UserError(`There is no branch, tag or commit ${JSON.stringify(base)}.${hint}`);
  }
  const changes = await changesSince(engine.root, baseline.id, (path) => !!engine.graph.node(path));
  const old = changes.length > 0 ? await engine.baselines.graphOf(baseline) : engine.graph;
  const source = { base, commit: baseline.id, isSubfolder: repository.top !== engine.root };
  return { source, ...(await compare(engine, old, engine.graph, changes)) };
}

/** A runner must not take a path for an option. */
const asArgument = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

export const changesOperation = defineOperation({
  command: 'changes',
  tool: 'detect_changes',
  isListed: true,
  description: 'The symbols that a diff or the working tree changes, their impact and risk, and the test files to run.',
  input: z.object({
    diff: z.string().optional().describe('A unified diff, applied or not'),
    base: z.string().min(1).optional().describe('Else a git ref to compare with (default HEAD)'),
  }),
  positionals: [],
  fileInputs: ['diff'],
  plain: {
    flag: 'tests',
    description: 'Print only the test files to run, one a line',
    print: (data: ChangesAnswer) => ({
      lines: data.tests.map(({ file }) => asArgument(file)).sort(),
      notes: testNotes(data),
    }),
  },
  query(context: EngineContext, { diff, base }) {
    if (diff !== undefined && base !== undefined) throw new UsageError('give a diff or a base, not both');
    return diff === undefined ? ofWorkingTree(context.engine, base ?? 'HEAD') : ofDiff(context, diff);
  },
  report: changesReport,
});
