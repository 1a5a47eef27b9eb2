// Files as they were in a snapshot or a commit, in read-only editors.
import * as vscode from 'vscode';
import type { Source } from '../../model/graph';
import type { Projects } from '../projects';

const SCHEME = 'throughline-old';

/** The tab's tooltip shows the path, so that begins with what the text is from. */
function uriOf(project: string, baseline: string, file: string): vscode.Uri {
  const origin = /^[0-9a-f]{40,}$/.test(baseline) ? baseline.slice(0, 7) : baseline;
  return vscode.Uri.from({
    scheme: SCHEME,
    path: `/${origin}/${file}`,
    query: JSON.stringify([project, baseline, file]),
  });
}

export function registerOldTexts(projects: Projects): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const [project, baseline, file] = JSON.parse(uri.query) as [string, string, string];
      const { text, isExact } = await projects.get(project).engine.oldText(baseline, file);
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
  baseline: string,
  { file, line }: Source,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uriOf(project, baseline, file), { selection, viewColumn, preserveFocus: true });
}
