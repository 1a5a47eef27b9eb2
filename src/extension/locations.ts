// From the graph's files and lines to places in the editor, whose text may have moved since the last save.
import * as vscode from 'vscode';
import { groupBy } from '../model/collections';
import type { Source } from '../model/graph';
import type { Cursor } from '../queries/at-cursor';
import type { Project } from './project';
import { locateFile } from './project-files';

export function unsavedTextOf(document: vscode.TextDocument): string | undefined {
  return document.isDirty ? document.getText() : undefined;
}

export function cursorOf(file: string, { line, character }: vscode.Position): Cursor {
  return { file, line: line + 1, column: character };
}

/** Grouped by file. */
export async function locationsOf(project: Project, sources: readonly Source[]): Promise<vscode.Location[]> {
  const edited = vscode.workspace.textDocuments.filter((document) => document.isDirty);
  const inFile = async ([file, here]: [string, Source[]]): Promise<vscode.Location[]> => {
    const saved = here.map(({ line }) => line);
    const text = edited.find(({ uri }) => project.fileOf(uri) === file)?.getText();
    const lines = text === undefined ? saved : await project.engine.unsavedLines(file, saved, text);
    const uri = vscode.Uri.joinPath(project.folder.uri, file);
    return lines.map((line) => new vscode.Location(uri, new vscode.Position(line - 1, 0)));
  };
  return (await Promise.all([...groupBy(sources, ({ file }) => file)].map(inFile))).flat();
}

/** Focus stays where it is, so that the keyboard can go on through a list. */
export async function openSource(project: Project, source: Source): Promise<void> {
  await locateFile(project.folder.uri.fsPath, source.file);
  const [{ uri, range }] = (await locationsOf(project, [source])) as [vscode.Location];
  await vscode.window.showTextDocument(uri, { selection: range, preserveFocus: true });
}
