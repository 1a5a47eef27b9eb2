// From the choice of what to compare with to the drawn Diff. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import type { Workbench } from '../editor/pages/workbench';
import { clickRow, timeClick } from './editor-views';
import { row } from './rows.mjs';

export const SNAPSHOT = 'before the edits';
const COMMIT = 'HEAD~20';

/** The choice is made in the window and the view drawn in a frame of it, so both are timed by the clock. */
async function timeChoice(workbench: Workbench, label: string, choose: () => Promise<void>) {
  const { page } = workbench;
  const { body } = workbench.explorer(1);
  await page.evaluate(() => {
    for (const name of ['click', 'keydown'])
      addEventListener(name, (event) => (globalThis.chosen = performance.timeOrigin + event.timeStamp), true);
  });
  await body.evaluate((body, label) => {
    const frameWhen = (isDone) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!isDone()) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
        });
        observer.observe(body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
      });
    const isTitled = () => body.querySelector('h1')?.textContent.includes(label);
    globalThis.drawn = Promise.all([
      frameWhen(isTitled),
      frameWhen(() => isTitled() && body.querySelector('.summary')),
    ]);
  }, label);
  await body.locator('[data-view="diff"]').click();
  await choose();
  const [first, whole] = await body.evaluate(() => globalThis.drawn);
  const chosen = await page.evaluate(() => globalThis.chosen);
  return { first: first - chosen, whole: whole - chosen };
}

export async function measureDiff(workbench: Workbench, project: string) {
  const explorer = workbench.explorer(1);
  const button = (title: string) => explorer.body.locator(`vscode-button[title="${title}"]`);
  const again: number[] = [];
  async function measure(kind: string, label: string, choose: () => Promise<void>) {
    const { first, whole } = await timeChoice(workbench, label, choose);
    row(`click to Diff, ${kind}`, first, undefined, 'its title, and that the older graph is being read');
    row(`  until it is complete`, whole, undefined, (await explorer.summary()).replace(/\s+/g, ' '));
    for (let turn = 0; turn < 4; turn++) {
      await timeClick(explorer.body, button('Back'));
      again.push(await timeClick(explorer.body, button('Forward')));
    }
    await timeClick(explorer.body, button('Back'));
  }

  await measure('snapshot', SNAPSHOT, () => workbench.pick(SNAPSHOT));
  if (spawnSync('git', ['rev-parse', '--verify', COMMIT], { cwd: project }).status === 0) {
    await measure(COMMIT, COMMIT, async () => {
      await workbench.page.getByPlaceholder('as it is saved now').fill('Another commit');
      await workbench.pick('Another commit or ref');
      await workbench.page.getByPlaceholder('v1.2.0').waitFor();
      await workbench.answer(COMMIT);
    });
  } else console.log(`The folder has no ${COMMIT}, so no commit was compared with.`);
  clickRow('Diff again', again);
}
