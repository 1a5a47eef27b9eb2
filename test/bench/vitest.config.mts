// The editor's benchmark runs under vitest only to share the tests' way of obtaining and working a real VS Code.
import { defineConfig } from 'vitest/config';
import editor from '../editor/vitest.config.mjs';

export default defineConfig({
  test: {
    ...editor.test,
    include: ['test/bench/editor.ts'],
    testTimeout: 0,
    disableConsoleIntercept: true,
    expect: { poll: { timeout: 1_200_000, interval: 500 } },
  },
});
