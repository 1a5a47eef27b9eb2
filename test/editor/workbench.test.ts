// The packaged extension, worked with mouse and keyboard in a real VS Code. The steps share one window, in order.
import { describe, expect, test } from 'vitest';
import { openWindow } from './support/window';

const SERVICE = 'apps/api/src/orders/orders.service.ts';
const CLIENT = 'apps/web/src/lib/orders.ts';

describe('on the shop demo', () => {
  const window = openWindow();

  test('the sidebar starts with the folders, and the status bar says fresh', async () => {
    const { sidebar, workbench } = window;
    await expect.poll(() => sidebar.summary()).toMatch(/files · 6 screens · \d+ endpoints/);
    await expect.poll(() => workbench.status()).toContain('fresh');
    expect(await sidebar.overlaps()).toEqual([]);
  });

  test('the type filter lists the screens', async () => {
    const { sidebar } = window;
    await sidebar.toggleType('route');
    await expect.poll(() => sidebar.headings()).toEqual(['Screens']);
    expect(await sidebar.labels()).toContain('/product/:id');
    await sidebar.toggleType('route');
  });

  test('a search shows a neighbourhood, and a click on a node opens its declaration', async () => {
    const { sidebar, workbench, sandbox } = window;
    await sidebar.find('cancelOrder');
    expect(await sidebar.labels()).toEqual(expect.arrayContaining(['useOrders', 'DELETE /api/orders/:id']));
    await sidebar.card('cancelOrder').click();
    await expect.poll(() => workbench.cursor()).toBe(`orders.ts:${sandbox.lineOf(CLIENT, 'function cancelOrder')}`);
  });

  test('a click on a doubtful edge opens its line, and shows its figure and reason', async () => {
    const { sidebar, workbench, sandbox } = window;
    await sidebar.clickLink('cancelOrder', 'DELETE /api/orders/:id');
    await expect.poll(() => workbench.cursor()).toBe(`orders.ts:${sandbox.lineOf(CLIENT, 'api.delete')}`);
    const figure = await sidebar.body.locator('.figure').innerText();
    expect(Number(figure)).toBeLessThan(1);
    expect(await sidebar.details()).toMatch(new RegExp(`confidence ${figure}: \\w+`));
  });

  test('a lens shows the impact in layers', async () => {
    const { sidebar, workbench } = window;
    await workbench.openFile(SERVICE);
    await expect.poll(() => workbench.lensText('listForCustomer')).toMatch(/^Show impact · 1 direct .* 1 screen/);
    await workbench.clickLens('listForCustomer');
    await expect.poll(() => sidebar.title()).toBe('Impact of OrdersService.listForCustomer');
    const layers = ['Screens', 'Components', 'Hooks and state', 'Client code', 'Endpoints', 'Handlers'];
    expect(await sidebar.headings()).toEqual([...layers, 'If this changes']);
    expect(await sidebar.labels('.type-route.card')).toEqual(['/account/orders']);
    expect(await sidebar.overlaps()).toEqual([]);
  });

  test('a save updates the lens and the sidebar', async () => {
    const { sidebar, workbench } = window;
    await workbench.openFile(SERVICE);
    await workbench.prepend("export const audit = (orders: OrdersService) => orders.listForCustomer('me');");
    await workbench.save();
    await expect.poll(() => workbench.lensText('listForCustomer(customerId')).toMatch(/^Show impact · 2 direct/);
    await expect.poll(() => sidebar.labels()).toContain('audit');
  });

  test('a change from outside the editor updates the sidebar', async () => {
    const { sidebar, sandbox } = window;
    const report = "import { audit } from './orders.service';\nexport const report = () => audit(null!);\n";
    sandbox.write('apps/api/src/orders/report.ts', report);
    await expect.poll(() => sidebar.labels()).toContain('report');
  });

  test('the diff against the oldest snapshot shows both changes', async () => {
    const { sidebar, workbench } = window;
    await workbench.run('Throughline: Diff Against Snapshot');
    await workbench.page.locator('.quick-input-title', { hasText: 'Snapshot' }).waitFor();
    await workbench.page.locator('.quick-input-list .monaco-list-row').last().click();
    await expect.poll(() => sidebar.title()).toMatch(/^Changes since/);
    await expect
      .poll(async () => (await sidebar.labels('.card.added')).sort())
      .toEqual(['audit', 'report', 'report.ts']);
    expect(await sidebar.card('OrdersService.listForCustomer').innerText()).toContain('in 2→3');
  });

  test('the graph opens in a tab with what the sidebar shows', async () => {
    const { workbench } = window;
    await workbench.run('Throughline: Open Graph');
    const tab = workbench.explorer(1);
    await expect.poll(() => tab.title()).toMatch(/^Changes since/);
    await tab.press('Overview');
    await expect.poll(() => tab.title()).toBe('Overview');
    expect(await tab.overlaps()).toEqual([]);
  });

  test('the list of snapshots stays open when the command is run from that tab', async () => {
    const { workbench } = window;
    await workbench.run('Throughline: Diff Against Snapshot');
    await workbench.page.locator('.quick-input-title', { hasText: 'Snapshot' }).waitFor();
    await workbench.page.waitForTimeout(700);
    await workbench.page.locator('.quick-input-list .monaco-list-row').last().click();
    await expect.poll(() => workbench.explorer(1).title()).toMatch(/^Changes since/);
  });

  test('an MCP tool, called through the editor, knows of the changes', async () => {
    const { workbench } = window;
    await workbench.run('Driver: Ask MCP for an Impact');
    await workbench.answer('audit');
    await expect.poll(() => workbench.editorText()).toContain('report.ts');
  });
});
