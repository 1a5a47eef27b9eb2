// A name that is HTML, a link to a command, an icon and emphasis at once stays text all over the editor.
import type { Locator } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { commitAll, git } from '../support/disk';
import { openWindow } from './support/window';

const NAME = '<img src=x>[a](command:b)$(bug)**c**';
const MEMBER = `Odd.${NAME}`;
const SERVER = `import express from 'express';
export class Odd {
  static '${NAME}'() {
    return fetch('/odd');
  }
}
const app = express();
app.get('/odd', Odd['${NAME}']);
export const ask = () => fetch('/odd');
`;

const window = openWindow((sandbox) => {
  commitAll(sandbox.project);
  sandbox.write('odd.ts', SERVER);
  return {};
});

async function expectText(place: Locator, text = NAME) {
  await expect.poll(async () => (await place.innerText()).replaceAll('\u200b', '').replace(/\s/g, ' ')).toContain(text);
  expect(await place.locator('img, .codicon-bug, [data-href^="command:b"], [href^="command:b"]').count()).toBe(0);
}

test('in a lens', async () => {
  await expect.poll(() => window.sidebar.title()).toBe('Overview');
  await window.workbench.openFile('odd.ts');
  await expectText(window.workbench.page.locator('.codelens-decoration', { hasText: 'Called from' }));
});

test('in a hover', async () => {
  const { workbench } = window;
  await expect.poll(() => workbench.hoverText("('/odd');")).toContain(`Handled by ${MEMBER}`);
  await expectText(workbench.page.locator('.monaco-editor .monaco-hover:visible'));
});

test('in the explorer, its search and its details', async () => {
  const { sidebar } = window;
  await sidebar.find('img src');
  await sidebar.body.locator('.card.focus').click();
  for (const part of ['h1', '.card.focus', '.details']) await expectText(sidebar.body.locator(part).first(), '**c**');
  expect(await sidebar.title()).toBe(`Around ${MEMBER}`);
  expect(await sidebar.body.locator('img').count()).toBe(0);
});

test('in the impact tree and its tooltip', async () => {
  const { workbench } = window;
  await workbench.openFile('odd.ts');
  await workbench.clickLens('static');
  await expectText(workbench.impactTree.row(MEMBER));
  // A row that is drawn again under the pointer shows no tooltip.
  const point = async () => {
    await workbench.page.mouse.move(0, 0);
    await workbench.impactTree.row(MEMBER).getByText(MEMBER).hover();
    await workbench.page.locator('.workbench-hover', { hasText: 'Odd' }).waitFor({ timeout: 5_000 });
  };
  await vi.waitFor(point, { timeout: 60_000 });
  await expectText(workbench.page.locator('.workbench-hover'));
});

test('in a message', async () => {
  const { workbench } = window;
  await workbench.run('Throughline: Diff Against Snapshot');
  await workbench.pick('Another commit or ref');
  await workbench.page.getByPlaceholder('v1.2.0').waitFor();
  await workbench.answer(NAME);
  await expectText(workbench.page.locator('.notification-list-item-message', { hasText: 'no snapshot' }));
});

test('in the list of commits, and in the review', async () => {
  const { workbench, sandbox } = window;
  git(sandbox.project, 'add', 'odd.ts');
  git(sandbox.project, 'commit', '-m', NAME);
  sandbox.write('odd.ts', SERVER.replace("return fetch('/odd');", ''));
  await workbench.run('Throughline: Close Impact Tree');
  await workbench.run('Throughline: Diff Against Snapshot');
  const commit = workbench.page.locator('.quick-input-list .monaco-list-row', { hasText: '**c**' }).first();
  await expectText(commit);
  await commit.click();
  await expectText(workbench.reviewTree.row(MEMBER));
});
