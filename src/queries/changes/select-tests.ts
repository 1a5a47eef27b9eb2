// The test files to run for a change. Leaving one out is the worse fault, so this reaches further than impact does.
import { posix } from 'node:path';
import type { Graph } from '../../graph/graph';
import { ownerOf, withContents } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import { languageOf } from '../../model/languages';
import { isNamedAsTest, isTestFile } from '../../model/test-files';
import { dependentsWalker, isDependency } from '../dependency-rules';
import { allDoubtfulSites } from '../doubts';
import { isEndToEnd, isTestCode, isTestSetup } from './file-kinds';

/** From the surest to the least sure. */
export type TestReason = 'changed' | 'reaches' | 'loads' | 'unresolved' | 'unseen' | 'widened';

export interface SelectedTest {
  file: string;
  reason: TestReason;
  /** The changed node or file that it is run for. */
  cause?: string;
}

export interface Selection {
  /** The runnable tests, sorted. */
  tests: string[];
  changedFiles: string[];
  starts: GraphNode[];
  /** The files that the graph cannot judge, and the folders that have a manifest. */
  unjudged: string[];
  packages: string[];
}

/** The compiler imports it into every file with markup. */
const JSX_RUNTIME = /(^|\/)jsx-(dev-)?runtime[./]/;

/** The files of a Go package are loaded together, with no import between them. */
function goPackagesOf(files: string[]): (file: string) => string[] {
  const isGo = (file: string): boolean => languageOf(file) === 'go';
  const packages = groupBy(files.filter(isGo), (file) => posix.dirname(file));
  return (file) => (isGo(file) && !isNamedAsTest(file) && packages.get(posix.dirname(file))) || [];
}

function withImporters(
  graph: Graph,
  files: Iterable<string>,
  seen = new Set<string>(),
  loadedWith?: (file: string) => string[],
): string[] {
  const found = [...files].filter((file) => !seen.has(file) && seen.add(file));
  for (const file of found) {
    for (const fellow of loadedWith?.(file) ?? []) if (!seen.has(fellow) && seen.add(fellow)) found.push(fellow);
    for (const { kind, from, typeOnly } of graph.incoming(file)) {
      const importer = kind === 'imports' && !typeOnly ? graph.node(from)?.file : undefined;
      if (importer !== undefined && !seen.has(importer) && seen.add(importer)) found.push(importer);
    }
  }
  return found;
}

/** Outside TypeScript, code of the same package, or code that is named by its whole path, needs no import. */
function filesUsedBy(graph: Graph, file: string): string[] {
  const node = graph.node(file);
  const isScript = languageOf(file) === 'script';
  return (node && !isScript ? withContents(graph, node).map(({ id }) => id) : [file])
    .flatMap((id) => graph.outgoing(id))
    .flatMap(({ kind, to }) => ((isScript ? kind === 'imports' : kind !== 'calls') && graph.node(to)?.file) || []);
}

/** It drives the product from outside, as through a browser or a process: it is named so, or imports only test code. */
function isBlind(graph: Graph, test: string): boolean {
  if (isEndToEnd(test)) return true;
  const files = new Set([test]);
  for (const file of files) {
    if (!isTestFile(file) && (file !== test || !isNamedAsTest(file))) return false;
    for (const used of filesUsedBy(graph, file)) files.add(used);
  }
  return true;
}

/** A runner also calls the tests and the set-up methods that a class inherits. */
function heirsRunning(graph: Graph, node: GraphNode): GraphNode[] {
  const isRunnersToCall = node.type === 'method' && isTestCode(node) && languageOf(node.file!) !== 'script';
  const owner =
    isRunnersToCall && !graph.incoming(node.id).some(({ kind }) => kind === 'invokes') && ownerOf(graph, node.id);
  return owner
    ? graph.incoming(owner.id).flatMap(({ kind, from }) => (kind === 'inherits' && graph.node(from)) || [])
    : [];
}

