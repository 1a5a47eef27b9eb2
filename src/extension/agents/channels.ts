// Keeps a channel open to the engine of each folder, for the MCP servers that this extension starts or configures.
import * as vscode from 'vscode';
import { openChannel } from '../../operations/tools/channel';
import { messageOf } from '../../store/failures';
import { resolveRoot } from '../../workspace/paths';
import type { Project } from '../project';
import type { Projects } from '../projects';

export class Channels {
  private readonly closers = new Map<Project, Promise<(() => Promise<void>) | void>>();
  private readonly subscription: vscode.Disposable;

  constructor(
    projects: Projects,
    private readonly notes: string,
    private readonly output: vscode.LogOutputChannel,
  ) {
    this.subscription = vscode.workspace.onDidChangeWorkspaceFolders(() => void this.follow(projects.all));
    void this.follow(projects.all);
  }

  async ready(): Promise<void> {
    await Promise.all(this.closers.values());
  }

  close(): Promise<void> {
    this.subscription.dispose();
    return this.follow([]);
  }

  private async follow(open: Project[]): Promise<void> {
    for (const project of open) if (!this.closers.has(project)) this.closers.set(project, this.open(project));
    const gone = [...this.closers].filter(([project]) => !open.includes(project));
    for (const [project] of gone) this.closers.delete(project);
    await Promise.allSettled(gone.map(async ([, close]) => (await close)?.()));
  }

  private open(project: Project): Promise<(() => Promise<void>) | void> {
    const { name, uri } = project.folder;
    return resolveRoot(uri.fsPath)
      .then((root) => openChannel(this.notes, root, (call) => project.engine.callTool(call)))
      .catch((error) => this.output.warn(`[${name}] MCP servers will index by themselves: ${messageOf(error)}`));
  }
}
