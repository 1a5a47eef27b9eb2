import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { pieceOf, renderGraphHtml } from '../../src/export/html';
import { sketch, STACK } from '../queries/sketch';
import { folderWith } from '../support/disk';
import { ExplorerPage } from './pages/explorer';
import { launchBrowser } from './support/browser';

async function open(graph, { title = 'shop', width = 1200 } = {}) {
  const html = await text(renderGraphHtml([{ bytes: () => pieceOf(graph.partsByKey()) }], title));
  const file = path.join(folderWith({ 'graph.html': html }), 'graph.html');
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

test('a click on a stretch that links share lists them all, and the keyboard walks the picture', async () => {
  const { page, explorer } = await open(sketch('a.ts#one invokes b.ts#hub\na.ts#two invokes b.ts#hub'), { width: 300 });
  await explorer.find('hub');
  await explorer.clickLink('one', 'hub');
  expect(await explorer.details()).toMatch(/2 edges.*one invokes hub.*two invokes hub/is);
  await explorer.card('one').focus();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  expect(await explorer.details()).toMatch(/^two/);
  await page.keyboard.press('[');
  await page.keyboard.press('[');
  await expect.poll(() => explorer.title()).toBe('Overview');
});

test('a crowded diff stands from old to new, with no overlap', async () => {
  const names = (prefix, count) => Array.from({ length: count }, (_, i) => `a.ts#${prefix}${i}`);
  const invoking = (ids, target) => ids.map((id) => `${id} invokes ${target}`);
  const old = sketch(
    [...invoking(names('kept', 20), 'a.ts#x'), 'class b.ts#gone', 'b.ts#gone references a.ts#y'].join('\n'),
  );
  const now = sketch([...invoking(names('kept', 20), 'a.ts#y'), ...invoking(names('new', 20), 'a.ts#x')].join('\n'));
  const { page, explorer } = await open(now, { width: 760 });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), explorer.press('Diff')]);
  const text = JSON.stringify({ version: 2, indexedAt: '', files: {}, nodes: [...old.nodes()], edges: old.edges() });
  await chooser.setFiles({ name: 'old.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await expect.poll(() => explorer.headings()).toEqual(['Removed', 'Edges changed', 'Added']);
  expect(await explorer.overlaps()).toEqual([]);
});

test('exports a picture, and compares with a graph.json', async () => {
  const { page, explorer, surprises } = await open(sketch('a.ts#f invokes a.ts#fresh'));
  await explorer.find('fresh');
  const saved = async (item) => {
    const [download] = await Promise.all([page.waitForEvent('download'), explorer.choose(item)]);
    return fs.readFileSync(await download.path());
  };
  expect(String(await saved('Save as Mermaid'))).toMatch(/^flowchart TB.*"fresh"/s);
  expect((await saved('Save as PNG')).toString('latin1', 1, 4)).toBe('PNG');

  const compare = async (text) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), explorer.press('Diff')]);
    await chooser.setFiles({ name: 'graph.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await compare('{');
  await expect.poll(() => page.locator('.alert').innerText()).toBe('graph.json is damaged, or is no graph.');
  const old = sketch('a.ts#f invokes a.ts#f');
  await compare(JSON.stringify({ version: 2, indexedAt: '', files: {}, nodes: [...old.nodes()], edges: old.edges() }));
  await expect.poll(() => explorer.labels('.card.added')).toEqual(['fresh']);
  expect(surprises).toEqual([]);
});
