// Whole processes of the CLI, and of CodeGraph on a copy of its own.
import path from 'node:path';
import { applyEdit } from './apply-edit.mjs';
import { copyProject, removeStores } from './copies.mjs';
import { planEdits } from './edits.mjs';
import { medians, runCli, runCodeGraph } from './processes.mjs';
import { SIZE, atLeast, atMost, processRow, figureRow, times } from './rows.mjs';

export function measureCli({ folder, scratch, project, files, codegraph, repeat, seed, wants }) {
  const tools = [{ root: project, index: () => runCli('index', project), update: () => runCli('index', project) }];
  if (codegraph) {
    const root = copyProject(folder, path.join(scratch, 'rival'));
    const run = (...args) => runCodeGraph(codegraph, ...args, root);
    tools.push({ root, index: () => run('init', '--yes'), update: () => run('sync') });
  }
  const isLarge = files.length >= SIZE.large;

  function compare(label, run, speed, memory) {
    const [ours, rival] = medians(
      repeat,
      tools.map((tool) => (turn) => run(tool, turn)),
    );
    console.log();
    processRow(label, ours);
    if (!rival) return;
    processRow('  CodeGraph', rival);
    figureRow('  our speed', atLeast(rival.milliseconds / ours.milliseconds, speed, times));
    if (memory) figureRow('  our memory', atMost(ours.megabytes / rival.megabytes, memory, times));
  }

  function firstIndex({ root, index }) {
    removeStores(root);
    return index();
  }

  const firstSpeed = isLarge ? 5 : files.length >= SIZE.medium ? 3 : 2;
  if (wants('first')) compare('first index', firstIndex, firstSpeed, isLarge ? 0.5 : 1);
  else tools.forEach(firstIndex);
  if (wants('cli')) {
    const speed = isLarge ? 2 : 1;
    compare('index, no edit', ({ update }) => update(), speed);
    const edits = planEdits(project, files, repeat, seed);
    const editAndUpdate = ({ root, update }, turn) => {
      applyEdit({ ...edits[turn], absolute: path.join(root, edits[turn].file) });
      return update();
    };
    if (edits.length > 0) compare('index, one edit', editAndUpdate, speed);
    else console.log('\nThere is no function to edit, so no index after an edit was measured.');
    console.log();
    processRow('search, no edit', medians(repeat, [() => runCli('search', project, 'index')])[0]);
  }
  if (!codegraph) console.log("\nThe targets of these rows are ratios to CodeGraph's figures, and need --codegraph.");
}
