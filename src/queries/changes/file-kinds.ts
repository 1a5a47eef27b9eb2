// What a file is to a test run, going by its path.
import type { Graph } from '../../graph/graph';
import { nodesWhere } from '../../graph/structure';
import { unique } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import { isNamedAsTest, isTestFile } from '../../model/test-files';

const SUPPORT_FOLDER = /(^|\/)(__mocks__|mocks?|_*fixtures?_*|support|helpers?)\/|\.d\.ts$/;
const TEST_FOLDER = /^(.*\/)?(__tests__|__e2e__|tests?|e2e|cypress)\//;
const CONFIGURATION = /(^|\/)(\.[^/]*rc|[^/]*\.(config|conf|workspace)(\.[^/.]+)?)\.[cm]?[jt]s$/;
const TEST_SETUP =
  /(^|\/)((vitest|jest|playwright|cypress|karma|test)[.-][^/]*|setup[.-]?(tests?|vitest|jest)[^/]*|global[.-]?(setup|teardown)[^/]*|\.vitest[^/]*\/[^/]*|(tests?|testing)\/setup[^/]*)\.[cm]?[jt]sx?$|(^|\/)(__mocks__\/|conftest\.py$|flutter_test_config\.dart$)/i;
const PROSE = /\.(md|rst|adoc)$|(^|\/)(licen[cs]e|notice|authors|codeowners)(\.txt)?$/i;

/** A runner loads it for tests that do not import it. */
export function isTestSetup(path: string): boolean {
  return TEST_SETUP.test(path) && !isNamedAsTest(path);
}

export function isConfiguration(graph: Graph, path: string): boolean {
  return isTestSetup(path) || (CONFIGURATION.test(path) && !isImported(graph, path));
}

export function isEndToEnd(test: string): boolean {
  return /(^|[/._-])(e2e|cypress|playwright)[/._-]|\.cy\./.test(test);
}

export function isTestCode({ file = '', isTest }: GraphNode): boolean {
  return isTest ?? (isTestFile(file) || isNamedAsTest(file));
}

export function isProse(path: string): boolean {
  return PROSE.test(path) && !isTestFile(path);
}

export function isImported(graph: Graph, path: string): boolean {
  return graph.incoming(path).some(({ kind }) => kind === 'imports');
}

/** Those that a runner would be given, and those with tests inside. In a test folder where no file is named as a test, any that none imports is one. */
export function runnableTests(graph: Graph): string[] {
  const paths = [
    ...nodesWhere(graph, ({ type }) => type === 'file').map(({ id }) => id),
    ...graph.problems().map(({ file }) => file),
  ];
  const folderOf = (path: string): string | undefined => TEST_FOLDER.exec(path)?.[0];
  const withNames = new Set(paths.filter((path) => isNamedAsTest(path)).map(folderOf));
  const isUnnamedTest = (path: string): boolean =>
    isTestFile(path) &&
    /\.[cm]?[jt]sx?$/.test(path) &&
    (path.includes('__tests__/') || !withNames.has(folderOf(path))) &&
    !SUPPORT_FOLDER.test(path) &&
    !isConfiguration(graph, path) &&
    !isImported(graph, path);
  const withTests = nodesWhere(graph, ({ isTest }) => isTest === true).map(({ file }) => file!);
  return unique([...paths.filter((path) => isNamedAsTest(path) || isUnnamedTest(path)), ...withTests]).sort();
}
