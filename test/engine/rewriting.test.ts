// What an engine leaves undone on its way back from the disk, and after an edit.
import fs from 'node:fs';
import path from 'node:path';
import { deserialize } from 'node:v8';
import { expect, test, vi } from 'vitest';
import { nodeLine } from '../../src/store/lines';
import { commitAll, folderWith, inStore, timelessBytes, write } from '../support/disk';
import { indexOnce, openEngine } from './open-engine';

vi.mock('../../src/store/lines', { spy: true });
vi.mock('node:v8', { spy: true });

const source = (i: number) => `import { f0 } from './f0';\nexport function f${i}() { f0(); fetch('/${i % 2}'); }`;
const FILES = Object.fromEntries(
  Array.from({ length: 300 }, (_, i) => [`f${i}.ts`, i ? source(i) : 'export function f0() {}']),
);

/** Since the last call. */
function functionsWritten() {
  const count = vi.mocked(nodeLine).mock.calls.filter(([node]) => node.type === 'function').length;
  vi.mocked(nodeLine).mockClear();
  return count;
}

test('a new engine, and the same one later, write anew only the lines near an edit, and give the clean bytes', async () => {
  const root = folderWith({ ...FILES, 'plain.ts': '' });
  await indexOnce(root);
  functionsWritten();
  const engine = await openEngine(root);
  for (const name of ['one', 'two']) {
    write(root, { 'plain.ts': `export function ${name}() {}` });
    await engine.update([path.join(root, 'plain.ts')]);
    await engine.persist();
    expect(functionsWritten()).toBeLessThan(100);
  }
  commitAll(root);
  await engine.persist();
  expect(functionsWritten()).toBe(0);
  write(root, { 'f7.ts': `\n${source(7)}` });
  await indexOnce(root);
  const edited = timelessBytes(root);
  fs.rmSync(inStore(root), { recursive: true });
  await indexOnce(root);
  expect(edited).toBe(timelessBytes(root));
});

test('a question decodes no facts', async () => {
  const root = folderWith(FILES);
  await indexOnce(root);
  const engine = await openEngine(root);
  await engine.refresh();
  vi.mocked(deserialize).mockClear();
  expect(engine.graph.incoming('f0.ts#f0')).toHaveLength(300);
  expect(deserialize).not.toHaveBeenCalled();
  write(root, { 'f0.ts': '' });
  await engine.refresh();
  expect(deserialize).toHaveBeenCalled();
});
