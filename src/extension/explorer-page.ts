// One webview that shows the explorer, and the host's end of the conversation with it.
import { createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { renderPage } from '../export/page';
import type { Source } from '../model/graph';
import type { Destination, ExplorerEvents, ExplorerRequests } from '../operations/protocol';
import { messageOf } from '../store/failures';
import type { Project } from './project';
import { locateFile } from './project-files';
import type { Projects } from './projects';

export class ExplorerPage {
  showing: Destination | undefined;
  private readonly page: ExplorerEvents;
  private isConnected = false;
  private waiting: Destination | undefined;
  /** The projects that changed while the page was hidden: nobody pays for a picture that is not seen. */
  private readonly changed = new Set<string>();

  constructor(
    readonly frame: vscode.WebviewView | vscode.WebviewPanel,
    projects: Projects,
  ) {
    const { webview } = frame;
    const subscriptions: vscode.Disposable[] = [];
    const requests: ExplorerRequests = {
      connect: async () => {
        const destination = this.waiting;
        this.isConnected = true;
        this.waiting = undefined;
        return { projects: projects.statuses, destination };
      },
      picture: async (project, view) => {
        this.showing = { project, subject: view.subject };
        return projects.get(project).engine.picture(view);
      },
      search: async (project, query, options) => projects.get(project).engine.search(query, options),
      open: async (project, source) => this.open(projects.get(project), source),
    };
    this.page = createBirpc<ExplorerEvents, ExplorerRequests>(requests, {
      post: (message) => webview.postMessage(message),
      on: (listener) => subscriptions.push(webview.onDidReceiveMessage(listener)),
      // Messages travel as JSON, in which an Error is an empty object.
      serialize: (message) => (message.e ? { ...message, e: { message: messageOf(message.e) } } : message),
      eventNames: ['show', 'projects', 'changed'],
    });
    const onDidChangeVisibility = 'viewColumn' in frame ? frame.onDidChangeViewState : frame.onDidChangeVisibility;
    subscriptions.push(
      projects.onDidChangeStatus(() => this.page.projects(projects.statuses)),
      projects.onDidChangeGraph((project) => {
        this.changed.add(project.id);
        this.tellChanges();
      }),
      onDidChangeVisibility(() => this.tellChanges()),
      frame.onDidDispose(() => vscode.Disposable.from(...subscriptions).dispose()),
    );

    const dist = vscode.Uri.file(__dirname);
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    const url = webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.js')).toString();
    webview.html = renderPage({ title: 'Throughline', script: { url } });
  }

  show(destination: Destination): void {
    if (this.isConnected) this.page.show(destination);
    else this.waiting = destination;
  }

  private tellChanges(): void {
    if (!this.frame.visible) return;
    for (const project of this.changed) this.page.changed(project);
    this.changed.clear();
  }

  private async open(project: Project, { file, line }: Source): Promise<void> {
    const uri = vscode.Uri.file(await locateFile(project.folder.uri.fsPath, file));
    const document = await vscode.workspace.openTextDocument(uri);
    const text = document.lineAt(Math.min(Math.max(line, 1), document.lineCount) - 1);
    const start = new vscode.Position(text.lineNumber, text.firstNonWhitespaceCharacterIndex);
    await vscode.window.showTextDocument(document, {
      selection: new vscode.Range(start, start),
      viewColumn: this.columnForSource(),
      preserveFocus: true,
    });
  }

  /** Source never covers the tab from which it was opened. */
  private columnForSource(): vscode.ViewColumn {
    if (!('viewColumn' in this.frame)) return vscode.ViewColumn.Active;
    const own = this.frame.viewColumn;
    const other = vscode.window.tabGroups.all.find((group) => group.viewColumn !== own);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }
}
