// From a click in the explorer to its drawn view. docs/performance.md has the method.
import type { Locator } from 'playwright-core';
import type { Workbench } from '../editor/pages/workbench';
import { quantile, row } from './rows.mjs';

const SUBJECTS = 4;

/** Timed in the page: from the click's event to the end of the frame that follows the answer. */
export async function timeClick(body: Locator, target: Locator): Promise<number> {
  await body.and(body.page().locator(':not([aria-busy])')).waitFor();
  await body.evaluate((body) => {
    globalThis.drawn = new Promise((resolve) => {
      let start;
      addEventListener('click', (event) => (start = event.timeStamp), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        if (start === undefined || body.hasAttribute('aria-busy')) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      observer.observe(body, { attributeFilter: ['aria-busy'] });
    });
  });
  await target.click();
  return body.evaluate(() => globalThis.drawn);
}

export function clickRow(view: string, times: number[]) {
  const longest = `longest of ${times.length}: ${Math.round(quantile(times, 1))} ms`;
  row(`click to ${view}, median`, quantile(times, 0.5), undefined, longest);
}

export async function measureViews(workbench: Workbench) {
  await workbench.run('Throughline: Open Graph');
  const explorer = workbench.explorer(1);
  const { body } = explorer;
  const times: Record<string, number[]> = {};
  const time = async (view: string, target: Locator) => (times[view] ??= []).push(await timeClick(body, target));
  const tab = (view: string) => body.locator(`.views :text-is("${view}")`);
  const back = body.locator('vscode-button[title="Back"]');

  await explorer.title();
  await tab('Overview').click();
  await body.locator('h1:text-is("Overview")').waitFor();
  await time('Overview', body.locator('.card.type-package, .card.type-folder').first());
  await time('Overview', back);

  // With a type filter the overview shows the best-connected nodes of the project: the costliest subjects.
  await explorer.press('Filters');
  for (const type of ['function', 'method']) {
    const chip = body.locator(`.chip[data-type="${type}"]`);
    if (await chip.count()) await time('Overview', chip);
  }
  const ids = await body.locator('.card').evaluateAll((cards) => cards.map((card) => card.dataset.id));
  const step = Math.ceil(ids.length / SUBJECTS);
  for (let index = 0; index < ids.length; index += step) {
    const card = body.locator(`.card[data-id=${JSON.stringify(ids[index])}]`);
    await card.dispatchEvent('dblclick');
    await body.locator('h1', { hasText: 'Around' }).waitFor();
    for (const view of ['Impact', 'Flow', 'Focus']) await time(view, tab(view));
    for (const view of ['Flow', 'Impact', 'Focus', 'Overview']) await time(view, back);
  }
  for (const [view, all] of Object.entries(times)) clickRow(view, all);
}
