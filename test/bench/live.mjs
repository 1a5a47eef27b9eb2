// The benchmark's live engine: it watches a project as in the editor, and is told of each save.
import fs from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { subscribe } from 'node:diagnostics_channel';
import { Engine } from '../../src/engine/engine';
import { impact } from '../../src/queries/impact';
import { declarationsAt } from '../../src/queries/resolve-target';
import { applyEdit } from './apply-edit.mjs';
import { sourceFiles } from './source-files.mjs';

const PAUSE_BETWEEN_SAVES_MS = 100;
const FRESHNESS_CHECKS = 20;

/** From a watcher's start, the first thing that happens is the write of the whole graph. */
async function stallOfFirstWrite() {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await new Promise((resolve) => subscribe('throughline:phase', ({ phase }) => phase === 'write' && resolve()));
  delays.disable();
  return delays.max / 1e6;
}

async function save(root, plan) {
  const engine = await Engine.open(root);
  fs.rmSync(`${root}/.pixelcontextifly`, { recursive: true });
  await engine.watch();
  const longestStall = await stallOfFirstWrite();
  const times = [];
  let size;
  for (const edit of JSON.parse(fs.readFileSync(plan, 'utf8'))) {
    applyEdit(edit);
    const start = performance.now();
    size = await engine.update([edit.absolute]);
    const file = engine.graph.node(edit.file);
    impact(engine.graph, declarationsAt(engine.graph, file, edit.line)[0] ?? file);
    times.push(performance.now() - start);
    if (size.parsed !== 1) throw new Error(`The save of ${edit.file} parsed ${size.parsed} files.`);
    await setTimeout(PAUSE_BETWEEN_SAVES_MS);
  }
  const checks = [];
  for (let i = 0; i < FRESHNESS_CHECKS; i++) checks.push((await engine.refresh()).milliseconds);
  await engine.close();
  if (engine.writeError) throw new Error(engine.writeError);
  return { times, checks, longestStall, size };
}

const [command, root, plan] = process.argv.slice(2);
Promise.resolve({ list: sourceFiles, save }[command](fs.realpathSync.native(root), plan)).then((result) =>
  console.log(JSON.stringify(result)),
);
