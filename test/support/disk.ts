// Small projects in temporary folders, removed when their test ends.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export function write(root: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
}

export function folderWith(files: Record<string, string | Buffer> = {}) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function git(root: string, ...args: string[]) {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.excludesFile='];
  const options = settings.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...options, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Returns the commit. */
export function commitAll(root: string) {
  git(root, 'init');
  git(root, 'add', '.');
  git(root, 'commit', '--allow-empty', '-m', 'A commit');
  return git(root, 'rev-parse', 'HEAD');
}

export const inStore = (root: string, ...names: string[]) => path.join(root, '.pixelcontextifly', ...names);

export const storedGraph = (root: string) => JSON.parse(fs.readFileSync(inStore(root, 'graph.json'), 'utf8'));

/** The text of graph.json apart from `indexedAt`. */
export const timelessBytes = (root: string) =>
  fs.readFileSync(inStore(root, 'graph.json'), 'utf8').replace(/"indexedAt":"[^"]*"/, '');

/** Changes for every file of the store that is written again. */
export function storeIdentities(root: string) {
  const names = fs.readdirSync(inStore(root), { recursive: true }) as string[];
  const stats = names.map((name) => [name, fs.statSync(inStore(root, name))] as const);
  return Object.fromEntries(stats.filter(([, s]) => s.isFile()).map(([name, s]) => [name, `${s.ino} ${s.mtimeMs}`]));
}
