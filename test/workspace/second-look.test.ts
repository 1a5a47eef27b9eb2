// A look that starts from an earlier one's listings must find what a first look finds.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { discover } from '../../src/workspace/discover';
import { folderStampOf } from '../../src/workspace/stamp';
import { folderWith, write } from '../support/disk';

const isSource = (file) => file.endsWith('.ts');

test('after each kind of change, also one that leaves the folders themselves alone', async () => {
  const repository = folderWith({
    '.git/HEAD': '',
    '.gitignore': '',
    'app/.gitignore': '',
    'app/a/b/c/one.ts': '',
    'app/x/two.ts': '',
  });
  const root = path.join(repository, 'app');
  const at = (file) => path.join(root, file);
  const changes = [
    () => write(root, { 'a/b/c/new.ts': '' }),
    () => write(root, { '.gitignore': 'c/' }),
    () => write(root, { 'a/.gitignore': '!c/' }),
    () => write(root, { 'a/.gitignore': '!c/\nnew.ts' }),
    () => write(repository, { '.gitignore': 'two.ts' }),
    () => fs.rmSync(at('a/.gitignore')),
    () => write(root, { '.gitignore': '' }),
    () => write(root, { 'a/b/.git': 'gitdir: /repository/.git/worktrees/b' }),
    () => write(root, { 'a/b/.git': 'gitdir: /repository/.git/modules/b' }),
    () =>
      [
        ['a', 'was-a'],
        ['x', 'a'],
        ['was-a', 'x'],
      ].forEach(([from, to]) => fs.renameSync(at(from), at(to))),
    () => (fs.renameSync(at('x/b'), at('b')), fs.symlinkSync(at('b'), at('x/b'), 'junction')),
  ];
  let last;
  for (const change of changes) {
    // Only a folder that has been at rest is given a stamp.
    await setTimeout(60);
    last = discover(root, [''], isSource, last?.survey);
    change();
    const [second, first] = [last.survey, undefined].map((earlier) => discover(root, [''], isSource, earlier));
    expect([...second.files.keys()], String(change)).toEqual([...first.files.keys()]);
    expect([...first.files.keys()], String(change)).not.toEqual([...last.files.keys()]);
    expect(second.survey.scope).toBe(first.survey.scope);
  }
});

test('a folder at rest is not listed again', async () => {
  const root = folderWith({ 'a/one.ts': '', 'b/two.ts': '' });
  await setTimeout(60);
  const { survey } = discover(root, [''], isSource);
  write(root, { 'b/three.ts': '' });
  const asked = [];
  discover(root, [''], (file) => asked.push(file) > 0, survey);
  expect(asked.filter(Boolean).sort()).toEqual(['b/three.ts', 'b/two.ts']);
});

test("the times of a folder are not relied on where the file system's clock is coarse", () => {
  const stats = (time) => ({ size: 0, ino: 1, mtimeMs: time, ctimeMs: time });
  expect([2000, 2010, 2010.25].map((time) => folderStampOf(stats(time), 9000) !== undefined)).toEqual([
    false,
    false,
    true,
  ]);
});
