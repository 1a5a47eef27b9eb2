// The built command and server, killed, on a full disk, without watches, and several at once.
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { built, throughline } from '../cli/built';
import { indexOnce } from '../engine/open-engine';
import { connectWith } from '../mcp/client';
import { folderWith, write } from '../support/disk';
import { expectCleanGraph, preload, SOURCES, storedVersions, userOfA } from './support';

function index(root: string) {
  const { status, stderr } = throughline(['index'], root);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
}

test('after a kill at each step of a write, the next run leaves the clean graph, and every earlier one', async () => {
  // Each round removes a file, which needs no compiler.
  const spare = Array.from({ length: 18 }, (_, i) => `spare${i}.ts`);
  const root = folderWith({ ...SOURCES, ...Object.fromEntries(spare.map((name) => [name, userOfA('use')])) });
  index(root);
  let versions = await storedVersions(root);
  let signal: string | null = 'SIGKILL';
  let kills = -1;
  for (; signal; kills++) {
    fs.rmSync(path.join(root, spare.pop()!));
    const env = { ...process.env, KILL_AFTER: String(kills + 2) };
    ({ signal } = spawnSync(process.execPath, [...preload('kill-after'), built('cli.js'), 'index', root], { env }));
    expect(await storedVersions(root)).toEqual(expect.arrayContaining(versions));
    index(root);
    versions = [...versions, ['a.ts', 'b.ts', ...spare].sort().join()];
    expect(await storedVersions(root)).toEqual(versions);
    await expectCleanGraph(root);
  }
  expect(kills).toBeGreaterThanOrEqual(4);
});

test('on a full disk a server answers from memory and spoils nothing', async () => {
  const root = folderWith(SOURCES);
  index(root);
  write(root, { 'c.ts': userOfA('c') });
  // As on a full disk, a file can be made, and a write to it breaks off after so many blocks.
  for (const blocks of [0, 1]) {
    const args = ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, built('mcp.js'), root];
    const { call, client } = await connectWith({ command: 'sh', args, stderr: 'ignore' });
    expect(await call('index_project')).toEqual({ isError: true, text: expect.stringContaining('could not be saved') });
    expect((await call('get_impact', { target: 'a' })).text).toContain('**2 affected**');
    expect(await call('graph_diff')).toEqual({ isError: false, text: expect.stringContaining('c.ts') });
    await client.close();
    expect(new Set(await storedVersions(root))).toEqual(new Set(['a.ts,b.ts']));
  }
  index(root);
  expect(await storedVersions(root)).toEqual(['a.ts,b.ts', 'a.ts,b.ts,c.ts']);
  await expectCleanGraph(root);
});

test('in a read-only folder a question is answered, with a note on standard error', () => {
  const args = [...preload('read-only'), built('cli.js'), 'impact', folderWith(SOURCES), 'a'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('**1 affected**'),
    stderr: expect.stringMatching(/^The graph could not be saved \(EROFS.*\n$/),
  });
});

test('without watches a server still has each write in its next answer, and logs the cause', async () => {
  const root = folderWith({ ...SOURCES, 'x/c.ts': '', 'y/c.ts': '' });
  const args = [...preload('no-watches'), built('mcp.js'), root];
  const { call, client } = await connectWith({ command: process.execPath, args, stderr: 'pipe' });
  let log = '';
  client.transport.stderr.on('data', (text) => (log += text));
  await call('get_impact', { target: 'a' });
  await vi.waitFor(() => expect(log).toMatch(/may go unnoticed.*file watchers/), 30_000);
  for (const [i, file] of ['x/c.ts', 'y/c.ts', 'y/z/c.ts', 'c.ts'].entries()) {
    const from = path.posix.relative(`/${path.posix.dirname(file)}`, '/a');
    write(root, { [file]: userOfA('c').replace('./a', `./${from}`) });
    expect((await call('get_impact', { target: 'a' })).text).toContain(`**${i + 2} affected**`);
  }
});

test('four writers, each of which changes the project, leave the clean graph and whole snapshots', async () => {
  const spare = Array.from({ length: 6 }, (_, i) => `spare${i}.ts`);
  const root = folderWith({ ...SOURCES, ...Object.fromEntries(spare.map((name) => [name, userOfA('use')])) });
  index(root);
  const [first] = await storedVersions(root);
  const writer = async () => {
    for (let name; (name = spare.pop());) {
      fs.rmSync(path.join(root, name));
      await promisify(execFile)(process.execPath, [built('cli.js'), 'index', root]);
    }
  };
  await Promise.all([writer(), writer(), writer(), writer()]);
  await expectCleanGraph(root);
  const versions = await storedVersions(root);
  expect(versions[0]).toBe(first);
  // None has put an older graph in the place of a newer one.
  expect(versions.map(({ length }) => length)).toEqual(versions.map(({ length }) => length).sort((a, b) => b - a));
});

test('another build reads nothing of the cache, and keeps the history', async () => {
  const root = folderWith(SOURCES);
  index(root);
  write(root, { 'c.ts': userOfA('c') });
  // The sources, as this test runs them, are another build than the bundle.
  expect((await indexOnce(root)).parsed).toBe(3);
  expect(throughline(['index'], root).stdout).toContain('Parsed 3,');
  expect(await storedVersions(root)).toEqual(['a.ts,b.ts', 'a.ts,b.ts,c.ts']);
  await expectCleanGraph(root);
});
