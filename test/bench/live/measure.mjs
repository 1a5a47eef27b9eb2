// A live engine that watches a project as in the editor, is told of each save, and is asked as by an agent.
import { subscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { Engine } from '../../../src/engine/engine';
import { warmUpTools } from '../../../src/operations/tools/served-folder';
import { applyEdit } from '../apply-edit.mjs';
import { heldMegabytes } from './memory.mjs';
import { KINDS, ask, questionMaker } from './questions.mjs';
import { mostUsed, renaming, timeSave } from './saves.mjs';

const FRESHNESS_CHECKS = 20;
const RENAMED_EXPORTS = 3;
const QUESTIONS_PER_SAVE = 4;

/** From a watcher's start, the first thing that happens is the write of the whole graph. */
async function stallOfFirstWrite() {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await new Promise((resolve) => subscribe('throughline:phase', ({ phase }) => phase === 'write' && resolve()));
  delays.disable();
  return delays.max / 1e6;
}

async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const ROWS = {
  async save(engine, { edits }) {
    const times = [];
    for (const edit of edits) times.push((await timeSave(engine, edit, () => applyEdit(edit))).time);
    return times;
  },

  async queries(engine, { edits, questions, seed }) {
    const preparation = await timeOf(() => warmUpTools(engine));
    const makeQuestion = questionMaker(engine.graph, seed);
    const times = Object.fromEntries(KINDS.map((kind) => [kind, { all: [], afterSave: [] }]));
    let saves = 0;
    for (let turn = 0; turn < questions; turn++) {
      for (const [i, kind] of KINDS.entries()) {
        // Each kind has its turn at being the first after a save.
        const isAfterSave = turn === 0 || (turn + i) % QUESTIONS_PER_SAVE === 0;
        if (isAfterSave) {
          const edit = edits[saves++ % edits.length];
          applyEdit(edit);
          await engine.update([edit.absolute]);
        }
        const input = makeQuestion(kind);
        const time = await timeOf(() => ask(engine, kind, input));
        times[kind].all.push(time);
        if (isAfterSave) times[kind].afterSave.push(time);
        await setTimeout(10);
      }
    }
    return { preparation, times };
  },

  async export(engine) {
    const results = [];
    for (const { node, users } of mostUsed(engine.graph, RENAMED_EXPORTS)) {
      const { texts, ...place } = renaming(engine.root, node);
      const saves = [];
      for (const text of texts) saves.push(await timeSave(engine, place, () => fs.writeFileSync(place.absolute, text)));
      results.push({
        id: node.id,
        users,
        times: saves.map(({ time }) => time),
        linked: saves.map(({ linked }) => linked),
      });
    }
    return results;
  },

  async check(engine) {
    await engine.flush();
    const times = [];
    for (let i = 0; i < FRESHNESS_CHECKS; i++) times.push(await timeOf(() => engine.refresh()));
    return times;
  },
};

export async function measure(root, { plan, rows, ...settings }) {
  const edits = JSON.parse(fs.readFileSync(plan, 'utf8'));
  const engine = await Engine.open(root);
  await engine.watch();
  const figures = { longestStall: await stallOfFirstWrite() };
  await engine.inSpareTime(() => []);
  for (const row of rows) figures[row] = await ROWS[row](engine, { ...settings, edits });
  await engine.flush();
  const size = { nodes: engine.graph.nodeCount, edges: engine.graph.edgeCount, held: heldMegabytes() };
  await engine.close();
  if (engine.writeError) throw new Error(engine.writeError);
  return { ...figures, ...size };
}
