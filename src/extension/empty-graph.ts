// The editor's way to do what `index --force` does.
import * as vscode from 'vscode';
import type { Project } from './project';

/** For a folder without source files. Asks only if a graph of it would be lost. */
export async function offerToEmpty(project: Project): Promise<void> {
  if (await project.engine.saveEmptyGraph({ force: false })) return;
  const question = `No source file is left in ${project.folder.name}. Replace its stored graph with an empty one?`;
  const options = { modal: true, detail: 'The old graph is kept as a snapshot.' };
  if (await vscode.window.showWarningMessage(question, options, 'Replace'))
    await project.engine.saveEmptyGraph({ force: true });
}
