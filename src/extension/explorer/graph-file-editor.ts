// Shows any graph.json or snapshot in the explorer, read-only. A thread of its own reads it, and ends with the tab.
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { UserError } from '../../model/errors';
import type { GraphFileRequests } from '../../operations/explorer-protocol';
import { ExplorerPage } from '../explorer-page';
import { locateFile } from '../project-files';
import type { GraphSource } from './graph-source';
import { showLine } from './show-line';

const VIEW_TYPE = 'throughline.graphFile';

async function chooseFile(title: string, defaultUri: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ title, defaultUri, filters: { Graphs: ['json'] } }))?.[0];
}

/** The folder that the graph's paths start at. What the file itself says of that is not trusted. */
function rootOf(uri: vscode.Uri): string {
  const parts = uri.fsPath.split(path.sep);
  const store = parts.lastIndexOf('.pixelcontextifly');
  if (store > 0) return parts.slice(0, store).join(path.sep) + path.sep;
  const folder = vscode.workspace.getWorkspaceFolder(uri) ?? vscode.workspace.workspaceFolders?.[0];
  if (!folder) throw new UserError('Open the folder of this graph to see its source.');
  return folder.uri.fsPath;
}

function fileSource(uri: vscode.Uri, graph: GraphFileRequests): GraphSource {
  const id = uri.toString();
  /** A page may compare only with a file that the user has picked. */
  let picked: string | undefined;
  return {
    statuses: () => [{ id, name: path.basename(uri.fsPath), state: 'fresh', isReadOnly: true }],
    picture: (_, view) =>
      graph.picture(view, view.subject.kind === 'diff' && view.subject.snapshot === picked ? picked : undefined),
    search: (_, query, options) => graph.search(query, options),
    async compare() {
      const older = await chooseFile('Compare with an earlier graph', uri);
      if (!older) return undefined;
      picked = older.fsPath;
      return { project: id, subject: { kind: 'diff', snapshot: picked, label: path.basename(picked) } };
    },
    async open(_, { file, line, isOld }, column) {
      if (!isOld) await showLine(vscode.Uri.file(await locateFile(rootOf(uri), file)), line, column);
    },
  };
}

function showFile({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
  const worker = new Worker(path.join(__dirname, 'graph-file-worker.js'), { workerData: uri.fsPath });
  const graph = createBirpc<GraphFileRequests>(
    {},
    { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener), timeout: -1 },
  );
  worker.on('error', (error: Error) =>
    graph.$close(new UserError(`${uri.fsPath} could not be opened: ${error.message}`)),
  );
  panel.onDidDispose(() => void worker.terminate());
  new ExplorerPage(panel, fileSource(uri, graph));
}

export function registerGraphFileEditor(): vscode.Disposable {
  const open = async (given: unknown): Promise<void> => {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    const uri = given instanceof vscode.Uri ? given : await chooseFile('Open a graph.json or a snapshot', folder);
    if (uri) await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE);
  };
  return vscode.Disposable.from(
    vscode.commands.registerCommand('throughline.openGraphFile', open),
    vscode.window.registerCustomEditorProvider(
      VIEW_TYPE,
      { openCustomDocument: (uri) => ({ uri, dispose: () => undefined }), resolveCustomEditor: showFile },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
  );
}
