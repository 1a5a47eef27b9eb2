import { type Language, languageOf } from './languages';

const TEST_FILE = /(^|\/)(__tests__|__mocks__|__e2e__|tests?|e2e|cypress)\/|[.-](test|spec|e2e|cy)\.[cm]?[jt]sx?$/;
/** Next serves these whatever their folders are called. */
const ROUTE_FILE = /(^|\/)app\/(.*\/)?(page|route|layout)\.[jt]sx?$/;

/** The names by which each language's runners, or its conventions, know a test. */
const NAMED_AS_TEST: Record<Language, RegExp> = {
  script: /[.-](test|spec|e2e|cy)(-d)?\.[cm]?[jt]sx?$/,
  dart: /_test\.dart$/,
  python: /(^|\/)(test_[^/]*|[^/]*_tests?|tests)\.py$/,
  go: /_test\.go$/,
  java: /(^|\/)(test|[a-z]+Test|it)\/(.*\/)?(Test[A-Z]\w*|\w*(Tests?|TestCase|IT))\.java$|^(?!.*(^|\/)src\/main\/).*Tests?\.java$/,
  csharp: /(Tests|[a-z]Test|Specs|Facts|Should)\.cs$/,
  rust: /(^|\/)(tests\/([^/]+|[^/]+\/main)|tests?|[^/]*_tests?)\.rs$/,
  cpp: /(^|\/)(tests?[_-][^/]*|[^/]*([_.-](unit)?tests?|[a-z]Tests?))\.(c|cc|cpp|cxx)$/,
  eiffel: /(^|\/)(test_[^/]*|[^/]*_tests?(_set)?)\.e$/i,
};

/** Beyond `test` and `tests`. */
const TEST_FOLDERS: Partial<Record<Language, RegExp>> = {
  dart: /(^|\/)(integration_test|test_driver)\//,
  python: /(^|\/)conftest\.py$/,
  go: /(^|\/)testdata\//,
  java: /(^|\/)src\/(\w+Test|testFixtures|it)\//,
  csharp: /(^|[/.])(Unit|Integration|Functional)?Tests?\//,
  cpp: /(^|\/)(unit_?tests?|testing)\//,
  eiffel: /(^|\/)testing\//,
};

export function isNamedAsTest(path: string): boolean {
  return NAMED_AS_TEST[languageOf(path) ?? 'script'].test(path);
}

/** Whether a file is a test or supports one. */
export function isTestFile(path: string): boolean {
  if (TEST_FILE.test(path)) return !ROUTE_FILE.test(path);
  const language = languageOf(path) ?? 'script';
  return language !== 'script' && (isNamedAsTest(path) || (TEST_FOLDERS[language]?.test(path) ?? false));
}
