// Asks what to compare the project with.
import * as vscode from 'vscode';
import type { Destination } from '../../operations/protocol';
import type { Projects } from '../projects';

export async function diffDestination(projects: Projects): Promise<Destination | undefined> {
  const project = await projects.choose();
  if (!project) return undefined;
  const snapshots = await project.engine.snapshots();
  if (snapshots.length === 0) {
    void vscode.window.showInformationMessage('Throughline has no snapshot yet. It keeps one when the graph changes.');
    return undefined;
  }
  const items = snapshots.map(({ name, indexedAt, commit }, index) => ({
    label: new Date(indexedAt).toLocaleString(vscode.env.language, { dateStyle: 'medium', timeStyle: 'medium' }),
    description: [index === 0 && 'latest', commit && `$(git-commit) ${commit.slice(0, 7)}`].filter(Boolean).join('  '),
    name,
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    title: 'Diff Against Snapshot',
    placeHolder: `Compare ${project.folder.name} as it is now with how it was`,
    matchOnDescription: true,
  });
  return chosen && { project: project.id, subject: { kind: 'diff', snapshot: chosen.name, label: chosen.label } };
}
