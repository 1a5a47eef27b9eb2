// The review of the packaged extension, against git and a named snapshot. The steps share one window, in order.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git } from '../support/disk';
import { openWindow } from './support/window';

const CONTROLLER = 'apps/api/src/orders/orders.controller.ts';
const CLIENT = 'apps/web/src/lib/orders.ts';
const lines = {} as { method: number };

function edit(file: string, change: (text: string) => string) {
  window.sandbox.write(file, change(fs.readFileSync(path.join(window.sandbox.project, file), 'utf8')));
}

const window = openWindow((sandbox) => {
  commitAll(sandbox.project);
  git(sandbox.project, 'branch', 'release');
  lines.method = sandbox.lineOf(CONTROLLER, '@Delete');
  edit(CONTROLLER, (text) => text.replace(/\n {2}@Delete[^]*/, '}\n'));
  for (const file of [CLIENT, 'apps/web/src/hooks/useCheckout.ts'])
    edit(file, (text) => text.replaceAll('placeOrder', 'submitOrder'));
  commitAll(sandbox.project);
  return {};
});

const review = () => window.workbench.reviewTree;

async function compareWith(choice: string) {
  await window.workbench.run('Throughline: Diff Against Snapshot');
  await window.workbench.page.locator('.quick-input-title', { hasText: 'Branch or Commit' }).waitFor();
  await window.workbench.pick(choice);
}

test('against a branch, the review leads with the endpoint that is still called', async () => {
  await expect.poll(() => window.sidebar.title()).toBe('Overview');
  await compareWith('release');
  await expect
    .poll(() => review().rows())
    .toEqual([
      'Endpoints removed but still called',
      ' DELETE /api/orders/:id',
      '  cancelOrder',
      'Moved and renamed',
      ' placeOrder → submitOrder',
      'Removed',
      ' DELETE /api/orders/:id',
      'Changed',
      ' OrdersController',
    ]);
  await expect.poll(() => window.sidebar.title()).toMatch(/^Changes since release/);
  await expect
    .poll(async () => (await window.sidebar.headings()).slice(0, 3))
    .toEqual(['Endpoints still called', 'Their callers', 'Moved or renamed']);
  expect(await window.sidebar.card('submitOrder').innerText()).toContain('renamed from placeOrder');
  expect(await window.sidebar.overlaps()).toEqual([]);
});

test('a call opens in the file as it is, and what was removed in its old text', async () => {
  const { workbench, sandbox } = window;
  await review().row('cancelOrder').click();
  await expect.poll(() => workbench.cursor()).toBe(`orders.ts:${sandbox.lineOf(CLIENT, 'api.delete')}`);
  await review().row('DELETE /api/orders/:id').click();
  const release = git(sandbox.project, 'rev-parse', '--short=7', 'release');
  await expect.poll(() => workbench.cursor()).toBe(`orders.controller.ts @ release (${release}):${lines.method}`);
  expect(await workbench.editorText()).toContain("@Delete(':id')");
});

test('a named snapshot can be compared with, and its review follows saves', async () => {
  const { workbench, sandbox } = window;
  await workbench.run('Throughline: Name a Snapshot');
  await workbench.answer('before cleaning');
  await workbench.page.locator('.statusbar-item', { hasText: 'Kept the snapshot' }).waitFor();
  await compareWith('before cleaning');
  await expect.poll(() => review().message()).toBe('The structure is the same.');
  sandbox.write(
    'packages/shared/src/audit.ts',
    "import { api } from '../../../apps/web/src/lib/api';\nexport const audit = api;\n",
  );
  await expect
    .poll(async () => (await review().rows()).slice(0, 2))
    .toEqual(['New dependencies between packages', ' packages/shared → apps/web']);
});
