// The rows of a live engine. One process measures them all.
import fs from 'node:fs';
import path from 'node:path';
import { removeStores } from './copies.mjs';
import { planEdits } from './edits.mjs';
import { runLive } from './processes.mjs';
import { SIZE, atMost, mb, ms, quantile, figureRow } from './rows.mjs';

export const LIVE_ROWS = ['save', 'export', 'queries', 'check'];

const spread = (values) =>
  `median ${ms(quantile(values, 0.5))}, longest ${ms(quantile(values, 1))}, of ${values.length}`;

export function measureLive({ scratch, live, project, files, saves, questions, seed, wants }) {
  console.log();
  const edits = planEdits(project, files, saves, seed);
  if (edits.length === 0) return console.log('There is no function to edit, so no live engine was measured.');
  const plan = path.join(scratch, 'edits.json');
  fs.writeFileSync(plan, JSON.stringify(edits));
  removeStores(project);
  const found = runLive(live, 'measure', project, { plan, questions, seed, rows: LIVE_ROWS.filter(wants) });
  if (found.save) {
    figureRow('save to answer, median', atMost(quantile(found.save, 0.5), files.length >= SIZE.large ? 100 : 50, ms));
    figureRow('save to answer, p95', ms(quantile(found.save, 0.95)), spread(found.save));
  }
  for (const { id, users, times, linked } of found.export ?? []) {
    const note = `${id}, used in ${users} files: ${times.map(ms).join(' and ')}, linked ${linked.join(' and ')}`;
    figureRow('save of a much-used export', atMost(Math.max(...times), 1000, ms), note);
  }
  if (found.export?.length === 0) console.log('No declaration is used in another file, so no export was renamed.');
  for (const [kind, { all, afterSave }] of Object.entries(found.queries?.times ?? {})) {
    figureRow(`${kind}, p95`, atMost(quantile(all, 0.95), 50, ms), spread(all));
    figureRow('  of those right after a save', atMost(quantile(afterSave, 0.95), 50, ms), spread(afterSave));
  }
  if (found.queries) figureRow('preparing for questions', ms(found.queries.preparation), 'once, in spare time');
  if (found.check)
    figureRow('nothing changed, median', atMost(quantile(found.check, 0.5), 150, ms), spread(found.check));
  figureRow('longest stall, writing behind', ms(found.longestStall));
  figureRow(
    'live engine, memory in use',
    mb(found.held),
    `peak ${mb(found.megabytes)}; ${found.nodes} nodes, ${found.edges} edges`,
  );
}
