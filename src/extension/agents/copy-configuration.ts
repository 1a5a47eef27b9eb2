// Copies the configuration with which another MCP client starts the server. The user pastes it: we edit no agent's files.
import * as vscode from 'vscode';
import type { Projects } from '../projects';
import { installLauncher, serverArguments } from './launch';

export async function copyConfiguration(projects: Projects, context: vscode.ExtensionContext): Promise<void> {
  const project = await projects.choose();
  if (!project) return;
  const storage = context.globalStorageUri.fsPath;
  const launch = await installLauncher(storage, context.extensionPath);
  const throughline = { ...launch, args: [...launch.args, ...serverArguments(storage, project.folder.uri.fsPath)] };
  await vscode.env.clipboard.writeText(JSON.stringify({ mcpServers: { throughline } }, undefined, 2));
  void vscode.window.showInformationMessage(
    "Copied. Paste it into your MCP client's configuration. Its paths are those of this machine, so do not commit it.",
  );
}
