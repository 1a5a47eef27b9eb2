// Calls Throughline's MCP tools as an agent would, through the editor.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const vscode = require('vscode');

/** Repeats a check until it stops throwing. */
async function eventually(check) {
  for (const deadline = Date.now() + 60_000; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

function findTool(name) {
  return eventually(async () => {
    // An editor without the API is given language model tools in the server's place.
    if (vscode.lm.registerMcpServerDefinitionProvider) {
      await vscode.commands.executeCommand('workbench.mcp.startServer', 'throughline.throughline/Throughline');
    }
    const isOurOwn = (listed) => listed.name === `throughline_${name}`;
    const found = vscode.lm.tools.find(
      (listed) => listed.name.endsWith(name) && isOurOwn(listed) === !vscode.lm.registerMcpServerDefinitionProvider,
    );
    if (!found) throw new Error(`The editor lists no tool ${name}.`);
    return async (input) =>
      (await vscode.lm.invokeTool(found.name, { input })).content.map((part) => part.value).join('');
  });
}

const callTool = async (name, input) => (await findTool(name))(input);

function activate() {
  vscode.commands.registerCommand('driver.askImpact', async () => {
    const target = await vscode.window.showInputBox({ title: 'Target' });
    const content = await callTool('get_impact', { target });
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
  });
}

module.exports = { activate, callTool, eventually, findTool };
