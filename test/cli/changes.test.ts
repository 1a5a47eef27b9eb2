import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, folderWith, git, write } from '../support/disk';
import { built, throughline } from './built';

const MATH = 'export function add(a, b) {\n  return a + b;\n}\n\nexport function sub(a, b) {\n  return a - b;\n}\n';
const FILES = {
  'package.json': '{}\n',
  'src/math.ts': MATH,
  'src/naïve "x".ts': 'export const odd = () => 1;\n',
  'src/with space.ts': 'export const spaced = () => 1;\n',
  'src/crlf.ts': 'export function a() {\r\n  return 1;\r\n}\r\nexport function b() {\r\n  return 2;\r\n}\r\n',
  'src/add.test.ts': "import { add } from './math';\nadd(1, 2);\n",
  'src/sub.test.ts': "import { sub } from './math';\nsub(1, 2);\n",
  'logo.png': Buffer.from([137, 80, 0, 1]),
};
if (process.platform === 'win32') delete FILES['src/naïve "x".ts'];

function repository(files = FILES) {
  const dir = folderWith(files);
  commitAll(dir);
  return dir;
}
const piped = (dir, input, ...args) =>
  spawnSync(process.execPath, [built('cli.js'), 'changes', '--diff', '-', ...args], {
    cwd: dir,
    input,
    encoding: 'utf8',
  });
const rawDiff = (dir, ...args) => spawnSync('git', ['diff', ...args], { cwd: dir, encoding: 'utf8' }).stdout;
function digest({ stdout, stderr }) {
  expect(stderr).toBe('');
  const { changed, unjudged, tests } = JSON.parse(stdout);
  return {
    changed: changed.map(({ change, id }) => `${change} ${id}`),
    unjudged: unjudged.map((file) => file.path),
    tests,
  };
}

test('--tests prints only the paths, for an edit that is not committed', () => {
  const dir = repository();
  expect(throughline(['changes'], dir).stdout).toContain('No file is changed.');
  write(dir, { 'src/math.ts': MATH.replace('a - b', 'b - a') });
  expect(throughline(['changes', '--tests'], dir)).toMatchObject({
    status: 0,
    stdout: 'src/sub.test.ts\n',
    stderr: '',
  });
  write(dir, { 'package-lock.json': '{}' });
  expect(throughline(['changes', '--tests'], dir)).toMatchObject({
    stdout: 'src/add.test.ts\nsrc/sub.test.ts\n',
    stderr: expect.stringContaining('package-lock.json'),
  });
});

test('a Go handler selects the tests of the package that registers it', () => {
  const handler =
    'package api\n\nimport "net/http"\n\nfunc list(w http.ResponseWriter, r *http.Request) { w.WriteHeader(200) }\n';
  const dir = repository({
    'go.mod': 'module shop\n',
    'api/list.go': handler,
    'api/routes.go': 'package api\n\nimport "net/http"\n\nfunc Routes() { http.HandleFunc("GET /orders", list) }\n',
    'api/routes_test.go': 'package api\n\nfunc TestRoutes() { Routes() }\n',
    'sum/sum.go': 'package sum\n\nfunc Add() {}\n',
    'sum/sum_test.go': 'package sum\n\nfunc TestAdd() { Add() }\n',
  });
  write(dir, { 'api/list.go': handler.replace('200', '204') });
  expect(throughline(['changes', '--tests'], dir).stdout).toBe('api/routes_test.go\n');
});