export function selectTests(
  graph: Graph,
  { tests, changedFiles, starts, unjudged, packages }: Selection,
): SelectedTest[] {
  const runnable = new Set(tests);
  const selected = new Map<string, SelectedTest>();
  const select = (file: string, reason: TestReason, cause?: string): void => {
    if (runnable.has(file) && !selected.has(file)) selected.set(file, { file, reason, cause });
  };
  /** Each node that is reached, with the changed node that it leads to. */
  const causes = new Map<GraphNode, string>();

  /** Impact's walk, and on from whatever names a reached node as a type. */
  function spread(first: Map<GraphNode, string>, reason: TestReason): void {
    for (let level = first; level.size > 0;) {
      const found = new Map(level);
      const mode = level === first && reason === 'reaches' ? 'target' : 'type';
      for (const visit of dependentsWalker(graph).reach([...level.keys()], mode)) {
        let start = visit;
        while (start.previous) start = start.previous;
        if (visit.place.mode !== 'neighbour') found.set(visit.place.node, level.get(start.place.node)!);
      }
      const fresh = [...found].filter(([node]) => !causes.has(node));
      for (const [node, cause] of fresh) causes.set(node, cause);
      level = new Map();
      for (const [node, cause] of fresh) {
        if (isTestCode(node)) select(node.file!, reason, cause);
        for (const heir of heirsRunning(graph, node)) if (!causes.has(heir)) level.set(heir, cause);
        // A type is made of its fields' types.
        const owner = node.type === 'property' ? ownerOf(graph, node.id) : undefined;
        if ((owner?.type === 'type' || owner?.type === 'interface') && !causes.has(owner)) level.set(owner, cause);
        for (const edge of node.type === 'route' ? [] : graph.incoming(node.id).filter(isDependency)) {
          const user = graph.node(edge.from)!;
          if (!causes.has(user)) level.set(user, cause);
        }
      }
    }
  }

  const files = [...graph.nodes()].flatMap(({ id, type }) => (type === 'file' ? id : []));
  const loadedWith = goPackagesOf(files);
  const loaded = new Set<string>();
  /** Top-level statements run in every test that loads their file. */
  function selectLoaders(reason: TestReason): void {
    for (const [node, cause] of causes) {
      const isRunOnLoad = node.type === 'file' || (node.type === 'api' && node.file !== undefined);
      if (isRunOnLoad)
        for (const file of withImporters(graph, [node.file!], loaded, loadedWith)) select(file, reason, cause);
    }
  }

  for (const file of changedFiles) select(file, 'changed');
  spread(new Map(starts.map((node) => [node, node.id])), 'reaches');
  selectLoaders('loads');

  const doubts = new Map<GraphNode, string>();
  for (const [node, cause] of [...causes].filter(([node]) => !isTestCode(node))) {
    const sites = allDoubtfulSites(graph, [node], []);
    // What a library or the runtime calls by itself runs wherever its class is used.
    const isUncalled = node.type === 'method' && !graph.incoming(node.id).some(isDependency);
    for (const holder of [
      ...sites.map(({ from }) => graph.node(from)),
      isUncalled ? ownerOf(graph, node.id) : undefined,
    ]) {
      if (holder && !causes.has(holder)) doubts.set(holder, cause);
    }
  }
  spread(doubts, 'unresolved');
  selectLoaders('unresolved');

  if ([...causes.keys()].some(({ file = '' }) => JSX_RUNTIME.test(file))) {
    const withMarkup = files.filter((file) => /\.[jt]sx$/.test(file));
    for (const file of withImporters(graph, withMarkup)) select(file, 'unseen');
  }
  if (unjudged.length > 0 || starts.some((node) => !runnable.has(node.file ?? '') || !isTestCode(node))) {
    for (const file of withImporters(
      graph,
      graph.problems().map((problem) => problem.file),
    ))
      select(file, 'unseen');
    for (const test of tests) if (!selected.has(test) && isBlind(graph, test)) select(test, 'unseen');
  }
  const setups = [...causes.keys()].flatMap(({ file = '' }) => (isTestSetup(file) ? file : []));
  const widened = new Set<string>();
  for (const path of [...unjudged, ...setups]) {
    const folder = packages.findLast((candidate) => path.startsWith(`${candidate}/`));
    const prefix = folder === undefined ? '' : `${folder}/`;
    if (widened.has(prefix) || !widened.add(prefix)) continue;
    const own = [...files, ...tests].filter((file) => file.startsWith(prefix));
    for (const file of withImporters(graph, own)) select(file, 'widened', path);
  }
  return [...selected.values()];
}
