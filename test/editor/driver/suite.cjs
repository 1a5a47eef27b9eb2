// The extension-host suite. It runs inside VS Code, on a copy of the shop demo, against the installed .vsix.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const agentTests = require('./agent-tests.cjs');
const { eventually } = require('./main.cjs');

const uriOf = (file) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, file);
const SERVICE = 'apps/api/src/orders/orders.service.ts';
const PRICING = 'packages/shared/src/pricing.ts';

/** The title of each lens, by the line of code under it. */
async function lensesOf(file) {
  const document = await vscode.workspace.openTextDocument(uriOf(file));
  const lenses = await vscode.commands.executeCommand('vscode.executeCodeLensProvider', document.uri, 1000);
  const ours = lenses.filter((lens) => lens.command.title.startsWith('Show impact'));
  return ours.map((lens) => ({ code: document.lineAt(lens.range.start.line).text.trim(), title: lens.command.title }));
}

async function lensAt(file, code) {
  return (await lensesOf(file)).find((lens) => lens.code.includes(code))?.title;
}

async function prepend(file, text) {
  const document = await vscode.workspace.openTextDocument(uriOf(file));
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(0, 0), text);
  await vscode.workspace.applyEdit(edit);
  return document;
}

const tests = {
  async 'activates by itself, and offers its commands'() {
    await eventually(() => assert.ok(vscode.extensions.getExtension('throughline.throughline').isActive));
    const commands = await vscode.commands.getCommands();
    for (const name of ['showImpact', 'diffSnapshot', 'openGraph', 'reindex']) {
      assert.ok(commands.includes(`throughline.${name}`), name);
    }
  },

  async 'puts a lens with counts on every declaration'() {
    await eventually(async () => assert.ok(await lensAt(PRICING, 'totalOf')));
    const lenses = await lensesOf(PRICING);
    assert.deepEqual(
      lenses.map(({ code }) => /(?:const|function) (\w+)/.exec(code)[1]),
      ['FREE_SHIPPING_FROM_CENTS', 'SHIPPING_CENTS', 'subtotalOf', 'shippingFor', 'totalOf', 'formatPrice'],
    );
    assert.match(
      await lensAt(SERVICE, 'listForCustomer'),
      /^Show impact · 1 direct · \d+ total · 1 screen · 1 endpoint$/,
    );
  },

  async 'keeps lenses on their declarations in unsaved text, and counts anew after the save'() {
    const before = await lensesOf(PRICING);
    const document = await prepend(PRICING, 'export const doubled = () => SHIPPING_CENTS * 2;\n\n');
    assert.deepEqual(await lensesOf(PRICING), before);
    await document.save();
    await eventually(async () => assert.match(await lensAt(PRICING, 'const SHIPPING_CENTS'), /· 2 direct/));
    assert.equal(await lensAt(PRICING, 'doubled'), 'Show impact · no dependents');
  },

  async 'goes from a URL to its handler while both files have unsaved lines'() {
    const client = await prepend('apps/web/src/lib/orders.ts', '// one\n');
    const server = await prepend('apps/api/src/orders/orders.controller.ts', '// one\n// two\n');
    const at = client.positionAt(client.getText().indexOf('/orders/$'));
    const definitions = () => vscode.commands.executeCommand('vscode.executeDefinitionProvider', client.uri, at);
    const [{ targetUri, targetRange }] = await definitions();
    assert.equal(targetUri.path, server.uri.path);
    assert.equal(server.lineAt(targetRange.start.line).text.trim(), "@Delete(':id')");
    const edit = new vscode.WorkspaceEdit();
    edit.insert(client.uri, at, '/v2');
    await vscode.workspace.applyEdit(edit);
    assert.deepEqual(await definitions(), []);
    await vscode.workspace.saveAll();
  },

  async 'says "at least" while a file has a syntax error'() {
    const broken = uriOf('apps/web/src/broken.ts').fsPath;
    fs.writeFileSync(broken, 'export function broken( {');
    await eventually(async () => assert.match(await lensAt(PRICING, 'function totalOf'), /at least/));
    fs.rmSync(broken);
    await eventually(async () => assert.doesNotMatch(await lensAt(PRICING, 'function totalOf'), /at least/));
  },

  async 'follows the settings for lenses'() {
    const settings = vscode.workspace.getConfiguration('throughline.lenses');
    await settings.update('kinds', { function: false }, vscode.ConfigurationTarget.Global);
    assert.equal((await lensesOf(PRICING)).length, 2);
    assert.equal(await lensAt(SERVICE, 'readonly products'), undefined);
    await settings.update('kinds', { property: true }, vscode.ConfigurationTarget.Global);
    assert.match(await lensAt(SERVICE, 'readonly products'), /2 direct/);
    await settings.update('enabled', false, vscode.ConfigurationTarget.Global);
    assert.deepEqual(await lensesOf(PRICING), []);
  },

  async 'opens the graph in a tab, and writes graph.json'() {
    await vscode.commands.executeCommand('throughline.reindex');
    await vscode.commands.executeCommand('throughline.openGraph');
    await eventually(() => assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'Throughline'));
    await eventually(() =>
      assert.match(fs.readFileSync(uriOf('.pixelcontextifly/graph.json').fsPath, 'utf8'), /#doubled/),
    );
  },

  ...agentTests,
};

exports.run = async () => {
  const failed = [];
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      console.log(`suite ok: ${name}`);
    } catch (error) {
      failed.push(name);
      console.log(`suite FAILED: ${name}\n${error.stack}`);
    }
  }
  if (failed.length > 0) throw new Error(`Failed: ${failed.join('; ')}`);
};
