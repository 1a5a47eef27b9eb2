// Tells the editor of one MCP server for each folder, so that its agents find them with no configuration.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Projects } from './projects';

/** What VS Code 1.101 added. The extension also runs on 1.99, whose types it is built with. */
interface McpApi {
  McpStdioServerDefinition: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => object;
  lm: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<void>; provideMcpServerDefinitions(): object[] },
    ): vscode.Disposable;
  };
}

export function registerMcpServers(projects: Projects, version: string): vscode.Disposable {
  const api = vscode as unknown as McpApi;
  if (!api.lm.registerMcpServerDefinitionProvider) return vscode.Disposable.from();
  const change = new vscode.EventEmitter<void>();
  const definitionOf = (folder: vscode.WorkspaceFolder): object => {
    // A label identifies its server, and two folders may have one name.
    const isTwin = projects.all.filter((other) => other.folder.name === folder.name).length > 1;
    const name = isTwin ? `${folder.name} ${folder.index + 1}` : folder.name;
    const label = projects.all.length === 1 ? 'Throughline' : `Throughline (${name})`;
    const args = [path.join(__dirname, 'mcp.js'), folder.uri.fsPath];
    // The editor's own runtime serves as Node, so that none is needed on the PATH.
    return new api.McpStdioServerDefinition(label, process.execPath, args, { ELECTRON_RUN_AS_NODE: '1' }, version);
  };
  return vscode.Disposable.from(
    change,
    vscode.workspace.onDidChangeWorkspaceFolders(() => change.fire()),
    api.lm.registerMcpServerDefinitionProvider('throughline', {
      onDidChangeMcpServerDefinitions: change.event,
      provideMcpServerDefinitions: () => projects.all.map(({ folder }) => definitionOf(folder)),
    }),
  );
}
