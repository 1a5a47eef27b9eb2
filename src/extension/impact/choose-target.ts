// Works out what "Show Impact" is about, and asks where that is not one thing.
import * as vscode from 'vscode';
import { UserError } from '../../model/errors';
import type { NodeRef } from '../../queries/results';
import { cursorOf, unsavedTextOf } from '../locations';
import type { Project } from '../project';
import type { Projects } from '../projects';
import type { Target } from './rows';

async function oneOf(project: Project, nodes: NodeRef[]): Promise<Target | undefined> {
  const items = nodes.map(({ id, name, type, file }) => ({ label: name, description: type, detail: file, id }));
  const chosen =
    items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: 'Show the impact of' });
  return chosen && { project, id: chosen.id };
}

async function named(project: Project, target: string): Promise<Target | undefined> {
  const resolution = await project.engine.resolveTarget(target);
  if (resolution.status === 'found') return oneOf(project, [resolution.node]);
  if (resolution.status === 'ambiguous') return oneOf(project, resolution.candidates);
  const nearest = resolution.nearest.map((node) => node.name).join(', ');
  throw new UserError(`${target} is not in the graph.${nearest && ` Nearest: ${nearest}.`}`);
}

/** A lens passes a node's id and its project, a key binding any target, a menu a file, and the palette nothing. */
export async function chooseTarget(projects: Projects, target: unknown, id: unknown): Promise<Target | undefined> {
  if (typeof target === 'string') {
    const project = typeof id === 'string' ? projects.get(id) : await projects.choose();
    return project && named(project, target);
  }
  const editor = vscode.window.activeTextEditor;
  const place = editor && projects.locate(editor.document.uri);
  if (!editor || !place) throw new UserError('Put the cursor in a declaration of the project first.');
  const cursor = cursorOf(place.file, editor.selection.active);
  const nodes = await place.project.engine.targetsAt(cursor, unsavedTextOf(editor.document));
  if (nodes.length === 0) throw new UserError(`${place.file}:${cursor.line} is not in the graph.`);
  return oneOf(place.project, nodes);
}