test('a base, an applied diff and one still to apply agree, on all that git writes', () => {
  const dir = repository();
  const edits = Object.entries(FILES).filter(([name]) => /naïve|crlf/.test(name));
  write(dir, Object.fromEntries(edits.map(([name, text]) => [name, String(text).replace('1', '3')])));
  write(dir, { 'logo.png': Buffer.from([137, 80, 0, 2]), 'src/new.ts': 'export const fresh = 1;', 'src/empty.ts': '' });
  fs.rmSync(path.join(dir, 'src/math.ts'));
  git(dir, 'mv', 'src/with space.ts', 'src/moved here.ts');
  git(dir, 'add', '.');
  const expected = digest(throughline(['changes', '--json'], dir));
  expect(expected.changed).toEqual(
    expect.arrayContaining([
      'deleted src/math.ts#add',
      'moved src/moved here.ts#spaced',
      'added src/new.ts#fresh',
      ...edits.map(([name]) => `modified ${name}#${name.includes('crlf') ? 'a' : 'odd'}`),
    ]),
  );
  expect(expected.changed).not.toContain('modified src/crlf.ts#b');
  expect(expected.unjudged).toEqual(['logo.png']);
  const diffs = [[], ['-U0'], ['--binary'], ['--no-prefix'], ['--src-prefix=c/', '--dst-prefix=i/']].map((options) =>
    rawDiff(dir, '--cached', ...options),
  );
  for (const diff of [...diffs, diffs[0].replace(/\r?\n/g, '\r\n')])
    expect(digest(piped(dir, diff, '--json'))).toEqual(expected);
  git(dir, 'reset', '--hard');
  expect(digest(piped(dir, diffs[0], '--json'))).toEqual(expected);
  expect(piped(dir, diffs[0]).stdout).toContain('if it is applied');
});

test('a diff without prefixes, and a project below the top of its repository', () => {
  const top = repository({ 'yarn.lock': 'a\n', 'a/src/math.ts': MATH, 'a/src/add.test.ts': FILES['src/add.test.ts'] });
  write(top, { 'a/src/math.ts': MATH.replace('a - b', 'b - a'), 'yarn.lock': 'b\n' });
  const dir = path.join(top, 'a');
  expect(digest(piped(dir, rawDiff(top, '--no-prefix'), '--json'))).toMatchObject({
    changed: ['modified src/math.ts#sub'],
    unjudged: ['../yarn.lock'],
    tests: [{ file: 'src/add.test.ts', reason: 'widened' }],
  });
  expect(throughline(['changes'], dir).stdout).toMatch(/above this folder[^]*modified `sub`/);
});

