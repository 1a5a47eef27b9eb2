// What a set of changed files comes to: the symbols, what depends on them, the risk, and the tests to run.
import type { Graph } from '../graph/graph';
import { isInTest, ownerOf, withContents } from '../graph/structure';
import { unique } from '../model/collections';
import type { FileChange } from '../model/file-change';
import type { GraphNode } from '../model/graph';
import { compareNodes, compareText } from '../model/order';
import { isNamedAsTest, isTestFile } from '../model/test-files';
import { brokenUses, lostLinks, type Comparison } from './changes/broken-uses';
import { isConfiguration, isImported, isProse, runnableTests } from './changes/file-kinds';
import { riskOfChange } from './changes/risk';
import { selectTests, type SelectedTest } from './changes/select-tests';
import { touchedElsewhere, touchedIn, type Touched } from './changes/symbols';
import { withRemoved } from './changes/with-removed';
import { sortedProblems } from './doubts';
import { impactOfAll, type Impact } from './impact';
import { refOf, type NodeRef, type Step } from './results';

export interface Changes extends Omit<Impact, 'target'> {
  files: Pick<FileChange, 'path' | 'status' | 'from'>[];
  /** Deleted ones first. A file stands for its top-level statements. */
  changed: (NodeRef & Pick<Touched, 'change'>)[];
  /** Where code uses what is deleted or can no longer be imported. A symbol's uses have the lines of the old side. */
  stillUsed: Step[];
  /** The changed files that the graph cannot judge. All but prose widen the selection of tests. */
  unjudged: { path: string; reason: string; widens: boolean }[];
  /** The surest first. */
  tests: SelectedTest[];
  allTests: number;
}

/** What the graphs do not hold of the changed files. */
export interface ModuleSyntax extends Pick<Comparison, 'withdrawn'> {
  /** Of each that is no source file, the files that import it. */
  importers: ReadonlyMap<string, string[]>;
}

const ORDER: Touched['change'][] = ['deleted', 'modified', 'relinked', 'moved', 'added'];

function whyUnjudged(
  { path, from = path, status, unread }: FileChange,
  old: Graph,
  now: Graph,
  tests: Set<string>,
): string | undefined {
  if (unread) return unread;
  const sides = [
    ...(status === 'added' ? [] : [[old, from] as const]),
    ...(status === 'deleted' ? [] : [[now, path] as const]),
  ];
  for (const [graph, file] of sides) {
    if (graph.node(file)?.type !== 'file') return 'is no source file of the graph';
    if (tests.has(file) && (isTestFile(file) || isNamedAsTest(file))) continue;
    if (sortedProblems(graph).some((problem) => problem.file === file)) return 'could not be read in full';
    if (isConfiguration(graph, file)) return 'configures a tool';
    if (/\.d\.[cm]?ts$/.test(file) && !isImported(graph, file)) return 'declares types that need no import';
    if (isTestFile(file) && !isImported(graph, file)) return 'supports tests that do not import it';
  }
  return undefined;
}

/** A class's own code is its constructor, on which all members rest. A field is part of its class or type. */
function standsFor(graph: Graph, { node, change }: Touched): GraphNode[] {
  const owner = ownerOf(graph, node.id);
  const isField = node.type !== 'method' || owner?.type === 'interface';
  const shaped = owner && isField && owner.type !== 'variable' && owner.type !== 'context' ? [owner] : [];
  return [...(change === 'modified' ? withContents(graph, node) : [node]), ...shaped];
}

/** `old` and `now` are the graphs of the two sides, and `packages` the sorted folders that have a package.json. */
export function detectChanges(
  old: Graph,
  now: Graph,
  unsorted: FileChange[],
  packages: string[],
  { importers, withdrawn }: ModuleSyntax = { importers: new Map(), withdrawn: new Map() },
): Changes {
  const files = unsorted.toSorted((a, b) => compareText(a.path, b.path));
  const tests = runnableTests(now);
  const everTests = new Set([...runnableTests(old), ...tests]);
  const unjudged = files.flatMap((file) => {
    const reason = whyUnjudged(file, old, now, everTests);
    const widens = ![file.path, file.from ?? file.path].every((path) => isProse(path) && !importers.has(path));
    return reason ? { path: file.path, reason: widens ? reason : 'is documentation', widens } : [];
  });
  const direct = new Map(files.flatMap((file) => touchedIn(file, old, now)).map((one) => [one.node.id, one]));
  const touched = [...direct.values(), ...touchedElsewhere(old, now, new Set(direct.keys()))];
  const comparison = { old, now, files, touched, withdrawn };
  const lost = lostLinks(comparison);
  const graph = withRemoved(old, now, lost);
  const movedAway = files.flatMap(({ from }) => (from && old.node(from) ? withContents(old, old.node(from)!) : []));
  const starts = unique(
    [...touched.flatMap((one) => standsFor(graph, one)), ...movedAway].map(({ id }) => graph.node(id)!),
  );
  const found = impactOfAll(
    graph,
    starts.filter((node) => !isInTest(node)),
  );
  const wideningPaths = new Set(unjudged.flatMap(({ path, widens }) => (widens ? path : [])));
  const widening = files.filter(({ path }) => wideningPaths.has(path));
  const selected = selectTests(graph, {
    tests,
    changedFiles: files.map(({ path }) => path),
    // An importer may lie in another package than the file that it imports.
    starts: unique([...starts, ...[...importers.values()].flat().flatMap((file) => graph.node(file) ?? [])]),
    unjudged: unique(widening.flatMap(({ path, from }) => [path, from ?? path])),
    packages,
  });
  const stillUsed = brokenUses(comparison, lost);
  const rank = ({ node, change }: Touched): number => Number(isInTest(node)) * ORDER.length + ORDER.indexOf(change);
  return {
    files: files.map(({ path, status, from }) => ({ path, status, from })),
    changed: touched
      .sort((a, b) => rank(a) - rank(b) || compareNodes(a.node, b.node))
      .map(({ node, change }) => ({ ...refOf(node), change })),
    unjudged,
    ...found,
    summary: { ...found.summary, atLeast: found.summary.atLeast || widening.length > 0 },
    stillUsed,
    risk: riskOfChange({
      summary: found.summary,
      touched: touched.filter(({ node }) => !isInTest(node)),
      stillUsed: stillUsed.length,
      unjudged: widening.length,
      isReachedByTest: selected.some(({ reason }) => reason === 'reaches'),
    }),
    tests: selected,
    allTests: tests.length,
  };
}
