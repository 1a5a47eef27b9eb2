// Lenses, the impact tree and URLs, in the hardest window: two folders, in Restricted Mode. The steps run in order.
import { describe, expect, test } from 'vitest';
import { openWindow } from './support/window';

const SERVICE = 'apps/api/src/orders/orders.service.ts';
const CONTROLLER = 'apps/api/src/orders/orders.controller.ts';
const CLIENT = 'apps/web/src/lib/orders.ts';
const CALLERS = /^(Called|No\sclient)/;

/** It serves one of the shop's URLs too. */
const BLOG = {
  'schema.prisma': 'model Post {\n  id Int @id\n}\n',
  'blog-server.ts': `import { PrismaClient } from '@prisma/client';
import express from 'express';
const prisma = new PrismaClient();
const app = express();
app.get('/api/orders', () => prisma.post.findMany());
app.get('/api/unused', () => 1);
`,
  'blog-client.ts': `const request = (path: string) => fetch(\`/api/\${path}\`);
export const loadPosts = () => request('orders');
`,
  'feed.py': `from fastapi import FastAPI

app = FastAPI()


def latest():
    return []


@app.get("/feed")
def feed():
    return latest()
`,
  'feed-client.ts': "export const loadFeed = () => fetch('/feed');\n",
  'one.test.ts': "import { popular } from './many';\npopular();\n",
  'many.ts': `export const popular = () => 1;\n${Array.from({ length: 130 }, (_, i) => `const f${i} = () => popular();`).join('\n')}`,
};

