// Edits, creates, deletes and asks under one watching engine, and reports its memory over time.
import { setTimeout } from 'node:timers/promises';
import { Engine } from '../../../src/engine/engine';
import { warmUpTools } from '../../../src/operations/tools/served-folder';
import { impactCounts } from '../../../src/queries/impact';
import { atMost, mb, quantile, figureRow, verdict } from '../rows.mjs';
import { churn } from './churn.mjs';
import { heldMegabytes } from './memory.mjs';
import { KINDS, ask, picker, questionMaker } from './questions.mjs';

const STEPS = Object.entries({ edit: 20, create: 6, remove: 3, rename: 1, ask: 20 }).flatMap(([step, weight]) =>
  Array(weight).fill(step),
);
const MOST_SAMPLES = 60;
/** In percent, over the second half: the first is for caches to fill. */
const MOST_GROWTH = 3;

/** The median of the slopes between all pairs of samples, which a few odd ones do not sway. */
function slopeOf(samples) {
  const slopes = samples.flatMap((a, i) => samples.slice(i + 1).map((b) => (b.held - a.held) / (b.minute - a.minute)));
  return quantile(slopes, 0.5);
}

function reportTrend(samples) {
  const late = samples.slice(samples.length / 2);
  const slope = slopeOf(late);
  const level = quantile(
    late.map(({ held }) => held),
    0.5,
  );
  const growth = (100 * slope * (late.at(-1).minute - late[0].minute)) / level;
  const note = `${(slope * 60).toFixed(1)} MB an hour, at ${mb(level)}`;
  figureRow(
    'growth over the second half',
    atMost(growth, MOST_GROWTH, (share) => `${share.toFixed(1)}%`),
    note,
  );
}

export async function soak(root, { minutes, seed, pause }) {
  const engine = await Engine.open(root);
  await engine.watch();
  await warmUpTools(engine);
  const pick = picker(`soak ${seed}`);
  const changes = churn(engine, pick);
  const makeQuestion = questionMaker(engine.graph, seed);

  async function step(name) {
    if (name === 'ask') {
      const kind = pick(KINDS);
      await engine.refresh();
      await ask(engine, kind, makeQuestion(kind));
      return warmUpTools(engine);
    }
    const paths = changes[name]();
    // Half of the changes are saves in an editor, and the others are left to the watcher.
    if (pick([true, false])) return;
    await engine.update(paths);
    impactCounts(
      engine.graph,
      paths.flatMap((path) => engine.graph.node(engine.projectPath(path)) ?? []),
    );
  }

  const count = Math.min(MOST_SAMPLES, minutes * 6);
  const samples = [];
  const [start, startCpu] = [performance.now(), process.cpuUsage()];
  const now = () => (performance.now() - start) / 60_000;
  let steps = 0;
  console.log(['minute', 'steps', 'in use', 'resident'].map((title) => title.padStart(10)).join(''));
  while (samples.length < count) {
    for (; now() < (minutes * (samples.length + 1)) / count; steps++)
      await step(pick(STEPS)).then(() => setTimeout(pause));
    // A write under way holds buffers, which would be noise.
    await engine.flush();
    const sample = { minute: now(), held: heldMegabytes() };
    samples.push(sample);
    const cells = [
      sample.minute.toFixed(1),
      `${steps}`,
      `${sample.held.toFixed(1)} MB`,
      mb(process.memoryUsage.rss() / 2 ** 20),
    ];
    console.log(cells.map((cell) => cell.padStart(10)).join(''));
  }
  const { user, system } = process.cpuUsage(startCpu);
  console.log();
  figureRow('share of one core', `${((user + system) / 10 / (performance.now() - start)).toFixed(0)}%`);
  reportTrend(samples);

  await engine.refresh();
  const faults = Object.values(await engine.audit({ repair: false })).flatMap(
    (found) => found ?? 'There is no graph.json.',
  );
  figureRow('differences from a clean build', atMost(faults.length, 0, String), faults.slice(0, 3).join(' '));
  await engine.close();
  process.exitCode = verdict();
}
