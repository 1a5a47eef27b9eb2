// All that the extension offers to agents: MCP servers where the editor takes them, and otherwise tools. Never both.
import * as vscode from 'vscode';
import { messageOf } from '../../store/failures';
import { showFailure } from '../failures';
import type { Projects } from '../projects';
import { Channels } from './channels';
import { copyConfiguration } from './copy-configuration';
import { registerLanguageModelTools } from './language-model-tools';
import { notesIn, renewLauncher } from './launch';
import { registerMcpServers } from './mcp-servers';

/** Gives what must be closed before the engines are. */
export function serveAgents(
  projects: Projects,
  context: vscode.ExtensionContext,
  output: vscode.LogOutputChannel,
): Channels {
  const { version, contributes } = context.extension.packageJSON;
  const storage = context.globalStorageUri.fsPath;
  const channels = new Channels(projects, notesIn(storage), output);
  context.subscriptions.push(
    registerMcpServers(projects, { version, storage, ready: () => channels.ready() }) ??
      registerLanguageModelTools(projects, contributes.languageModelTools),
    vscode.commands.registerCommand('throughline.copyMcpConfiguration', () =>
      copyConfiguration(projects, context).catch((error) => showFailure(messageOf(error), output)),
    ),
  );
  renewLauncher(storage, context.extensionPath).catch((error) => output.warn(messageOf(error)));
  return channels;
}
