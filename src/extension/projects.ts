// The open workspace folders, each with its project.
import * as vscode from 'vscode';
import { UserError } from '../model/errors';
import type { ProjectStatus } from '../operations/explorer-protocol';
import { Project } from './project';

export class Projects {
  private readonly byId = new Map<string, Project>();
  private readonly statusChange = new vscode.EventEmitter<void>();
  private readonly graphChange = new vscode.EventEmitter<Project>();
  private readonly subscriptions: vscode.Disposable;
  /** Also when a folder comes or goes. */
  readonly onDidChangeStatus = this.statusChange.event;
  readonly onDidChangeGraph = this.graphChange.event;

  constructor(private readonly output: vscode.LogOutputChannel) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => this.follow(added, removed)),
      // Folders may be nested, so a file can belong to several.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.all.forEach((project) => project.saved(uri))),
    );
    this.follow(vscode.workspace.workspaceFolders ?? [], []);
  }

  get all(): Project[] {
    return [...this.byId.values()];
  }

  get statuses(): ProjectStatus[] {
    return this.all.map((project) => project.status);
  }

  get(id: string): Project {
    const project = this.byId.get(id);
    if (!project) throw new UserError('That folder is no longer open.');
    return project;
  }

  locate(uri: vscode.Uri): { project: Project; file: string } | undefined {
    const project = this.byId.get(vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() ?? '');
    const file = project?.fileOf(uri);
    return project && file !== undefined ? { project, file } : undefined;
  }

  /** The only project, else that of the active editor, else the user's choice. */
  async choose(): Promise<Project | undefined> {
    if (this.byId.size === 0) throw new UserError('Open a folder first.');
    if (this.byId.size === 1) return this.all[0];
    const active = vscode.window.activeTextEditor && this.locate(vscode.window.activeTextEditor.document.uri);
    if (active) return active.project;
    const folder = await vscode.window.showWorkspaceFolderPick();
    return folder && this.get(folder.uri.toString());
  }

  async close(): Promise<void> {
    this.subscriptions.dispose();
    await Promise.all(this.all.map((project) => project.close()));
  }

  private follow(added: readonly vscode.WorkspaceFolder[], removed: readonly vscode.WorkspaceFolder[]): void {
    for (const { uri } of removed) {
      void this.byId.get(uri.toString())?.close();
      this.byId.delete(uri.toString());
    }
    for (const folder of added.filter(({ uri }) => uri.scheme === 'file')) {
      const project = new Project(folder, this.output, {
        stateChanged: () => this.statusChange.fire(),
        graphChanged: (changed) => this.graphChange.fire(changed),
      });
      this.byId.set(project.id, project);
    }
    this.statusChange.fire();
  }
}
