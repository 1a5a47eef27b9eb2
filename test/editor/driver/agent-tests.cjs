// The part of the extension-host suite that acts as an agent. It also passes on an editor without the MCP API.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const { freshAnswersOf200 } = require('../../support/write-then-ask.cjs');
const { callTool, findTool } = require('./main.cjs');

module.exports = {
  async "serves its tools from the editor's own engine"() {
    await vscode.commands.executeCommand('throughline.reindex');
    // Without the cache, an engine of the server's own would have to parse everything.
    const cache = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, '.pixelcontextifly/cache/manifest');
    fs.rmSync(cache.fsPath, { force: true });
    assert.match(await callTool('index_project', {}), /Parsed 0,/);
    const answer = await callTool('get_impact', { target: 'OrdersService.listForCustomer' });
    assert.match(answer, /GET \/api\/orders/);
    assert.match(answer, /\/account\/orders/);
  },

  async 'offers each tool once'() {
    // `lm.tools` also names what a manifest declares and nothing has registered.
    const named = vscode.lm.tools.filter(({ name }) => name.endsWith('search_graph'));
    const calls = await Promise.allSettled(
      named.map(({ name }) => vscode.lm.invokeTool(name, { input: { query: 'x' } })),
    );
    assert.equal(calls.filter(({ status }) => status === 'fulfilled').length, 1);
  },

  async 'answers a question that follows a write freshly, 200 times in 200'() {
    const impact = await findTool('get_impact');
    const project = vscode.workspace.workspaceFolders[0].uri.fsPath;
    assert.equal(await freshAnswersOf200(project, (target) => impact({ target })), 200);
  },
};
