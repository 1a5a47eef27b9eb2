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

async function callTool(name, input) {
  const tool = await eventually(async () => {
    await vscode.commands.executeCommand('workbench.mcp.startServer', 'throughline.throughline/Throughline');
    const found = vscode.lm.tools.find((listed) => listed.name.endsWith(name));
    if (!found) throw new Error(`The editor lists no tool ${name}.`);
    return found;
  });
  const result = await vscode.lm.invokeTool(tool.name, { input });
  return result.content.map((part) => part.value).join('');
}

function activate() {
  vscode.commands.registerCommand('driver.askImpact', async () => {
    const target = await vscode.window.showInputBox({ title: 'Target' });
    const content = await callTool('get_impact', { target });
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
  });
}

module.exports = { activate, callTool, eventually };
