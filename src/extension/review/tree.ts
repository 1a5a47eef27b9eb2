// The "Review" view. It appears with its first comparison, and follows saves.
import path from 'node:path';
import * as vscode from 'vscode';
import type { ShownRow } from '../../operations/history-protocol';
import { messageOf } from '../../store/failures';
import { withoutLinks } from '../plain-text';
import type { Projects } from '../projects';
import type { Comparison } from './choose-baseline';

const VIEW = 'throughline.review';
const PAGE = 200;
/** A longer section starts folded, so that those below it stay in sight. */
const LONGEST_OPEN_SECTION = 15;
const ICONS: Record<ShownRow['mark'], [name: string, color?: string] | undefined> = {
  section: undefined,
  broken: ['error', 'list.errorForeground'],
  cycle: ['sync', 'list.warningForeground'],
  package: ['package', 'list.warningForeground'],
  moved: ['diff-renamed', 'charts.purple'],
  added: ['diff-added', 'charts.green'],
  removed: ['diff-removed', 'charts.red'],
  changed: ['diff-modified', 'charts.yellow'],
  evidence: ['arrow-small-right'],
};

interface Item extends vscode.TreeItem {
  /** Which rows it unfolds to. */
  source: { path: number[]; start: number };
}

function itemOf({ project, baseline, label: since }: Comparison, row: ShownRow, isFirst: boolean): vscode.TreeItem {
  const { label, mark, note, place, childCount } = row;
  const [icon, color] = ICONS[mark] ?? [];
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const isOpen = mark === 'broken' || (mark === 'section' && (isFirst || childCount <= LONGEST_OPEN_SECTION));
  const source = place && { file: place.file, line: place.line };
  // A file's own row already bears its name.
  const where =
    place &&
    (path.posix.basename(place.file) === label
      ? path.posix.dirname(place.file)
      : `${path.posix.basename(place.file)}:${place.line}`);
  return {
    label,
    description: [note, where].filter(Boolean).join(' · '),
    tooltip: [
      label,
      ...(note?.split(' · ') ?? []),
      place && `${place.file}:${place.line}${place.isOld ? ', as it was' : ''}`,
    ]
      .filter(Boolean)
      .join('\n'),
    accessibilityInformation: { label: [icon && mark, label, note, where].filter(Boolean).join(', ') },
    iconPath: icon && new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined),
    collapsibleState: childCount === 0 ? None : isOpen ? Expanded : Collapsed,
    command: place && {
      title: 'Open',
      command: place.isOld ? 'throughline.openOld' : 'throughline.openSource',
      arguments: place.isOld ? [project.id, { snapshot: baseline, label: since }, source] : [project.id, source],
    },
  };
}

export class ReviewTree implements vscode.TreeDataProvider<Item>, vscode.Disposable {
  private comparison: Comparison | undefined;
  private hasLoaded = false;
  private readonly change = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Item>;
  private readonly subscriptions: vscode.Disposable;
  readonly onDidChangeTreeData = this.change.event;

  constructor(projects: Projects) {
    this.view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.change,
      projects.onDidChangeGraph((project) => project === this.comparison?.project && this.change.fire()),
      projects.onDidChangeStatus(
        () => this.comparison && !projects.all.includes(this.comparison.project) && this.show(),
      ),
    );
  }

  /** Without a comparison, the view goes away. */
  async show(comparison?: Comparison): Promise<void> {
    this.comparison = comparison;
    this.view.description = comparison && `since ${comparison.label}`;
    this.view.message = comparison && 'Comparing…';
    // A view that opens for the first time loads by itself, and a refresh on top of that can leave its sections folded.
    if (this.hasLoaded) this.change.fire();
    await vscode.commands.executeCommand('setContext', 'throughline.hasReview', comparison !== undefined);
    if (comparison) await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  getTreeItem(item: Item): Item {
    return item;
  }

  async getChildren(parent?: Item): Promise<Item[]> {
    const { comparison } = this;
    this.hasLoaded = true;
    if (!comparison) return [];
    const say = (message?: string): void => void (this.comparison === comparison && (this.view.message = message));
    try {
      const items = await this.page(comparison, parent);
      if (!parent) say(items.length === 0 ? 'The structure is the same.' : undefined);
      return items;
    } catch (error) {
      say(withoutLinks(messageOf(error)));
      return [];
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async page(comparison: Comparison, parent: Item | undefined): Promise<Item[]> {
    const { path, start } = parent?.source ?? { path: [], start: 0 };
    const end = start + PAGE;
    const { total, rows } = await comparison.project.engine.reviewRows(comparison.baseline, path, start, end);
    const above = parent?.id ?? comparison.baseline;
    const repeats = new Map<string, number>();
    const items = rows.map((row, i): Item => {
      // Ids keep rows unfolded across saves, and the editor refuses two of the same.
      const repeat = repeats.set(row.key, (repeats.get(row.key) ?? 0) + 1).get(row.key);
      const source = { path: [...path, start + i], start: 0 };
      return { ...itemOf(comparison, row, i === 0), id: `${above}\n${repeat} ${row.key}`, source };
    });
    const collapsibleState = vscode.TreeItemCollapsibleState.Collapsed;
    const more = { id: `${above}\nmore`, label: `${total - end} more`, collapsibleState, source: { path, start: end } };
    return total > end ? [...items, more] : items;
  }
}