test('what is no fitting diff or base is refused', () => {
  const dir = repository();
  const patch = (name, hunk = '@@ -1 +1 @@\n-one\n+two\n') => `--- a/${name}\n+++ b/${name}\n${hunk}`;
  const refusals = [
    [patch('src/math.ts'), 'does not fit'],
    [patch('src/missing.ts'), 'does not fit'],
    [patch('../outside.ts'), 'no path inside'],
    [patch('src/math.ts', '@@ -1,5 +1,5 @@\n-one\n'), 'damaged'],
    [patch('x') + patch('x'), 'twice'],
    ['hello', 'not a unified diff'],
    ['x'.repeat(17 * 1024 * 1024), 'larger than 16 MiB'],
  ];
  for (const [diff, message] of refusals) {
    expect(piped(dir, diff, '--tests')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  }
  expect(piped(dir, '', '--base', 'HEAD').status).toBe(2);
  expect(throughline(['changes', '--base=--output=x'], dir).stderr).toContain('There is no branch');
  expect(throughline(['changes', '--diff', 'none.patch'], dir).stderr).toContain('cannot be read');
  expect(throughline(['changes'], folderWith(FILES)).stderr).toContain('no git repository');
});

test('an ignored file is not read, and a checkout with other line endings is no change', () => {
  const dir = repository({ ...FILES, '.gitignore': '.env\n' });
  write(dir, { '.env': 'KEY=1\n', 'src/math.ts': MATH.replaceAll('\n', '\r\n') });
  expect(throughline(['changes'], dir).stdout).toContain('No file is changed.');
  const guess = (value) => piped(dir, `--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-KEY=0\n+KEY=${value}\n`).stdout;
  expect(guess(1)).toContain('`.env` is ignored');
  expect(guess(2)).toBe(guess(1));
});

test("the repository's filters are not run", () => {
  const dir = repository({ ...FILES, '.gitattributes': '*.ts filter=mark diff=mark\n' });
  for (const key of ['filter.mark.clean', 'diff.mark.textconv', 'core.fsmonitor'])
    git(dir, 'config', key, 'touch ran; cat');
  write(dir, { 'src/math.ts': MATH.replace('a - b', 'b - a') });
  expect(throughline(['changes', '--tests'], dir).stdout).toBe('src/sub.test.ts\n');
  expect(fs.existsSync(path.join(dir, 'ran'))).toBe(false);
});

const SERVED = {
  'package.json': '{ "dependencies": { "express": "4" } }',
  'src/math.ts': MATH,
  'src/index.ts': "export * from './math';\n",
  'src/sum.ts': "import { add } from './math';\nexport const sum = () => add(1, 2);\n",
  'src/less.ts': "import { sub } from './index';\nexport const less = () => sub;\n",
  'src/boot.ts': 'console.log(1);\n',
  'src/server.ts': `import './boot';
import express from 'express';
const app = express();
app.post('/api/orders', (req, res) => res.json(1));
app.get('/api/orders', (req, res) => res.json(2));
app.get('/api/:any', (req, res) => res.json(3));
`,
  'src/client.ts': `export const save = () => fetch('/api/orders', { method: 'POST' });
export const load = () => fetch('/api/orders');
`,
};
const edit = (dir, file, from, to = '') => write(dir, { [file]: SERVED[file].replace(from, to) });
const changesIn = (dir) => JSON.parse(throughline(['changes', '--json'], dir).stdout);

test.each([
  ['a deleted endpoint', (dir) => edit(dir, 'src/server.ts', /app.post.*/), 'src/client.ts#save'],
  ['an endpoint that another takes over', (dir) => edit(dir, 'src/server.ts', /app.get.*/), 'src/client.ts#load'],
  ['a moved file', (dir) => git(dir, 'mv', 'src/math.ts', 'src/m2.ts'), 'src/sum.ts#sum'],
  ['a moved file without names', (dir) => git(dir, 'mv', 'src/boot.ts', 'src/b2.ts'), 'src/server.ts'],
  ['a moved importer', (dir) => git(dir, 'mv', 'src/sum.ts', 'sum.ts'), 'src/sum.ts#sum'],
  ['a dropped export', (dir) => edit(dir, 'src/math.ts', 'export '), 'src/sum.ts#sum'],
  ['an emptied barrel', (dir) => edit(dir, 'src/index.ts', /.*/), 'src/less.ts#less'],
])('%s that is still used is a high risk', (_, change, user) => {
  const dir = repository(SERVED);
  change(dir);
  const { risk, stillUsed } = changesIn(dir);
  expect(stillUsed.map(({ from }) => from)).toContain(user);
  expect(risk.level).toBe('high');
});

test('a dropped export keeps its dependents, and a move with its imports breaks nothing', () => {
  const dir = repository(SERVED);
  edit(dir, 'src/math.ts', 'export ');
  expect(changesIn(dir).affected.map(({ name }) => name)).toContain('sum');
  write(dir, { 'src/math.ts': MATH });
  git(dir, 'mv', 'src/math.ts', 'src/m2.ts');
  for (const file of ['src/sum.ts', 'src/index.ts']) edit(dir, file, './math', './m2');
  expect(changesIn(dir).stillUsed).toEqual([]);
});

test('Markdown that code imports selects tests, and other Markdown none', () => {
  const dir = repository({
    'package.json': '{}',
    'prompt.md': 'a',
    'src/prompt.md': 'a',
    'src/ask.ts': "import prompt from './prompt.md?raw';\nexport const ask = () => prompt;\n",
    'src/ask.test.ts': "import { ask } from './ask';\nask();\n",
  });
  write(dir, { 'prompt.md': 'b' });
  expect(changesIn(dir).tests).toEqual([]);
  write(dir, { 'src/prompt.md': 'b' });
  expect(changesIn(dir)).toMatchObject({ tests: [{ file: 'src/ask.test.ts' }], risk: { level: 'unknown' } });
});

test('a diff of files above the project alone is taken if it fits there', () => {
  const dir = repository({ 'lock.json': '1\n', 'app/lock.json': '0\n', 'app/a.ts': 'export const a = 1;\n' });
  write(dir, { 'lock.json': '2\n' });
  const diff = rawDiff(dir);
  expect(digest(piped(dir, diff, 'app', '--json')).unjudged).toEqual(['../lock.json']);
  write(dir, { 'lock.json': '3\n' });
  expect(piped(dir, diff, 'app').stderr).toContain('does not fit');
});
