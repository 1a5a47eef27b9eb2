// Every figure comes from a process of its own, so that none inherits warm code or memory from another.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { quantile } from './rows.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
export const CHECKOUT = beside('../..');
/** A row is not run again once it has taken this long. */
const LONGEST_REPEATED_MS = 60_000;
const QUIET_CODEGRAPH = { DO_NOT_TRACK: '1', CODEGRAPH_NO_UPDATE_CHECK: '1', CODEGRAPH_NO_DAEMON: '1' };

function timed(command, args, env) {
  const start = performance.now();
  const stdio = ['ignore', 'pipe', 'pipe', 'pipe'];
  const { status, output, error } = spawnSync(command, args, { stdio, env, encoding: 'utf8', maxBuffer: Infinity });
  const milliseconds = performance.now() - start;
  if (error) throw new Error(`${command} could not be run (${error.code}).`);
  if (status !== 0) throw new Error(`${[command, ...args].join(' ')} failed:\n${output[1]}${output[2]}`);
  return { milliseconds, output };
}

function runNode(args) {
  const { milliseconds, output } = timed(process.execPath, ['--require', beside('probe.cjs'), ...args]);
  return { milliseconds, output: output[1], ...JSON.parse(output[3]) };
}

export function runCli(...args) {
  return runNode([path.join(CHECKOUT, 'dist/cli.js'), ...args]);
}

/** GNU time gives the counter that our probe reads, for the largest of the command's processes. */
export function runCodeGraph(command, ...args) {
  const { milliseconds, output } = timed('time', ['-f', '\n%M', command, ...args], {
    ...process.env,
    ...QUIET_CODEGRAPH,
  });
  return { milliseconds, megabytes: Number(output[2].trimEnd().split('\n').at(-1)) / 1024 };
}

/** The contenders take turns, so that a drift of the machine meets all alike. Gives each one's medians. */
export function medians(repeat, contenders) {
  const runs = contenders.map(() => []);
  const end = performance.now() + LONGEST_REPEATED_MS;
  for (let turn = 0; turn < repeat && performance.now() < end; turn++) {
    contenders.forEach((run, i) => runs[i].push(run(turn)));
  }
  return runs.map((results) => {
    const medianOf = (field) =>
      quantile(
        results.map((result) => result[field]),
        0.5,
      );
    const middle = results.find(({ milliseconds }) => milliseconds === medianOf('milliseconds'));
    return { ...middle, megabytes: medianOf('megabytes'), runs: results.length };
  });
}

/** The engine with a driver around it. It uses the compiler, the workers and the page that are in dist. */
export async function bundleLive(scratch) {
  const dist = path.join(CHECKOUT, 'dist');
  const outfile = path.join(scratch, 'live.cjs');
  await esbuild.build({
    entryPoints: [beside('live/main.mjs')],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'process.env.THROUGHLINE_BUILD': '"bench"', __dirname: JSON.stringify(dist) },
    alias: { 'ts-morph': path.join(dist, 'compiler.js') },
    external: [path.join(dist, 'compiler.js')],
  });
  return outfile;
}

const liveArguments = (live, task, root, settings = {}) => ['--expose-gc', live, task, root, JSON.stringify(settings)];

export function runLive(...task) {
  const { output, megabytes } = runNode(liveArguments(...task));
  return { ...JSON.parse(output), megabytes };
}

/** For a task that prints as it goes. Gives its exit code. */
export function showLive(...task) {
  return spawnSync(process.execPath, liveArguments(...task), { stdio: 'inherit' }).status ?? 1;
}
