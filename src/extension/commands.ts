// The commands of the palette, the lenses and the menus.
import * as vscode from 'vscode';
import { UserError } from '../model/errors';
import type { Source } from '../model/graph';
import { counted } from '../queries/results';
import { messageOf } from '../store/failures';
import { offerToEmpty } from './empty-graph';
import type { Explorers } from './explorers';
import { showFailure } from './failures';
import { chooseTarget } from './impact/choose-target';
import type { Row, Target } from './impact/rows';
import { ImpactTree } from './impact/tree';
import { locationsOf, openSource } from './locations';
import type { Project } from './project';
import type { Projects } from './projects';
import { reviewCommands } from './review/commands';

async function showImpact(target: Target | undefined, explorers: Explorers, tree: ImpactTree): Promise<void> {
  if (!target) return;
  const place = vscode.workspace.getConfiguration('throughline.impact').get<string>('showIn');
  if (place !== 'tree')
    await explorers.show({ project: target.project.id, subject: { kind: 'impact', id: target.id } });
  if (place !== 'graph') await tree.show(target);
}

async function peekCalls(project: Project, handler: Source, sites: Source[]): Promise<void> {
  const [[anchor], calls] = await Promise.all([locationsOf(project, [handler]), locationsOf(project, sites)]);
  await vscode.commands.executeCommand('editor.action.showReferences', anchor!.uri, anchor!.range.start, calls);
}

async function reindex(projects: Projects): Promise<void> {
  const project = await projects.choose();
  if (!project) return;
  const summary = await project.index();
  if (!summary) throw new UserError(project.status.message ?? `${project.folder.name} could not be indexed.`);
  if (summary.files === 0) await offerToEmpty(project);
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
  const review = reviewCommands(projects, explorers);
  const tree = new ImpactTree(projects);
  const commands: Record<string, (...args: never[]) => Promise<void>> = {
    showImpact: async (target: unknown, project: unknown) =>
      showImpact(await chooseTarget(projects, target, project), explorers, tree),
    showImpactOfRow: (row: Row) => showImpact(row.target, explorers, tree),
    closeImpact: () => tree.close(),
    showClientCalls: async (project: string, handler: Source, sites: Source[]) =>
      peekCalls(projects.get(project), handler, sites),
    openSource: async (project: string, source: Source) => openSource(projects.get(project), source),
    ...review.commands,
    openGraph: async () => explorers.openTab(),
    reindex: () => reindex(projects),
    showLog: async () => output.show(),
  };
  return vscode.Disposable.from(
    tree,
    review,
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`throughline.${name}`, (...args: never[]) =>
        run(...args).catch((error) => showFailure(messageOf(error), output)),
      ),
    ),
  );
}
