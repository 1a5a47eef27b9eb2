// The extension's entry. Nothing here parses or walks a graph: that is the workers' job.
import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { Explorers } from './explorers';
import { registerLenses } from './lenses';
import { registerMcpServers } from './mcp-servers';
import { Projects } from './projects';
import { registerStatusBar } from './status-bar';
import { registerUrls } from './urls';

let projects: Projects | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Throughline', { log: true });
  projects = new Projects(output);
  const explorers = new Explorers(projects, context.extensionUri);
  context.subscriptions.push(
    explorers,
    registerStatusBar(projects),
    registerLenses(projects),
    registerUrls(projects),
    registerCommands(projects, explorers, output),
    registerMcpServers(projects, context.extension.packageJSON.version),
  );
}

export async function deactivate(): Promise<void> {
  await projects?.close();
}
