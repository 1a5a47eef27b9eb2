import { isInputPath } from '../../src/languages';
import { discover } from '../../src/workspace/discover';

export function sourceFiles(root) {
  return [...discover(root, [''], isInputPath).files.keys()].filter((file) => /\.[cm]?[jt]sx?$/.test(file));
}
