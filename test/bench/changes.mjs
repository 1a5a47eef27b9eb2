// Scores `changes --tests` on a repository's latest commits against the TypeScript checker.
//   node test/bench/changes.mjs CLONE [--commits 20] [--skip 0] [--keys FILE]
// It checks the commits out, so give it a clone of your own. `--keys` keeps the checker's answers for the next run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { parsePatch } from 'diff';
import { Project, ts } from 'ts-morph';
import { filesReaching, unitsOnLines } from './checker-reach.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '20' },
    skip: { type: 'string', default: '0' },
    keys: { type: 'string' },
    cli: { type: 'string', default: path.resolve(import.meta.dirname, '../../dist/cli.js') },
  },
});
const root = path.resolve(positionals[0]);
const run = (command, ...args) => execFileSync(command, args, { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
const lines = (text) => text.split('\n').filter(Boolean);
const isTest = (file) => /\.(test|spec)\.[jt]sx?$/.test(file);
const { paths, baseUrl } =
  ts.readConfigFile(path.join(root, 'tsconfig.json'), ts.sys.readFile).config.compilerOptions ?? {};
const project = new Project({
  compilerOptions: {
    paths,
    baseUrl: path.resolve(root, baseUrl ?? '.'),
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    strict: true,
  },
});

function testsByChecker(commit) {
  const wanted = new Set(lines(run('git', 'ls-files', '*.ts', '*.tsx')).map((file) => path.join(root, file)));
  for (const file of project.getSourceFiles()) {
    if (wanted.delete(file.getFilePath())) file.refreshFromFileSystemSync();
    else project.removeSourceFile(file);
  }
  for (const file of wanted) project.addSourceFileAtPath(file);
  const checker = project.getTypeChecker().compilerObject;
  const starts = parsePatch(run('git', 'diff', '-U0', `${commit}^`, commit)).flatMap(({ newFileName, hunks }) => {
    const file = project.getSourceFile(path.join(root, newFileName.slice(2)))?.compilerNode;
    if (!file || isTest(file.fileName)) return [];
    return hunks.flatMap(({ newStart, newLines }) => {
      const on = (first, length) => unitsOnLines(file, new Set(Array.from({ length }, (_, i) => first + i)));
      // Lines that were only removed count for the unit on both sides of them.
      return newLines > 0
        ? on(newStart, newLines)
        : on(newStart - 10, 10)
            .slice(-1)
            .filter((unit) => on(newStart, 10)[0] === unit);
    });
  });
  const files = project.getSourceFiles().map((file) => file.compilerNode);
  const reached = filesReaching(checker, files, starts, (file) => isTest(file.fileName));
  return [...reached].map((file) => path.relative(root, file.fileName)).filter(isTest);
}

const head = run('git', 'rev-parse', 'HEAD').trim();
const sources = ['src/*.ts', 'src/*.tsx', ':!*.test.ts', ':!*.test.tsx'];
const commits = lines(
  run('git', 'rev-list', '--no-merges', `--skip=${values.skip}`, `-${values.commits}`, head, '--', ...sources),
);
const keys = values.keys && fs.existsSync(values.keys) ? JSON.parse(fs.readFileSync(values.keys, 'utf8')) : {};
const totals = { commits: commits.length, needed: 0, missed: 0, selected: 0, all: 0, reasons: {} };
try {
  for (const commit of commits) {
    run('git', 'checkout', '-q', commit);
    keys[commit] ??= testsByChecker(commit);
    if (values.keys) fs.writeFileSync(values.keys, JSON.stringify(keys));
    const { tests, allTests } = JSON.parse(run(process.execPath, values.cli, 'changes', '--base', 'HEAD^', '--json'));
    const missed = keys[commit].filter((test) => !tests.some(({ file }) => file === test));
    console.log(
      `${commit.slice(0, 8)} needs ${keys[commit].length}, selects ${tests.length} of ${allTests}`,
      ...missed.map((file) => `MISSED ${file}`),
    );
    totals.needed += keys[commit].length;
    totals.missed += missed.length;
    totals.selected += tests.length;
    totals.all += allTests;
    for (const { reason } of tests) totals.reasons[reason] = (totals.reasons[reason] ?? 0) + 1;
  }
} finally {
  run('git', 'checkout', '-q', head);
}
console.log(JSON.stringify(totals));
process.exitCode = Number(totals.missed > 0);
