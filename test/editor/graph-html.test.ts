import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { renderGraphHtml } from '../../src/export/html';
import { sketch, STACK } from '../queries/sketch';
import { folderWith } from '../support/disk';
import { ExplorerPage } from './pages/explorer';
import { launchBrowser } from './support/browser';

async function open(graph, { title = 'shop', width = 1200 } = {}) {
  const file = path.join(folderWith({ 'graph.html': await renderGraphHtml(graph, title) }), 'graph.html');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const surprises: string[] = [];
  page.on('request', (request) => request.isNavigationRequest() || surprises.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && surprises.push(message.text()));
  page.on('pageerror', (error) => surprises.push(error.message));
  await page.goto(pathToFileURL(file).href);
  return { page, explorer: new ExplorerPage(page.locator('body')), surprises };
}

test('answers search and impact by itself, with no request and no breach of its policy', async () => {
  const { explorer, surprises } = await open(sketch(STACK));
  await explorer.find('Orders.list');
  await explorer.card('Orders.list').click();
  await explorer.press('Impact');
  await expect.poll(() => explorer.title()).toBe('Impact of Orders.list');
  expect(await explorer.labels()).toEqual(expect.arrayContaining(['/orders', 'GET /orders', 'useOrders']));
  await explorer.press('Back');
  await expect.poll(() => explorer.title()).toBe('Around Orders.list');
  expect(surprises).toEqual([]);
});

test('keeps hostile names as text', async () => {
  const name = '</script><img src=x onerror="document.title=1"><!--';
  const graph = sketch('a.ts#evil invokes a.ts#plain', { nodes: { 'a.ts#evil': { name } } });
  const { page, explorer, surprises } = await open(graph, { title: `</title>${name}` });
  await explorer.find('onerror');
  await explorer.body.locator('.card.focus').click();
  expect(await explorer.details()).toContain(name);
  expect(await page.title()).toBe(`</title>${name}`);
  expect(await page.locator('img').count()).toBe(0);
  expect(surprises).toEqual([]);
});

test.each([280, 1200])('folds a crowd and unfolds it, with no overlap at %i pixels', async (width) => {
  const lines = Array.from({ length: 300 }, (_, i) => `src/part${i % 40}/a.ts#caller${i} invokes lib/b.ts#busy @0.8`);
  const { explorer } = await open(sketch(lines.join('\n')), { width });
  await expect.poll(() => explorer.title()).toBe('Overview');
  expect(await explorer.overlaps()).toEqual([]);
  await explorer.find('busy');
  const folded = (await explorer.labels()).length;
  expect(folded).toBeLessThan(30);
  await explorer.body.locator('.more').click();
  await expect.poll(async () => (await explorer.labels()).length).toBe(folded + 25);
  expect(await explorer.overlaps()).toEqual([]);
});
