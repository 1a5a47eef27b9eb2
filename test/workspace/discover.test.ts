import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { discover } from '../../src/workspace/discover';
import { commitAll, folderWith, git, write } from '../support/disk';

const isSource = (file: string) => file.endsWith('.ts');
const found = (root: string, scopes = ['']) => [...discover(root, scopes, isSource).files.keys()].sort();
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

test('leaves out dependencies and stores, but no folder for being called build', () => {
  const root = folderWith(
    empty('a.ts', 'a.md', '.config/b.ts', 'build/c.ts', 'x/node_modules/d.ts', '.git/e.ts', 'x/.pixelcontextifly/f.ts'),
  );
  expect(found(root)).toEqual(['.config/b.ts', 'a.ts', 'build/c.ts']);
});

test('obeys nested .gitignore files without git, the inner before the outer', () => {
  const root = folderWith({
    '.gitignore': '\uFEFFout/\r\n*.gen.ts\r\n/top.ts\r\n',
    '[app]/.gitignore': '!out/\n!kept.gen.ts\nlocal.ts\n',
    ...empty('out/a.ts', 'top.ts', 'Top.ts.d/a.ts', 'local.ts', '[app]/top.ts', '[app]/local.ts', '[app]/kept.gen.ts'),
    ...empty('[app]/out/a.ts', '[app]/out/b.gen.ts'),
  });
  expect(found(root)).toEqual(['Top.ts.d/a.ts', '[app]/kept.gen.ts', '[app]/out/a.ts', '[app]/top.ts', 'local.ts']);
});

test('agrees with git on random rules', async () => {
  const files = ['', 'a/', 'b/', 'a/a/', 'a/b/', 'a/b/a/', 'b/a/'].flatMap((dir) => [`${dir}x.ts`, `${dir}y.ts`]);
  const root = folderWith(empty(...files));
  git(root, 'init');
  const pattern = fc.constantFrom(
    'a',
    'b/',
    '/a',
    '/b/',
    'a/b',
    'a/*',
    '*',
    '*/',
    '*.ts',
    'x.ts',
    '/y.ts',
    '**/a/x.ts',
    'b/**',
  );
  const rules = fc.array(
    fc.tuple(fc.constantFrom('', '!'), pattern).map((parts) => parts.join('')),
    { maxLength: 3 },
  );
  const property = fc.property(rules, rules, rules, (top, a, ab) => {
    write(root, { '.gitignore': top.join('\n'), 'a/.gitignore': a.join('\n'), 'a/b/.gitignore': ab.join('\n') });
    const expected = git(root, 'ls-files', '--others', '--exclude-standard').split('\n').filter(isSource).sort();
    expect(found(root)).toEqual(expected);
    expect(found(root, files)).toEqual(expected);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test('obeys the .gitignore files above it, up to the top of its repository', () => {
  const outer = folderWith({
    '.gitignore': 'a.ts',
    'repo/.gitignore': '/apps/web/b.ts',
    'repo/apps/.gitignore': 'c.ts',
    ...empty(...['a', 'b', 'c', 'd'].map((name) => `repo/apps/web/${name}.ts`)),
  });
  const root = path.join(outer, 'repo/apps/web');
  expect(found(root)).toHaveLength(4);
  git(path.join(outer, 'repo'), 'init');
  expect(found(root)).toEqual(['a.ts', 'd.ts']);
});

test('indexes a folder that its repository ignores, when asked for that folder', () => {
  const repository = folderWith({ '.gitignore': '*', 'scratch/a.ts': '' });
  git(repository, 'init');
  expect(found(path.join(repository, 'scratch'))).toEqual(['a.ts']);
});

test('leaves out a nested worktree, which is a project of its own, and keeps a submodule', () => {
  const root = folderWith(empty('a.ts'));
  commitAll(root);
  git(root, 'worktree', 'add', 'trees/feature');
  write(root, { 'vendor/lib/.git': 'gitdir: ../../.git/modules/lib\n', 'vendor/lib/b.ts': '' });
  expect(found(root)).toEqual(['a.ts', 'vendor/lib/b.ts']);
  expect(found(root, ['trees/feature/a.ts'])).toEqual([]);
  expect(found(path.join(root, 'trees/feature'))).toEqual(['a.ts']);
});

test('follows no link, whether it loops, dangles or leaves the project', () => {
  const outside = folderWith({ 'secret.ts': '', rules: '*' });
  const root = folderWith(empty('src/a.ts'));
  fs.symlinkSync(root, path.join(root, 'src/loop'));
  fs.symlinkSync('self.ts', path.join(root, 'self.ts'));
  fs.symlinkSync(outside, path.join(root, 'out'));
  fs.symlinkSync(path.join(outside, 'secret.ts'), path.join(root, 'link.ts'));
  fs.symlinkSync(path.join(outside, 'rules'), path.join(root, '.gitignore'));
  expect(found(root)).toEqual(['src/a.ts']);
  expect(found(root, ['out', 'link.ts', 'self.ts', 'src/loop/src/a.ts'])).toEqual([]);
  expect(found(root, ['out/secret.ts'])).toEqual([]);
});

test('passes over what vanishes during the scan', () => {
  const root = folderWith(empty('a.ts', 'b.ts', 'c/d.ts'));
  const { files } = discover(root, [''], (file) => {
    if (file === 'a.ts') for (const name of ['b.ts', 'c']) fs.rmSync(path.join(root, name), { recursive: true });
    return isSource(file);
  });
  expect([...files.keys()]).toEqual(['a.ts']);
});

test('looks only where it is told to, and at the whole folder of a .gitignore', () => {
  const root = folderWith(empty('a.ts', 'b.ts', 'c/d.ts', 'c/e/f.ts', 'g/h.ts'));
  expect(found(root, ['a.ts', 'c/e', 'gone.ts', 'a.ts/below.ts'])).toEqual(['a.ts', 'c/e/f.ts']);
  expect(found(root, ['c/.gitignore'])).toEqual(['c/d.ts', 'c/e/f.ts']);
});
