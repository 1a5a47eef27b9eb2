// The extension's entry. Nothing here parses or walks a graph: that is the workers' job.
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { serveAgents } from './agents/agents';
import type { Channels } from './agents/channels';
import { registerCommands } from './commands';
import { Explorers } from './explorers';
import { registerLenses } from './lenses';
import { Projects } from './projects';
import { registerStatusBar } from './status-bar';
import { registerUrls } from './urls';

let projects: Projects | undefined;
let channels: Channels | undefined;

/** In parts, since other extensions start on this thread at the same time. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  await pause();
  const output = vscode.window.createOutputChannel('Throughline', { log: true });
  const open = (projects = new Projects(output));
  await pause();
  const explorers = new Explorers(open, context.extensionUri);
  context.subscriptions.push(explorers);
  for (const register of [registerLenses, registerStatusBar, registerUrls]) {
    await pause();
    context.subscriptions.push(register(open));
  }
  await pause();
  context.subscriptions.push(registerCommands(open, explorers, output));
  await pause();
  channels = serveAgents(projects, context, output);
}

export async function deactivate(): Promise<void> {
  await Promise.all([channels?.close(), projects?.close()]);
}
