// Tells the editor of one MCP server for each folder, so that its agents find them with no configuration.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Projects } from '../projects';
import { type Launch, serverArguments } from './launch';

/** What VS Code 1.101 and Cursor added. The extension also runs on 1.99, whose types it is built with. */
interface McpApis {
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
      provider: {
        onDidChangeMcpServerDefinitions: vscode.Event<void>;
        provideMcpServerDefinitions(): Promise<object[]>;
      },
    ): vscode.Disposable;
  };
  cursor?: { mcp?: CursorMcp };
}

interface CursorMcp {
  registerServer(config: { name: string; server: Launch }): void;
  unregisterServer(name: string): void;
}

export interface Servers {
  version: string;
  /** The extension's own folder for data. */
  storage: string;
  /** Resolves once the open folders have their channels. A server that came earlier would index by itself. */
  ready(): Promise<void>;
}

function launchesByLabel({ all }: Projects, storage: string): [label: string, launch: Launch][] {
  return all.map(({ folder }) => {
    // A label identifies its server, and two folders may have one name.
    const isTwin = all.filter((other) => other.folder.name === folder.name).length > 1;
    const name = isTwin ? `${folder.name} ${folder.index + 1}` : folder.name;
    const args = [path.join(__dirname, 'mcp.js'), ...serverArguments(storage, folder.uri.fsPath)];
    // The editor's own runtime serves as Node, so that none is needed on the PATH.
    const launch = { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: '1' } };
    return [all.length === 1 ? 'Throughline' : `Throughline (${name})`, launch];
  });
}

function registerWithCursor(mcp: CursorMcp, projects: Projects, { storage }: Servers): vscode.Disposable {
  let registered: [string, Launch][] = [];
  const replaceWith = (launches: [string, Launch][]): void => {
    for (const [name] of registered) mcp.unregisterServer(name);
    for (const [name, server] of (registered = launches)) mcp.registerServer({ name, server });
  };
  const follow = (): void => replaceWith(launchesByLabel(projects, storage));
  follow();
  return vscode.Disposable.from(vscode.workspace.onDidChangeWorkspaceFolders(follow), {
    dispose: () => replaceWith([]),
  });
}

/** Undefined in an editor that has no API for it. */
export function registerMcpServers(projects: Projects, servers: Servers): vscode.Disposable | undefined {
  const api = vscode as unknown as McpApis;
  // Cursor first: it may have VS Code's function too, with nothing behind it.
  if (api.cursor?.mcp?.registerServer) return registerWithCursor(api.cursor.mcp, projects, servers);
  if (!api.lm.registerMcpServerDefinitionProvider) return undefined;
  const change = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    change,
    vscode.workspace.onDidChangeWorkspaceFolders(() => change.fire()),
    api.lm.registerMcpServerDefinitionProvider('throughline', {
      onDidChangeMcpServerDefinitions: change.event,
      async provideMcpServerDefinitions() {
        await servers.ready();
        return launchesByLabel(projects, servers.storage).map(
          ([label, { command, args, env }]) =>
            new api.McpStdioServerDefinition(label, command, args, env, servers.version),
        );
      },
    }),
  );
}
