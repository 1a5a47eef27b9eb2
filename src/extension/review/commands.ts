// The commands for snapshots and the review.
import * as vscode from 'vscode';
import type { Explorers } from '../explorers';
import type { Projects } from '../projects';
import { chooseBaseline, comparisonWith, snapshotChoice } from './choose-baseline';
import { openOld, registerOldTexts } from './old-text';
import { ReviewTree } from './tree';

async function nameSnapshot(projects: Projects): Promise<void> {
  const project = await projects.choose();
  if (!project) return;
  const title = 'Name a Snapshot';
  const earlier = (await project.engine.snapshots()).filter(({ isNamed }) => !isNamed).map(snapshotChoice);
  const now = {
    label: 'The project as it is saved now',
    iconPath: new vscode.ThemeIcon('device-camera'),
    pick: undefined,
  };
  const chosen =
    earlier.length === 0
      ? now
      : await vscode.window.showQuickPick([now, ...earlier], { title, placeHolder: 'What to keep' });
  const name =
    chosen &&
    (await vscode.window.showInputBox({
      title,
      prompt: 'A named snapshot is never evicted.',
      placeHolder: 'before refactoring',
    }));
  if (!chosen || !name?.trim()) return;
  await project.engine.nameSnapshot(name.trim(), chosen.pick?.ref);
  vscode.window.setStatusBarMessage(`Kept the snapshot “${name.trim()}”`, 5000);
}

export function reviewCommands(
  projects: Projects,
  explorers: Explorers,
): { commands: Record<string, (...args: never[]) => Promise<void>> } & vscode.Disposable {
  const tree = new ReviewTree(projects);
  const parts = vscode.Disposable.from(tree, registerOldTexts(projects));

  /** A key binding may pass a snapshot's name or a git ref, and the explorer its project. */
  async function diffSnapshot(ref: unknown, id: unknown): Promise<void> {
    const project = typeof id === 'string' ? projects.get(id) : await projects.choose();
    const comparison =
      project && (await (typeof ref === 'string' ? comparisonWith(project, ref) : chooseBaseline(project)));
    if (!comparison) return;
    const { baseline: snapshot, label } = comparison;
    await explorers.show({ project: project.id, subject: { kind: 'diff', snapshot, label } });
    await tree.show(comparison);
  }

  return {
    commands: {
      diffSnapshot,
      nameSnapshot: () => nameSnapshot(projects),
      closeReview: () => tree.show(),
      openOld,
    },
    dispose: () => parts.dispose(),
  };
}
