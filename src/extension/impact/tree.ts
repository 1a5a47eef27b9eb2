// The "Impact" view. It appears with its first target, and follows saves.
import * as vscode from 'vscode';
import type { ImpactOutline } from '../../queries/impact-outline';
import { impactSummary } from '../../queries/views/wording';
import { messageOf } from '../../store/failures';
import { withoutLinks } from '../plain-text';
import type { Projects } from '../projects';
import { outlineRows } from './outline';
import type { Row, Target } from './rows';

const VIEW = 'throughline.impact';

/** One line of a narrow sidebar: the groups under it have the other counts. */
function headline({ summary, risk }: ImpactOutline): string {
  if (summary.total === 0) return impactSummary(summary);
  return `${summary.atLeast ? 'at least ' : ''}${summary.total} affected · ${risk.level} risk`;
}

export class ImpactTree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private target: Target | undefined;
  private readonly change = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable;
  /** The editor asks a hidden view for nothing until it shows again. */
  readonly onDidChangeTreeData = this.change.event;

  constructor(projects: Projects) {
    this.view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.change,
      projects.onDidChangeGraph((project) => project === this.target?.project && this.change.fire()),
      projects.onDidChangeStatus(() => this.target && !projects.all.includes(this.target.project) && this.close()),
    );
  }

  async show(target: Target): Promise<void> {
    await this.setTarget(target);
    await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  close(): Promise<void> {
    return this.setTarget(undefined);
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const { target } = this;
    if (!target) return [];
    const say = (message: string): void => void (this.target === target && (this.view.message = message));
    try {
      if (parent) return (await parent.children?.()) ?? [];
      const outline = await target.project.engine.impactOutline(target.id);
      say(outline ? headline(outline) : 'That declaration is no longer in the graph.');
      return outline ? outlineRows(target.project, outline) : [];
    } catch (error) {
      say(withoutLinks(messageOf(error)));
      return [];
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async setTarget(target: Target | undefined): Promise<void> {
    this.target = target;
    const isMultiRoot = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
    this.view.description = isMultiRoot ? target?.project.folder.name : undefined;
    this.change.fire();
    await vscode.commands.executeCommand('setContext', 'throughline.hasImpact', target !== undefined);
  }
}
