import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { editorFor } from './support/editor';
import { DRIVER, Sandbox } from './support/sandbox';

test('the extension-host suite passes', async () => {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.remove());
  expect(await editorFor(sandbox).runSuite(path.join(DRIVER, 'suite.cjs'))).toBe(0);
});
