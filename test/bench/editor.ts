// `npm run bench -- FOLDER --editor`: the packaged extension in a real VS Code, on a copy of the folder.
// docs/performance.md has the method.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../editor/pages/workbench';
import { editorFor } from '../editor/support/editor';
import { Sandbox } from '../editor/support/sandbox';
import { measureDiff, SNAPSHOT } from './editor-diff';
import { measureReopening } from './editor-reopen';
import { measureViews } from './editor-views';
import { planEdits } from './edits.mjs';
import { heading, quantile, row } from './rows.mjs';
import { sourceFiles } from './source-files.mjs';

const { folder, saves, seed } = JSON.parse(process.env.THROUGHLINE_BENCH!);
/** Or TypeScript's server would load the whole project while we measure. */
const SETTINGS = { 'typescript.tsserver.useSyntaxServer': 'always' };

function lensRows(label: string, files: { milliseconds: number; count: number }[]) {
  const times = files.map(({ milliseconds }) => milliseconds);
  const lenses = files.reduce((sum, { count }) => sum + count, 0);
  expect(lenses, 'lenses that were measured').toBeGreaterThan(0);
  row(`${label}, median`, quantile(times, 0.5), undefined, `${lenses} lenses in ${files.length} files`);
  const slowest = files[times.indexOf(quantile(times, 1))];
  const longest = `longest ${Math.round(slowest.milliseconds)} ms, for ${slowest.count} lenses`;
  row(`${label}, p95`, quantile(times, 0.95), undefined, longest);
}

test('the editor is measured', async () => {
  const sandbox = new Sandbox(folder, SETTINGS);
  onTestFinished(() => sandbox.remove());
  const beside = (name: string) => path.join(sandbox.root, `${name}.json`);
  const edits = planEdits(sandbox.project, sourceFiles(sandbox.project), saves, seed);
  expect(edits.length, 'functions to edit').toBeGreaterThan(0);
  fs.writeFileSync(beside('edits'), JSON.stringify(edits));
  // The file that the probe shows at each start. It needs a lens on its first screen.
  const isDeclaredEarly = ({ absolute }) =>
    /^(.*\n){0,30}export (const|function|class) /.test(fs.readFileSync(absolute, 'utf8'));
  const shown = (edits.find(isDeclaredEarly) ?? edits[0]).absolute;
  const editor = editorFor(sandbox);
  let window, workbench: Workbench;
  // A profile slows the host's start, so the windows that time a start have none.
  const reopen = async (file = shown, isProfiled = false) => {
    await window?.close();
    fs.writeFileSync(beside('start'), JSON.stringify({ file, isProfiled }));
    window = await editor.open({ driver: path.resolve('test/bench/editor-probe') });
    workbench = new Workbench(window.page);
    return window.page;
  };
  onTestFinished(() => window?.close());
  await reopen(shown, true);
  const probe = async (command: string, name: string) => {
    await workbench.run(`Probe: ${command}`);
    await expect.poll(() => fs.existsSync(beside(name))).toBe(true);
    return JSON.parse(fs.readFileSync(beside(name), 'utf8'));
  };

  heading(folder);
  await expect.poll(() => fs.existsSync(`${sandbox.project}/.pixelcontextifly/graph.json`)).toBe(true);
  const whileIndexing = await probe('Report Stalls', 'stalls');
  fs.rmSync(beside('stalls'));
  await measureReopening(sandbox, window.page, reopen);
  await reopen(shown, true);
  await window.page.locator('.codelens-decoration a').first().waitFor({ timeout: 0 });
  await workbench.run('Throughline: Name a Snapshot');
  // Where there are earlier snapshots, it first asks which to name.
  const nameBox = window.page.getByPlaceholder('before refactoring');
  await nameBox.or(window.page.getByPlaceholder('What to keep')).waitFor({ timeout: 0 });
  if (await nameBox.isHidden()) await workbench.pick('as it is saved now');
  await nameBox.waitFor();
  await workbench.answer(SNAPSHOT);
  await window.page.locator('.statusbar-item', { hasText: 'Kept the snapshot' }).waitFor({ timeout: 0 });

  const { opened, relinked, saved } = await probe('Measure Lenses', 'lenses');
  lensRows('lenses of a file', opened);
  lensRows('lenses after a save', relinked);
  lensRows('save to lenses', saved);
  // The probe has asked for the largest impact that it saw, whose messages are the largest too.
  await workbench.impactTree.row('Code').waitFor();
  await workbench.impactTree.toggle('Code');
  console.log(`\nIn the tree: ${await workbench.impactTree.message()}\n`);
  await measureViews(workbench);
  await measureDiff(workbench, sandbox.project);
  const { ours, any, second } = await probe('Report Stalls', 'stalls');
  row(
    'longest stall, first index',
    whileIndexing.ours,
    undefined,
    `of the extension host on our account, ${whileIndexing.second.toFixed(1)} s after its start`,
  );
  row('longest stall, all the rest', ours, undefined, `on our account, ${second.toFixed(1)} s after its start`);
  row('longest busy stretch', any, undefined, "with the editor's own code and other extensions");
});
