// `npm run bench -- [folder]`: measures the built CLI and a live engine on a temporary copy of a project.
// `--editor`, `--replay` and `--soak` each do something else instead. docs/performance.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { spawnSync } from 'cross-spawn';
import { measureCli } from './cli-rows.mjs';
import { copyProject } from './copies.mjs';
import { LIVE_ROWS, measureLive } from './live-rows.mjs';
import { readOptions } from './options.mjs';
import { CHECKOUT, bundleLive, runLive, showLive } from './processes.mjs';
import { heading, verdict } from './rows.mjs';
import { measureScale } from './scale-rows.mjs';

/** Ten copies of a larger project take many minutes and gigabytes, so that has to be asked for. */
const MOST_FILES_SCALED_UNASKED = 3_000;

async function measure(options, scratch) {
  const { folder, replay, soak, seed, pause } = options;
  const live = await bundleLive(scratch);
  heading(folder);
  if (replay) return showLive(live, 'replay', folder, { commits: replay, scratch });
  const project = copyProject(folder, path.join(scratch, 'project'));
  if (soak) return showLive(live, 'soak', project, { minutes: soak, seed, pause });

  const { files } = runLive(live, 'list', project);
  const wants = (row) => options.rows?.includes(row) ?? true;
  const run = { ...options, scratch, live, project, files, wants };
  console.log(`${files.length} source files`);
  if (wants('first') || wants('cli')) measureCli(run);
  if (LIVE_ROWS.some(wants)) measureLive(run);
  if (options.rows ? wants('scale') : files.length <= MOST_FILES_SCALED_UNASKED) measureScale(run);
  else if (!options.rows) console.log('\nTen times the files was left out at this size: ask for it with --rows scale.');
  return verdict();
}

function measureEditor({ folder, saves, seed }) {
  const env = { ...process.env, THROUGHLINE_BENCH: JSON.stringify({ folder, saves, seed }) };
  const run = (...args) => spawnSync('npm', args, { cwd: CHECKOUT, env, stdio: 'inherit' }).status ?? 1;
  return run('run', '-s', 'package') || run('exec', '--', 'vitest', 'run', '--config', 'test/bench/vitest.config.mts');
}

const options = readOptions();
if (options.editor) process.exit(measureEditor(options));
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-bench-')));
// An interrupt ends the measured process too, and its failure then clears the folder away.
process.on('SIGINT', () => {});
try {
  process.exitCode = await measure(options, scratch);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
