// Each view of the packaged explorer in a real VS Code. The steps share one window, in order.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { openWindow } from './support/window';

const SERVICE = 'apps/api/src/orders/orders.service.ts';
const CONTROLLER = 'apps/api/src/orders/orders.controller.ts';

describe('the explorer on the shop demo', () => {
  const window = openWindow();
  const inProject = (file: string) => path.join(window.sandbox.project, file);
  /** By its line's number, since lenses that arrive late move the text under a mouse. */
  const moveCursor = async (file: string, code: string) => {
    const { workbench, sandbox } = window;
    const line = sandbox.lineOf(file, code);
    await workbench.page.keyboard.press('F1');
    await workbench.page.locator('.quick-input-box input').fill(`:${line}`);
    await workbench.pick(new RegExp(`line ${line}`));
    await expect.poll(() => workbench.cursor()).toBe(`${path.basename(file)}:${line}`);
  };
  const answerDialog = async (file: string) => {
    const { page } = window.workbench;
    await page.locator('.quick-input-list .monaco-list-row:visible', { hasText: 'packages' }).waitFor();
    await page.locator('.quick-input-box input').fill(inProject(file));
    await page.locator('.quick-input-action', { hasText: 'OK' }).click();
  };

  test('the overview drills into a package, and goes back and forward', async () => {
    const { sidebar } = window;
    await sidebar.body.locator('.card.type-package', { hasText: 'shared' }).click();
    await expect.poll(() => sidebar.labels()).toContain('pricing.ts');
    await sidebar.press('Back');
    await expect.poll(() => sidebar.title()).toBe('Overview');
    await sidebar.press('Forward');
    await expect.poll(() => sidebar.title()).toBe('shared');
    await expect.poll(() => fs.existsSync(inProject('.pixelcontextifly/graph.json'))).toBe(true);
    fs.copyFileSync(inProject('.pixelcontextifly/graph.json'), inProject('first.json'));
  });

  test('Focus follows the cursor, but not a click in the picture, and not while it is pinned', async () => {
    const { sidebar, workbench } = window;
    await sidebar.press('Focus');
    await workbench.openFile(SERVICE);
    await moveCursor(SERVICE, 'this.orders.find(');
    await expect.poll(() => sidebar.title()).toBe('Around OrdersService.listForCustomer');
    await sidebar.card('OrdersController.list').click();
    await expect.poll(() => workbench.cursor()).toMatch(/^orders.controller.ts/);
    await workbench.page.waitForTimeout(700);
    expect(await sidebar.title()).toBe('Around OrdersService.listForCustomer');

    await sidebar.body.locator('.pin').click();
    await moveCursor(CONTROLLER, 'this.orders.place(');
    await workbench.page.waitForTimeout(700);
    expect(await sidebar.title()).toBe('Around OrdersService.listForCustomer');
    await sidebar.body.locator('.pin').click();
    await moveCursor(CONTROLLER, 'this.orders.cancel(');
    await expect.poll(() => sidebar.title()).toBe('Around OrdersController.cancel');
  });

  test('Flow runs from a screen to its tables, and a node shows its chain of evidence', async () => {
    const { sidebar } = window;
    await sidebar.find('/checkout');
    await sidebar.press('Flow');
    await expect.poll(() => sidebar.title()).toBe('Flow from /checkout');
    expect((await sidebar.headings()).join()).toMatch(/Components.*Endpoints,Handlers,Services.*Tables/);
    expect(await sidebar.overlaps()).toEqual([]);
    await sidebar.card('Order').click();
    await expect.poll(() => sidebar.details()).toMatch(/calls POST \/api\/orders.*OrdersService.place uses Order/s);
  });

  test('Impact leaves out what the filters hide', async () => {
    const { sidebar } = window;
    await sidebar.press('Impact');
    await expect.poll(() => sidebar.title()).toBe('Impact of Order');
    expect(await sidebar.headings()).toEqual(expect.arrayContaining(['Screens', 'Tests']));
    await sidebar.toggleFilter('[data-kind="tests"]');
    await sidebar.toggleFilter('[data-kind="calls"]');
    await expect.poll(() => sidebar.headings()).not.toContain('Screens');
    expect(await sidebar.headings()).not.toContain('Tests');
    await sidebar.body.getByRole('button', { name: 'Clear' }).click();
    await sidebar.press('Filters');
    await expect.poll(() => sidebar.headings()).toContain('Screens');
  });

  test('a save moves none of the cards that were there', async () => {
    const { sidebar, sandbox } = window;
    await sidebar.find('OrdersService.cancel');
    await sidebar.press('Impact');
    await expect.poll(() => sidebar.title()).toBe('Impact of OrdersService.cancel');
    const before = await sidebar.places();
    const text = "import { OrdersService } from './orders.service';\n(null! as OrdersService).cancel('a', 'b');\n";
    sandbox.write('apps/api/src/orders/zz.spec.ts', text);
    await expect.poll(() => sidebar.labels()).toContain('zz.spec.ts');
    const heights = (places: string[]) => places.map((place) => place.replace(/ \S+ (\S+)$/, ' $1'));
    expect(heights(await sidebar.places())).toEqual(expect.arrayContaining(heights(before)));
  });

  test('a picture is saved as a PNG', async () => {
    await window.sidebar.choose('Save as PNG');
    await answerDialog('impact.png');
    await expect.poll(() => fs.readFileSync(inProject('impact.png')).toString('latin1', 1, 4)).toBe('PNG');
  });

  test('a picture is copied as Mermaid', async () => {
    const { sidebar, workbench } = window;
    await sidebar.choose('Copy as Mermaid');
    await expect.poll(() => sidebar.body.locator('.done').innerText()).toBe('Copied as Mermaid.');
    await workbench.run('File: New Untitled Text File');
    await workbench.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    await workbench.page.keyboard.press('ControlOrMeta+v');
    await expect.poll(() => workbench.editorText()).toMatch(/ n\d+ --> n\d+/);
    await workbench.run('View: Revert and Close Editor');
  });

  test('the cluster layout frames each layer, and no card covers another', async () => {
    const { sidebar } = window;
    const labels = (await sidebar.labels()).sort();
    await sidebar.choose('Cluster layout');
    await expect.poll(() => sidebar.body.locator('.frame').count()).toBe((await sidebar.headings()).length);
    expect((await sidebar.labels()).sort()).toEqual(labels);
    expect(await sidebar.overlaps()).toEqual([]);
    await sidebar.choose('Cluster layout');
    await expect.poll(() => sidebar.body.locator('.frame').count()).toBe(0);
  });

  test.each(['Light High Contrast', 'Dark High Contrast', 'Dark Modern', 'Light Modern'])(
    'text and links stand out from their ground in %s',
    async (theme) => {
      const { sidebar, workbench } = window;
      await workbench.run('Preferences: Color Theme');
      await workbench.page.getByPlaceholder('Select Color Theme').fill(theme);
      await workbench.pick(theme);
      await expect.poll(() => sidebar.body.getAttribute('data-vscode-theme-name')).toBe(theme);
      expect(await sidebar.leastContrast('h1, .summary, .card .tail, .card .head, .heading span')).toBeGreaterThan(4.5);
      expect(await sidebar.leastLinkContrast()).toBeGreaterThan(theme.includes('High') ? 4.5 : 2.4);
    },
  );

  test('the view and its history come back after a reload of the page', async () => {
    const { sidebar, workbench } = window;
    await sidebar.body.evaluate((body) => body.classList.add('old'));
    await workbench.run('Developer: Reload Webviews');
    await expect.poll(() => sidebar.body.getAttribute('class')).not.toContain('old');
    await expect.poll(() => sidebar.title()).toBe('Impact of OrdersService.cancel');
    await sidebar.press('Back');
    await expect.poll(() => sidebar.title()).toBe('Around OrdersService.cancel');
  });

  test('a graph file opens read-only, and its Diff marks what another has more', async () => {
    const { workbench } = window;
    const live = inProject('.pixelcontextifly/graph.json');
    await expect.poll(() => fs.readFileSync(live, 'utf8')).toContain('zz.spec.ts');
    fs.copyFileSync(live, inProject('second.json'));
    await workbench.run('Throughline: Open Graph File');
    await answerDialog('first.json');
    const file = workbench.explorer(1);
    await expect.poll(() => file.title()).toBe('Overview');
    expect(await file.body.locator('.read-only').innerText()).toBe('first.json · read-only');
    expect(await file.overlaps()).toEqual([]);
    await file.press('Diff');
    await answerDialog('second.json');
    await expect.poll(() => file.labels('.card.removed')).toEqual(['zz.spec.ts']);
    expect(await file.body.locator('.card.removed .mark').innerText()).toBe('−');
  });

  test('a snapshot of the history opens with its details, and leads to the source', async () => {
    const { workbench } = window;
    const history = '.pixelcontextifly/history';
    const [oldest] = fs
      .readdirSync(inProject(history))
      .filter((name) => /^\d.*\.json$/.test(name))
      .sort();
    await workbench.run('View: Close All Editors');
    await workbench.run('Throughline: Open Graph File');
    await answerDialog(`${history}/${oldest}`);
    const file = workbench.explorer(1);
    await expect.poll(() => file.body.locator('.read-only').innerText()).toBe(`${oldest} · read-only`);
    await file.find('OrdersService.cancel');
    expect(await file.labels()).not.toContain('zz.spec.ts');
    await file.card('OrdersController.cancel').click();
    await expect.poll(() => workbench.editorText()).toContain('this.orders.cancel(');
  });
});
