// The commands of the palette, the lenses and the menus.
import * as vscode from 'vscode';
import { UserError } from '../model/errors';
import type { Destination } from '../operations/protocol';
import { counted } from '../queries/results';
import type { NodeRef } from '../queries/results';
import { messageOf } from '../store/failures';
import type { Explorers } from './explorers';
import { showFailure } from './failures';
import { unsavedTextOf } from './lenses';
import type { Project } from './project';
import type { Projects } from './projects';
import { diffDestination } from './review/choose-baseline';

async function impactOfOne(project: Project, nodes: NodeRef[]): Promise<Destination | undefined> {
  const items = nodes.map(({ id, name, type, file }) => ({ label: name, description: type, detail: file, id }));
  const chosen =
    items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: 'Show the impact of' });
  return chosen && { project: project.id, subject: { kind: 'impact', id: chosen.id } };
}

async function impactOfTarget(project: Project, target: string): Promise<Destination | undefined> {
  const resolution = await project.engine.resolveTarget(target);
  if (resolution.status === 'found') return impactOfOne(project, [resolution.node]);
  if (resolution.status === 'ambiguous') return impactOfOne(project, resolution.candidates);
  const nearest = resolution.nearest.map((node) => node.name).join(', ');
  throw new UserError(`${target} is not in the graph.${nearest && ` Nearest: ${nearest}.`}`);
}

/** A lens passes a node's id and its project, a key binding any target, a menu a file, and the palette nothing. */
async function impactDestination(projects: Projects, target: unknown, id: unknown): Promise<Destination | undefined> {
  if (typeof target === 'string') {
    const project = typeof id === 'string' ? projects.get(id) : await projects.choose();
    return project && impactOfTarget(project, target);
  }
  const editor = vscode.window.activeTextEditor;
  const place = editor && projects.locate(editor.document.uri);
  if (!editor || !place) throw new UserError('Put the cursor in a declaration of the project first.');
  const cursor = { file: place.file, line: editor.selection.active.line + 1 };
  const nodes = await place.project.engine.declarationsAt(cursor, unsavedTextOf(editor.document));
  if (nodes.length === 0) throw new UserError(`${place.file}:${cursor.line} is not in the graph.`);
  return impactOfOne(place.project, nodes);
}

async function reindex(projects: Projects): Promise<void> {
  const project = await projects.choose();
  if (!project) return;
  const summary = await project.index();
  if (!summary) throw new UserError(project.status.message ?? `${project.folder.name} could not be indexed.`);
  vscode.window.setStatusBarMessage(
    `Indexed ${counted(summary.files, 'file')}, ${counted(summary.nodes, 'node')}`,
    5000,
  );
}

export function registerCommands(
  projects: Projects,
  explorers: Explorers,
  output: vscode.OutputChannel,
): vscode.Disposable {
  const show = async (destination: Destination | undefined): Promise<void> =>
    destination && explorers.show(destination);
  const commands: Record<string, (...args: unknown[]) => Promise<void>> = {
    showImpact: async (target, project) => show(await impactDestination(projects, target, project)),
    diffSnapshot: async () => show(await diffDestination(projects)),
    openGraph: async () => explorers.openTab(),
    reindex: () => reindex(projects),
    showLog: async () => output.show(),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`throughline.${name}`, (...args: unknown[]) =>
        run(...args).catch((error) => showFailure(messageOf(error), output)),
      ),
    ),
  );
}
