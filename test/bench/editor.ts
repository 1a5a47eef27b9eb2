// `npm run bench -- FOLDER --editor`: the packaged extension in a real VS Code, on a copy of the folder.
// docs/editor.md has the method.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../editor/pages/workbench';
import { editorFor } from '../editor/support/editor';
import { Sandbox } from '../editor/support/sandbox';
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
  row(`${label}, p95`, quantile(times, 0.95), undefined, `longest ${Math.round(quantile(times, 1))} ms`);
}

test('the editor is measured', async () => {
  const sandbox = new Sandbox(folder, SETTINGS);
  onTestFinished(() => sandbox.remove());
  const beside = (name: string) => path.join(sandbox.root, `${name}.json`);
  const edits = planEdits(sandbox.project, sourceFiles(sandbox.project), saves, seed);
  expect(edits.length, 'functions to edit').toBeGreaterThan(0);
  fs.writeFileSync(beside('edits'), JSON.stringify(edits));
  const { page, close } = await editorFor(sandbox).open({ driver: path.resolve('test/bench/editor-probe') });
  onTestFinished(close);
  const workbench = new Workbench(page);
  const probe = async (command: string, name: string) => {
    await workbench.run(`Probe: ${command}`);
    await expect.poll(() => fs.existsSync(beside(name))).toBe(true);
    return JSON.parse(fs.readFileSync(beside(name), 'utf8'));
  };

  heading(folder);
  await expect.poll(() => fs.existsSync(`${sandbox.project}/.pixelcontextifly/graph.json`)).toBe(true);
  const { opened, relinked, saved } = await probe('Measure Lenses', 'lenses');
  lensRows('lenses of a file', opened);
  lensRows('lenses after a save', relinked);
  lensRows('save to lenses', saved);
  // The probe has asked for the largest impact that it saw, whose messages are the largest too.
  await workbench.impactTree.row('Code').waitFor();
  await workbench.impactTree.toggle('Code');
  console.log(`\nIn the tree: ${await workbench.impactTree.message()}\n`);
  await measureViews(workbench);
  const { ours, any, second } = await probe('Report Stalls', 'stalls');
  row('longest stall of the host', ours, undefined, `on our account, ${second.toFixed(1)} s after its start`);
  row('longest busy stretch', any, undefined, "with the editor's own code and other extensions");
});
