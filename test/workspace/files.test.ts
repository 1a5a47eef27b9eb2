import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { headCommit } from '../../src/workspace/git';
import { projectPathsOf, toProjectPath } from '../../src/workspace/paths';
import { MAX_FILE_BYTES, readInput } from '../../src/workspace/read-input';
import { stampOf } from '../../src/workspace/stamp';
import { commitAll, folderWith, git } from '../support/disk';

describe('paths', () => {
  test.each([
    ['c:\\Work\\Shop\\src\\a.ts', 'src/a.ts'],
    ['C:/Work/Shop/..a.ts', '..a.ts'],
    ['C:\\Work\\Shop', ''],
    ['C:\\Work\\Shop2\\a.ts', undefined],
    ['D:\\Work\\Shop\\a.ts', undefined],
  ])('on Windows, %s is %s', (file, expected) => {
    expect(toProjectPath('C:\\Work\\Shop', file, path.win32)).toBe(expected);
  });

  test('a file is found through a link to the project, even once it is gone', () => {
    const root = folderWith();
    const link = path.join(folderWith(), 'link');
    fs.symlinkSync(root, link);
    expect(projectPathsOf(root, path.join(link, 'gone/a.ts'))).toEqual(['gone/a.ts']);
  });
});

describe('stamps', () => {
  const stats = { size: 5, mtimeMs: 10_000.5, ctimeMs: 10_000.5, ino: 1 };

  test('there is none while a further edit could fall in the same tick', () => {
    expect(stampOf(stats, 10_010)).toBeUndefined();
    expect(stampOf(stats, 10_100)).toBeDefined();
    expect(stampOf({ ...stats, mtimeMs: 10_000, ctimeMs: 10_000 }, 11_900)).toBeUndefined();
  });

  test('an edit shows even if the size and the modification time stay', () => {
    expect(stampOf({ ...stats, ctimeMs: 10_500.5 }, 20_000)).not.toBe(stampOf(stats, 20_000));
  });
});

test('a file is read up to the size limit', () => {
  const root = folderWith({ 'fits.ts': Buffer.alloc(MAX_FILE_BYTES), 'big.ts': Buffer.alloc(MAX_FILE_BYTES + 1) });
  expect(Object.keys(readInput(root, 'fits.ts')!)).toEqual(['content']);
  expect(readInput(root, 'big.ts')).toEqual({ reason: 'is larger than 4 MiB' });
  expect(readInput(root, 'gone.ts')).toBeUndefined();
});

describe('HEAD', () => {
  test('is absent outside a repository and before the first commit', async () => {
    const root = folderWith();
    expect(await headCommit(root)).toBeUndefined();
    git(root, 'init');
    expect(await headCommit(root)).toBeUndefined();
  });

  test('is read from a subfolder, and from a worktree as its own', async () => {
    const root = folderWith({ 'src/a.ts': '' });
    const first = commitAll(root);
    const worktree = path.join(folderWith(), 'tree');
    git(root, 'worktree', 'add', worktree);
    const second = commitAll(root);
    expect([await headCommit(path.join(root, 'src')), await headCommit(worktree)]).toEqual([second, first]);
  });

  test('is read without running what the repository has configured', async () => {
    const root = folderWith({ 'a.ts': '' });
    const commit = commitAll(root);
    const marker = path.join(root, 'ran').replaceAll('\\', '/');
    for (const key of ['core.fsmonitor', 'core.pager', 'pager.rev-parse', 'core.sshCommand', 'alias.rev-parse']) {
      git(root, 'config', key, `${key.startsWith('alias') ? '!' : ''}touch "${marker}" #`);
    }
    expect(await headCommit(root)).toBe(commit);
    expect(fs.existsSync(marker)).toBe(false);
    // The configuration does bite a command that consults it.
    git(root, 'status');
    expect(fs.existsSync(marker)).toBe(true);
  });
});