describe('in a multi-root workspace in Restricted Mode', () => {
  const window = openWindow((sandbox) => {
    for (const [file, text] of Object.entries(BLOG)) sandbox.write(`../blog/${file}`, text);
    return { restricted: true, workspace: sandbox.workspaceWith('blog') };
  });

  test('the sidebar works', async () => {
    await window.workbench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await expect.poll(() => window.sidebar.title()).toBe('Overview');
  });

  test('a lens fills the tree, whose entries unfold their evidence', async () => {
    const { workbench, sandbox } = window;
    const tree = workbench.impactTree;
    await workbench.openFile(SERVICE);
    await expect
      .poll(() => workbench.lensText('listForCustomer'))
      .toMatch(/^Show impact · 1 direct · \d+ total · 1 screen · 1 endpoint$/);
    await workbench.clickLens('listForCustomer');
    await expect
      .poll(async () => (await tree.rows()).slice(0, 6))
      .toEqual([
        'OrdersService.listForCustomer',
        'Screens',
        ' /account/orders',
        'Endpoints',
        ' GET /api/orders',
        'Code',
      ]);
    await tree.toggle('GET /api/orders');
    await expect
      .poll(async () => (await tree.rows()).slice(5, 7))
      .toEqual(['  routes to OrdersController.list', '  invokes OrdersService.listForCustomer']);
    await tree.row('invokes OrdersService.listForCustomer').click();
    await expect
      .poll(() => workbench.cursor())
      .toBe(`orders.controller.ts:${sandbox.lineOf(CONTROLLER, 'listForCustomer')}`);
  });

  test('a lens stays on its line during typing, and the tree follows the save', async () => {
    const { workbench } = window;
    const tree = workbench.impactTree;
    await workbench.openFile(SERVICE);
    const [lens, message] = [await workbench.lensText('listForCustomer'), await tree.message()];
    await workbench.prepend("export const audit = (orders: OrdersService) => orders.listForCustomer('me');");
    await expect.poll(() => workbench.lensText('listForCustomer(customerId')).toBe(lens);
    await workbench.save();
    await expect.poll(() => tree.message()).toBe(`${parseInt(message) + 1} affected · low risk`);
    expect(await tree.rows()).toContain('  routes to OrdersController.list');
  });

  test('the context menu shows the impact of the name under the cursor', async () => {
    const { workbench } = window;
    // A lens that arrives moves the lines under it.
    await expect.poll(() => workbench.lensText('const audit')).toContain('no dependents');
    await workbench.clickOn('release', 'right');
    await workbench.chooseFromMenu('Show Impact');
    await expect.poll(async () => (await workbench.impactTree.rows())[0]).toBe('ProductsService.release');
  });

  test('a URL has a hover, and Go to Definition opens its handler', async () => {
    const { workbench, sandbox } = window;
    await workbench.openFile(CLIENT);
    await expect.poll(() => workbench.lensText('cancelOrder')).toContain('direct');
    await expect
      .poll(() => workbench.hoverText('`/orders/'))
      .toMatch(/DELETE \/api\/orders\/:id.*Handled by OrdersController.cancel.*Confidence 0\.\d+: \w/);
    await workbench.page.locator('.monaco-hover a', { hasText: 'Show impact' }).click();
    await expect.poll(async () => (await workbench.impactTree.rows())[0]).toBe('DELETE /api/orders/:id');
    await workbench.clickOn("'/orders');");
    await workbench.page.keyboard.press('F12');
    await expect.poll(() => workbench.cursor()).toBe(`orders.controller.ts:${sandbox.lineOf(CONTROLLER, '@Get()')}`);
  });

  test("a handler's lens lists its client callers, of its own folder only", async () => {
    const { workbench } = window;
    await expect.poll(() => workbench.lensText('@Get()', CALLERS)).toBe('Called from fetchOrders');
    await workbench.clickLens('@Get()', CALLERS);
    await workbench.page.locator('.peekview-widget .monaco-list-row', { hasText: "('/orders')" }).waitFor();
    await workbench.page.keyboard.press('Escape');
  });

  test("in the other folder, the URL in a wrapper's caller leads to that folder's handler", async () => {
    const { workbench } = window;
    await workbench.openFile('blog-client.ts');
    await expect.poll(() => workbench.lensText('loadPosts')).toContain('no dependents');
    await workbench.clickOn("'orders'");
    await workbench.page.keyboard.press('F12');
    await expect.poll(() => workbench.cursor()).toBe('blog-server.ts:5');
    await expect.poll(() => workbench.lensText('/api/orders', CALLERS)).toBe('Called from loadPosts');
    await expect.poll(() => workbench.lensText('/api/unused', CALLERS)).toBe('No client call found');
  });

  test('a Prisma model has a lens', async () => {
    const { workbench } = window;
    await workbench.openFile('schema.prisma');
    await expect.poll(() => workbench.lensText('model Post')).toBe('Show impact · 1 direct · 2 total · 1 endpoint');
    await workbench.clickLens('model Post');
    await expect
      .poll(() => workbench.impactTree.rows())
      .toEqual(['Post', 'Endpoints', ' GET /api/orders', 'Code', ' loadPosts']);
  });

  test('the command shows a long list in pages', async () => {
    const { workbench } = window;
    const tree = workbench.impactTree;
    await workbench.openFile('many.ts');
    await workbench.run('Throughline: Show Impact');
    await expect.poll(() => tree.rows()).toEqual(['popular', 'Tests', ' one.test.ts', 'Code']);
    await tree.toggle('Code');
    await tree.row('f0').waitFor();
    await workbench.page.keyboard.press('End');
    await tree.toggle('30 more');
    await expect
      .poll(async () => (await workbench.page.keyboard.press('End').then(() => tree.rows())).at(-1))
      .toMatch(/^ {2}f\d+$/);
  });

  test('the tree says when its target has gone, and closes', async () => {
    const { workbench, sandbox } = window;
    sandbox.write('../blog/many.ts', '');
    await expect.poll(() => workbench.impactTree.message()).toMatch(/no longer in the graph/);
    await workbench.run('Throughline: Close Impact Tree');
    await workbench.impactTree.pane.waitFor({ state: 'detached' });
  });

  test('a Python file has lenses, which reach its client in TypeScript', async () => {
    const { workbench } = window;
    await workbench.openFile('feed.py');
    await expect.poll(() => workbench.lensText('def latest')).toBe('Show impact · 1 direct · 3 total · 1 endpoint');
  });

  test('the walkthrough shows its pictures', async () => {
    const { workbench } = window;
    await workbench.run('Welcome: Open Walkthrough');
    await workbench.pick('Get Started with Throughline');
    await expect.poll(() => workbench.page.locator('.getting-started-step').count()).toBe(4);
    const picture = workbench.page.locator('.getting-started-media img');
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  });
});
