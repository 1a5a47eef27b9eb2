const TEST_FILE = /(^|\/)(__tests__|__mocks__|__e2e__|tests?|e2e|cypress)\/|[.-](test|spec|e2e|cy)\.[cm]?[jt]sx?$/;
/** Next serves these whatever their folders are called. */
const ROUTE_FILE = /(^|\/)app\/(.*\/)?(page|route|layout)\.[jt]sx?$/;

/** Whether a file is a test or supports one. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path) && !ROUTE_FILE.test(path);
}
