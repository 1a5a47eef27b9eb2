// Every figure comes from a process of its own, so that none inherits warm code or memory from another.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export function runNode(script, args) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', beside('probe.cjs'), script, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${path.basename(script)} ${args[0]} failed:\n${output[1]}${output[2]}`);
  return { milliseconds, output: output[1], ...JSON.parse(output[3]) };
}

/** The engine with a driver around it. It uses the compiler, the workers and the page that are in dist. */
export async function bundleLive(checkout, scratch) {
  const dist = path.join(checkout, 'dist');
  const outfile = path.join(scratch, 'live.cjs');
  await esbuild.build({
    entryPoints: [beside('live.mjs')],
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
