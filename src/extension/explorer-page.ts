// One webview that shows the explorer, and the host's end of the conversation with it.
import path from 'node:path';
import { createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { renderPage } from '../export/page';
import type { Destination, ExplorerEvents, ExplorerRequests } from '../operations/explorer-protocol';
import { messageOf } from '../store/failures';
import type { GraphSource } from './explorer/graph-source';

async function save(name: string, base64: string): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const uri = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, path.basename(name)),
  });
  if (uri) await vscode.workspace.fs.writeFile(uri, Buffer.from(base64, 'base64'));
}

export class ExplorerPage {
  showing: Destination | undefined;
  readonly events: ExplorerEvents;
  private isConnected = false;
  private waiting: Destination | undefined;
  /** The projects that changed while the page was hidden: nobody pays for a picture that is not seen. */
  private readonly changed = new Set<string>();

  /** `appeared` is told when the page has loaded, and whenever it comes into sight again. */
  constructor(
    readonly frame: vscode.WebviewView | vscode.WebviewPanel,
    source: GraphSource,
    appeared?: () => void,
  ) {
    const { webview } = frame;
    const subscriptions: vscode.Disposable[] = [];
    const requests: ExplorerRequests = {
      connect: async () => {
        const destination = this.waiting;
        this.isConnected = true;
        this.waiting = undefined;
        appeared?.();
        return { projects: source.statuses(), destination };
      },
      picture: async (project, view) => {
        this.showing = { project, subject: view.subject };
        return source.picture(project, view);
      },
      search: source.search,
      open: (shown, site) => source.open(shown, site, this.columnForSource()),
      compare: async (project) => {
        const destination = await source.compare(project);
        if (destination) this.show(destination);
      },
      openGraphFile: async () => vscode.commands.executeCommand('throughline.openGraphFile'),
      save,
    };
    this.events = createBirpc<ExplorerEvents, ExplorerRequests>(requests, {
      post: (message) => webview.postMessage(message),
      on: (listener) => subscriptions.push(webview.onDidReceiveMessage(listener)),
      // Messages travel as JSON, in which an Error is an empty object.
      serialize: (message) => (message.e ? { ...message, e: { message: messageOf(message.e) } } : message),
      eventNames: ['show', 'projects', 'changed', 'cursor'],
    });
    const onDidChangeVisibility = 'viewColumn' in frame ? frame.onDidChangeViewState : frame.onDidChangeVisibility;
    subscriptions.push(
      onDidChangeVisibility(() => {
        this.tellChanges();
        if (frame.visible) appeared?.();
      }),
      frame.onDidDispose(() => vscode.Disposable.from(...subscriptions).dispose()),
    );

    const dist = vscode.Uri.file(__dirname);
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    const url = webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.js')).toString();
    webview.html = renderPage({ title: 'Throughline', script: { url } });
  }

  show(destination: Destination): void {
    if (this.isConnected) this.events.show(destination);
    else this.waiting = destination;
  }

  graphChanged(project: string): void {
    this.changed.add(project);
    this.tellChanges();
  }

  private tellChanges(): void {
    if (!this.frame.visible) return;
    for (const project of this.changed) this.events.changed(project);
    this.changed.clear();
  }

  /** Source never covers the tab from which it was opened. */
  private columnForSource(): vscode.ViewColumn {
    if (!('viewColumn' in this.frame)) return vscode.ViewColumn.Active;
    const own = this.frame.viewColumn;
    const other = vscode.window.tabGroups.all.find((group) => group.viewColumn !== own);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }
}
