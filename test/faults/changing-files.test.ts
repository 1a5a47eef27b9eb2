// A project that changes in bulk or in the middle of a run, and one whose files are no plain files.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { indexOnce, openEngine } from '../engine/open-engine';
import { commitAll, folderWith, git, write } from '../support/disk';
import { ask, expectCleanGraph, SOURCES, storedVersions, userOfA } from './support';

const filesOf = (engine) => [...engine.graph.nodes()].flatMap(({ id, type }) => (type === 'file' ? id : [])).sort();

test('a live engine follows a branch switch of 3,000 files by itself, and keeps the graph from before', async () => {
  const modules = (from: number, name: string) =>
    Object.fromEntries(
      Array.from({ length: 2000 }, (_, i) => [
        `m${(from + i) >> 5}/f${from + i}.ts`,
        userOfA(name).replace('./', '../'),
      ]),
    );
  const root = folderWith({ ...SOURCES, ...modules(0, 'before') });
  const before = commitAll(root);
  git(root, 'rm', '-rq', 'm*');
  write(root, modules(1000, 'after'));
  const after = commitAll(root);
  git(root, 'checkout', '-q', before);
  const engine = await openEngine(root);
  await engine.watch();
  await engine.flush();

  git(root, 'checkout', '-q', after);
  await vi.waitFor(() => {
    const names = [...engine.graph.nodes()].map(({ name }) => name);
    expect([names.filter((name) => name === 'after').length, names.includes('before')]).toEqual([2000, false]);
  }, 50_000);
  await engine.close();
  await expectCleanGraph(root);
  expect((await storedVersions(root))[0]).toContain('m0/f0.ts');
});

test.each(['parse', 'link'])(
  'files that vanish or change before the %s phase are right at the next look',
  async (at) => {
    // Enough to report progress before all are read.
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`gone/f${i}.ts`, userOfA('use').repeat(9)]));
    const root = folderWith({ ...SOURCES, ...many, 'z.ts': userOfA('z') });
    let isDone = false;
    const engine = await openEngine(root, {
      onProgress({ phase }) {
        if (phase !== at || isDone) return;
        isDone = true;
        fs.rmSync(path.join(root, 'gone'), { recursive: true });
        fs.rmSync(path.join(root, 'z.ts'));
        write(root, { gone: 'a file', 'z.ts/in.ts': '', 'b.ts': userOfA('renamed') });
      },
    });
    expect((await engine.refresh()).problems).toEqual([]);
    expect(isDone).toBe(true);
    await ask(engine, 'index');
    expect(filesOf(engine)).toEqual(['a.ts', 'b.ts', 'z.ts/in.ts']);
    await expectCleanGraph(root);
  },
);

test('a live engine follows no link, also one that takes the place of a file or a folder, and waits on no pipe', async () => {
  const outside = folderWith({ 'c.ts': 'export const outside = 1;' });
  const root = folderWith({ ...SOURCES, 'lib/c.ts': 'export const inside = 1;' });
  fs.symlinkSync('.', path.join(root, 'loop'));
  fs.symlinkSync('self.ts', path.join(root, 'self.ts'));
  execFileSync('mkfifo', ['pipe.ts', 'tsconfig.json', '.gitignore'], { cwd: root });
  const engine = await openEngine(root);
  await engine.watch();
  expect(filesOf(engine)).toEqual(['a.ts', 'b.ts', 'lib/c.ts']);
  for (const [name, target] of [
    ['lib', outside],
    ['b.ts', path.join(outside, 'c.ts')],
  ]) {
    fs.rmSync(path.join(root, name), { recursive: true });
    fs.symlinkSync(target, path.join(root, name));
  }
  await vi.waitFor(() => expect(filesOf(engine)).toEqual(['a.ts']), 30_000);
  await engine.update([path.join(root, 'lib/c.ts'), path.join(root, 'loop/loop/a.ts')]);
  expect(filesOf(engine)).toEqual(['a.ts']);
});

test('a live engine outlasts its folder being replaced', async () => {
  const root = path.join(folderWith(), 'project');
  write(root, SOURCES);
  const engine = await openEngine(root);
  await engine.watch();
  fs.renameSync(root, `${root}.old`);
  write(root, { 'a.ts': SOURCES['a.ts'] });
  expect(await ask(engine, 'impact', { target: 'a' })).toContain('**0 affected**');
  write(root, { 'c.ts': userOfA('c') });
  expect(await ask(engine, 'impact', { target: 'a' })).toContain('**1 affected**');
});

test('a name that is not UTF-8 is a problem, and not passed over', async () => {
  const root = folderWith(SOURCES);
  const latin1 = (name: string) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
  fs.writeFileSync(latin1('café.ts'), userOfA('c'));
  fs.mkdirSync(latin1('né'));
  fs.writeFileSync(latin1('né/c.ts'), '');
  const message = expect.stringContaining('UTF-8');
  expect((await indexOnce(root)).problems).toEqual([
    { file: 'caf\ufffd.ts', message },
    { file: 'n\ufffd/', message },
  ]);
  fs.rmSync(latin1('café.ts'));
  expect((await indexOnce(root)).problems).toHaveLength(1);
});
