// Files as they were in a snapshot or a commit, in read-only editors.
import * as vscode from 'vscode';
import type { Source } from '../../model/graph';
import type { Projects } from '../projects';

const SCHEME = 'throughline-old';

interface Origin {
  /** A snapshot's name or a commit's id. */
  snapshot: string;
  label: string;
}

/** The manifest's `resourceLabelFormatters` puts the label on the tab, where a slash would cut the file's name off. */
function uriOf(project: string, { snapshot, label }: Origin, file: string): vscode.Uri {
  const query = JSON.stringify({ project, snapshot, file, label: label.replaceAll('/', '∕') });
  return vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query });
}

export function registerOldTexts(projects: Projects): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const { project, snapshot, file } = JSON.parse(uri.query) as Origin & { project: string; file: string };
      const { text, isExact } = await projects.get(project).engine.oldText(snapshot, file);
      if (!isExact) {
        void vscode.window.showWarningMessage(
          'The text of that snapshot is not at hand. This is the nearest version there is, and its lines may differ.',
        );
      }
      return text;
    },
  });
}

export async function openOld(
  project: string,
  origin: Origin,
  { file, line }: Source,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uriOf(project, origin, file), { selection, viewColumn, preserveFocus: true });
}
