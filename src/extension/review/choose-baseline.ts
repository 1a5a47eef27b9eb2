// Asks what to compare a project with: a snapshot, a branch, a tag, a commit, or any ref that is typed.
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { SnapshotInfo } from '../../store/history';
import type { Revision } from '../../workspace/git-refs';
import { withoutIcons } from '../plain-text';
import type { Project } from '../project';

export interface Comparison {
  project: Project;
  /** A snapshot's name or a commit's id. */
  baseline: string;
  label: string;
}

interface Choice extends vscode.QuickPickItem {
  /** Absent on a separator. */
  pick?: { ref: string; label: string; kind?: 'snapshot' | 'branch' };
}

/** When the palette closes, a webview takes the focus back a moment later, which would close a list that is open by then. */
const FOCUS_RETURN_MS = 200;
const ICONS = { branch: 'git-branch', 'remote branch': 'cloud', tag: 'tag', commit: 'git-commit' };
const GROUPS = { branch: 'branches', commit: 'commits', 'remote branch': 'remote branches', tag: 'tags' };

export function dateOf(iso: string): string {
  return new Date(iso).toLocaleString(vscode.env.language, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function snapshotChoice({
  name,
  indexedAt,
  commit,
  isNamed,
}: SnapshotInfo): Required<Pick<Choice, 'pick'>> & Choice {
  const label = isNamed ? name : dateOf(indexedAt);
  return {
    label: withoutIcons(label),
    iconPath: new vscode.ThemeIcon(isNamed ? 'pinned' : 'history'),
    description: [isNamed && dateOf(indexedAt), commit && `at ${withoutIcons(commit.slice(0, 7))}`]
      .filter(Boolean)
      .join(' '),
    pick: { ref: name, label, kind: 'snapshot' },
  };
}

function revisionChoice({ kind, ref, name, subject }: Revision): Choice {
  const pick = { ref, label: name, kind: kind.endsWith('branch') ? ('branch' as const) : undefined };
  return {
    label: withoutIcons(name),
    iconPath: new vscode.ThemeIcon(ICONS[kind]),
    description: withoutIcons(subject),
    pick,
  };
}

function group(label: string, choices: Choice[]): Choice[] {
  return choices.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...choices] : [];
}

async function choicesOf({ engine }: Project): Promise<Choice[]> {
  const [snapshots, revisions] = await Promise.all([engine.snapshots(), engine.revisions()]);
  const ofGit = (label: string, choice: Choice): Choice[] => (revisions.length > 0 ? group(label, [choice]) : []);
  const icon = (name: string): Pick<Choice, 'iconPath'> => ({ iconPath: new vscode.ThemeIcon(name) });
  return [
    ...ofGit('git', {
      label: 'HEAD',
      description: 'what is not committed yet',
      ...icon('git-compare'),
      pick: { ref: 'HEAD', label: 'HEAD' },
    }),
    ...group('snapshots', snapshots.map(snapshotChoice)),
    ...Object.entries(GROUPS).flatMap(([kind, label]) =>
      group(label, revisions.filter((one) => one.kind === kind).map(revisionChoice)),
    ),
    ...ofGit('', { label: 'Another commit or ref…', alwaysShow: true, ...icon('edit') }),
  ];
}

/** Against a branch that has gone on, its own later work would look removed. */
async function tipOrFork(project: Project, ref: string, label: string): Promise<Comparison | undefined> {
  const tip = await comparisonWith(project, ref, label);
  // A branch that shares no history with HEAD has only its tip to offer.
  const fork = await comparisonWith(project, `${ref}...`, `the fork from ${label}`).catch(() => tip);
  if (fork.baseline === tip.baseline) return tip;
  const choices = [
    { label: 'Where the branches parted', description: 'only the changes of this checkout', comparison: fork },
    { label: `The tip of ${withoutIcons(label)}`, description: 'its later changes show reversed', comparison: tip },
  ];
  return (await vscode.window.showQuickPick(choices, { title: `${label} has commits that HEAD lacks` }))?.comparison;
}

export async function comparisonWith(project: Project, ref: string, label = ref): Promise<Comparison> {
  const { id, kind } = await project.engine.baseline(ref);
  // The review stays with this commit when the ref moves on, so its name says which it is.
  const isVague = kind === 'commit' && !id.startsWith(label);
  return { project, baseline: id, label: isVague ? `${label} (${id.slice(0, 7)})` : label };
}

export async function chooseBaseline(project: Project): Promise<Comparison | undefined> {
  const cancellation = new vscode.CancellationTokenSource();
  // The list may open while a graph that is still to be archived is written.
  const choices = choicesOf(project).then((all) => {
    if (all.length > 0) return all;
    cancellation.cancel();
    void vscode.window.showInformationMessage('Throughline has no snapshot yet. It keeps one when the graph changes.');
    return all;
  });
  const title = 'Diff Against Snapshot, Branch or Commit';
  const placeHolder = `Compare ${project.folder.name} as it is saved now with how it was`;
  const options = { title, placeHolder, matchOnDescription: true, ignoreFocusOut: true };
  // The list tells of a failure, once it is open.
  choices.catch(() => undefined);
  await setTimeout(FOCUS_RETURN_MS);
  const chosen = await vscode.window.showQuickPick(choices, options, cancellation.token);
  if (!chosen) return undefined;
  const { pick } = chosen;
  if (pick?.kind === 'snapshot') return { project, baseline: pick.ref, label: pick.label };
  if (pick) return (pick.kind === 'branch' ? tipOrFork : comparisonWith)(project, pick.ref, pick.label);
  const typed = await vscode.window.showInputBox({ title, placeHolder: 'HEAD~20, v1.2.0, 3f2a9c1, main...' });
  return typed?.trim() ? comparisonWith(project, typed.trim()) : undefined;
}
