import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { recentRevisions } from '../../src/workspace/git-refs';
import { commitAll, folderWith, git, write } from '../support/disk';
import { copyOfShop, openEngine } from './open-engine';

const FILES = {
  'a.ts': "import { b } from './b';\nexport const a = () => b();\n",
  'b.ts': 'export function b() {}\n',
  'c.ts': 'export function c() {}\n',
};

const contentOf = (graph) =>
  [[...graph.nodes()], graph.edges(), graph.unresolved(), graph.problems()].map((items) =>
    items.map((item) => JSON.stringify(item)).sort(),
  );

async function opened(root) {
  const log = [];
  const engine = await openEngine(root, { log: (line) => log.push(line) });
  await engine.refresh();
  return Object.assign(engine, { log });
}

const contentOnDisk = async (root) => contentOf((await opened(root)).graph);

function cloneOf(origin, ...options) {
  const clone = folderWith();
  git(clone, 'clone', ...options, pathToFileURL(origin).href, '.');
  return clone;
}

function twoCommits() {
  const root = folderWith(FILES);
  commitAll(root);
  write(root, { 'c.ts': 'export function d() {}\n' });
  commitAll(root);
  return root;
}

test('the graph of a commit is that of its checkout, and the live graph and the checkout stay as they are', async () => {
  const root = copyOfShop();
  commitAll(root);
  const expected = await contentOnDisk(root);
  fs.rmSync(path.join(root, 'apps/api/src/orders/orders.service.ts'));
  fs.renameSync(path.join(root, 'apps/web/src/lib'), path.join(root, 'apps/web/src/client'));
  write(root, { 'new.ts': "export const ping = () => fetch('/api/orders');" });
  const engine = await opened(root);
  const [live, status] = [contentOf(engine.graph), git(root, 'status', '--porcelain')];
  expect(contentOf(await engine.graphAt('HEAD'))).toEqual(expected);
  expect([contentOf(engine.graph), git(root, 'status', '--porcelain')]).toEqual([live, status]);
});

test('only what differs is parsed, whatever the line endings of the checkout', async () => {
  const clone = cloneOf(twoCommits(), '-c', 'core.autocrlf=true');
  expect(fs.readFileSync(path.join(clone, 'a.ts'), 'utf8')).toContain('\r\n');
  const engine = await opened(clone);
  expect((await engine.graphAt('HEAD~1')).node('c.ts#c')).toBeDefined();
  expect(engine.log.at(-1)).toContain('parsed 1 and linked 1');
});

test("a subfolder has its own files only, under the commit's ignore rules, and no links or huge files", async () => {
  const top = folderWith({ '.gitignore': '*.gen.ts', 'other.ts': '', 'ap[p]/.gitignore': 'out', 'app/no.ts': '' });
  const root = path.join(top, 'ap[p]');
  write(root, {
    ...FILES,
    'x.gen.ts': '',
    'out/y.ts': '',
    'node_modules/z.ts': '',
    'é "q".ts': '',
    'big.ts': ' '.repeat(5 << 20),
  });
  fs.symlinkSync('a.ts', path.join(root, 'link.ts'));
  git(top, 'init');
  git(top, 'add', '--force', '.');
  commitAll(top);
  const expected = await contentOnDisk(root);
  write(top, { '.gitignore': 'a.ts', 'ap[p]/.gitignore': '', 'ap[p]/big.ts': '' });
  expect(contentOf(await (await opened(root)).graphAt('HEAD'))).toEqual(expected);
});

test('a submodule is read at the commit that was recorded for it', async () => {
  const root = folderWith({ 'main.ts': "import { a } from './lib/a';\na();" });
  git(root, 'init');
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', twoCommits(), 'lib');
  commitAll(root);
  const expected = await contentOnDisk(root);
  git(path.join(root, 'lib'), 'checkout', 'HEAD~1');
  commitAll(root);
  expect(contentOf(await (await opened(root)).graphAt('HEAD~1'))).toEqual(expected);
  git(root, 'rm', 'lib');
  expect((await (await opened(root)).graphAt('HEAD')).problems()).toMatchObject([{ file: 'lib/' }]);
});

test('what a sparse checkout leaves out does not look removed', async () => {
  const origin = folderWith({ 'in/a.ts': '', 'out/b.ts': '', 'out/gone.ts': '' });
  commitAll(origin);
  git(origin, 'rm', 'out/gone.ts');
  commitAll(origin);
  git(origin, 'sparse-checkout', 'set', 'in');
  expect(contentOf(await (await opened(origin)).graphAt('HEAD~1'))).toEqual(await contentOnDisk(origin));
});

test('a partial clone fetches nothing, and a shallow one says what it lacks', async () => {
  const origin = twoCommits();
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const partial = cloneOf(origin, '--filter=blob:none');
  const objects = git(partial, 'count-objects', '-v');
  const engine = await opened(partial);
  expect(contentOf(await engine.graphAt('HEAD'))).toEqual(contentOf(engine.graph));
  await expect(engine.graphAt('HEAD~1')).rejects.toThrow('fetches nothing');
  expect(git(partial, 'count-objects', '-v')).toBe(objects);
  git(partial, 'diff', '--stat', 'HEAD~1');
  expect((await engine.graphAt('HEAD~1')).node('c.ts#c')).toBeDefined();
  await expect((await opened(cloneOf(origin, '--depth=1'))).baselines.find('HEAD~1')).rejects.toThrow('shallow');
});

test("a repository's configuration runs nothing, and a ref is never an option", async () => {
  const root = twoCommits();
  const marker = path.join(folderWith(), 'ran').replaceAll('\\', '/');
  write(root, { '.gitattributes': '* filter=x diff=x', '.git/info/sparse-checkout': '/*' });
  for (const key of ['core.fsmonitor', 'core.pager', 'filter.x.smudge', 'filter.x.clean', 'diff.x.textconv']) {
    git(root, 'config', key, `echo > "${marker}"`);
  }
  const { baselines } = await opened(root);
  const baseline = await baselines.find('HEAD~1');
  await baselines.graphOf(baseline);
  expect(await baselines.textOf(baseline, 'c.ts')).toEqual({ text: FILES['c.ts'], isExact: true });
  await recentRevisions(root);
  for (const ref of [`--output=${marker}`, '--all', '-h...', 'HEAD\nHEAD', 'HEAD:a.ts', 'HEAD~1..HEAD']) {
    await expect(baselines.find(ref)).rejects.toThrow('There is no snapshot, branch, tag or commit');
  }
  expect(fs.existsSync(marker)).toBe(false);
});

test('branches, annotated tags and the fork from a branch', async () => {
  const root = twoCommits();
  const [first, second] = ['HEAD~1', 'HEAD'].map((ref) => git(root, 'rev-parse', ref));
  git(root, 'branch', '-M', 'trunk');
  git(root, 'tag', '-a', '-m', 'A release', 'v1');
  git(root, 'checkout', '-b', 'topic', first);
  write(root, { 'e.ts': '' });
  commitAll(root);
  const { baselines } = await opened(root);
  const ids = await Promise.all(['trunk', 'v1', 'trunk...'].map(async (ref) => (await baselines.find(ref)).id));
  expect(ids).toEqual([second, second, first]);
  expect((await recentRevisions(root)).map(({ kind }) => kind).join()).toBe('branch,branch,tag,commit,commit');
});
