import { isSourcePath } from '../../src/languages';
import { discover } from '../../src/workspace/discover';

export function sourceFiles(root) {
  return [...discover(root, [''], isSourcePath).files.keys()];
}
