// `npm run bench -- [folder]`: measures the built CLI and a live engine on a temporary copy of a project.
// With `--editor` it measures the packaged extension in a real VS Code instead. docs/performance.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import spawn from 'cross-spawn';
import { applyEdit } from './apply-edit.mjs';
import { planEdits } from './edits.mjs';
import { bundleLive, runNode } from './processes.mjs';
import { heading, quantile, row } from './rows.mjs';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    saves: { type: 'string', default: '40' },
    seed: { type: 'string', default: '1' },
    editor: { type: 'boolean' },
  },
});
// npm runs a script in the package's folder, and INIT_CWD is where the user stood.
const folder = path.resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? path.join(checkout, 'fixtures/shop'));

function cli(label, ...args) {
  const { milliseconds, megabytes, phases } = runNode(path.join(checkout, 'dist/cli.js'), args);
  const split = Object.entries(phases).map(([phase, time]) => `${phase} ${Math.round(time)}`);
  row(label, milliseconds, megabytes, split.join(', '));
}

async function measure(scratch) {
  const project = path.join(scratch, 'project');
  const isCopied = (file) => !['node_modules', '.pixelcontextifly'].includes(path.basename(file));
  fs.cpSync(fs.realpathSync(folder), project, { recursive: true, verbatimSymlinks: true, filter: isCopied });
  heading(folder);
  console.log(`${''.padEnd(30)}${'time'.padStart(10)}${'peak memory'.padStart(13)}   phases in ms`);

  cli('first index', 'index', project);
  cli('index, no edit', 'index', project);
  cli('search, no edit', 'search', project, 'index');
  const live = await bundleLive(checkout, scratch);
  const edits = planEdits(project, JSON.parse(runNode(live, ['list', project]).output), values.saves, values.seed);
  if (edits.length === 0) return console.log('\nThere is no function to edit, so no save was measured.');
  applyEdit(edits[0]);
  cli('index, one edit', 'index', project);

  const plan = path.join(scratch, 'edits.json');
  fs.writeFileSync(plan, JSON.stringify(edits));
  const { output, megabytes } = runNode(live, ['save', project, plan]);
  const { times, checks, longestStall, size } = JSON.parse(output);
  row('save to answer, median', quantile(times, 0.5), megabytes, `${times.length} saves on a live engine`);
  row('save to answer, p95', quantile(times, 0.95));
  row('nothing changed, median', quantile(checks, 0.5), undefined, 'the check before each answer to an agent');
  row('longest stall, writing behind', longestStall);
  console.log(`\n${size.files} source files, ${size.nodes} nodes, ${size.edges} edges`);
}

function measureEditor() {
  const env = { ...process.env, THROUGHLINE_BENCH: JSON.stringify({ ...values, folder }) };
  const run = (...args) => spawn.sync('npm', args, { cwd: checkout, env, stdio: 'inherit' }).status ?? 1;
  return run('run', '-s', 'package') || run('exec', '--', 'vitest', 'run', '--config', 'test/bench/vitest.config.mts');
}

const isFolder = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory();
if (!isFolder || !/^[1-9]\d*$/.test(values.saves)) {
  console.error(isFolder ? '--saves takes a positive whole number.' : `${folder} is not a folder.`);
  process.exit(2);
}
if (values.editor) process.exit(measureEditor());
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-bench-'));
await measure(scratch).finally(() => fs.rmSync(scratch, { recursive: true, force: true }));
