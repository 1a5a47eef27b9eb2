// The two places of the explorer in the editor: the sidebar and a tab.
import * as vscode from 'vscode';
import type { Destination } from '../operations/explorer-protocol';
import { CursorFollower } from './explorer/cursor-follower';
import { registerGraphFileEditor } from './explorer/graph-file-editor';
import { liveSource } from './explorer/live-source';
import { ExplorerPage } from './explorer-page';
import type { Projects } from './projects';

const SIDEBAR = 'throughline.explorer';
const TAB = 'throughline.graph';
const KEEP_ALIVE = { retainContextWhenHidden: true };

export class Explorers implements vscode.Disposable {
  private sidebar: ExplorerPage | undefined;
  private tab: { page: ExplorerPage; panel: vscode.WebviewPanel } | undefined;
  /** For a sidebar that the editor has yet to create. */
  private waiting: Destination | undefined;
  private readonly cursor: CursorFollower;
  private readonly registrations: vscode.Disposable;

  constructor(
    private readonly projects: Projects,
    private readonly extension: vscode.Uri,
  ) {
    this.cursor = new CursorFollower(projects, {
      isWatching: () => this.pages.some((page) => page.frame.visible),
      cursorIn: (...place) => this.pages.forEach((page) => page.frame.visible && page.events.cursor(...place)),
    });
    this.registrations = vscode.Disposable.from(
      this.cursor,
      projects.onDidChangeStatus(() => this.pages.forEach((page) => page.events.projects(projects.statuses))),
      projects.onDidChangeGraph(({ id }) => this.pages.forEach((page) => page.graphChanged(id))),
      registerGraphFileEditor(),
      vscode.window.registerWebviewViewProvider(
        SIDEBAR,
        { resolveWebviewView: (view) => this.adoptSidebar(view) },
        { webviewOptions: KEEP_ALIVE },
      ),
      vscode.window.registerWebviewPanelSerializer(TAB, {
        deserializeWebviewPanel: async (panel) => this.adoptTab(panel),
      }),
    );
  }

  /** In the tab while that is in sight, else in the sidebar. */
  async show(destination: Destination): Promise<void> {
    if (this.tab?.panel.visible) return this.tab.page.show(destination);
    if (this.sidebar) this.sidebar.show(destination);
    else this.waiting = destination;
    await vscode.commands.executeCommand(`${SIDEBAR}.focus`, { preserveFocus: true });
  }

  /** The tab takes over what the sidebar shows. */
  openTab(): void {
    if (this.tab) this.tab.panel.reveal();
    else this.adoptTab(vscode.window.createWebviewPanel(TAB, 'Throughline', vscode.ViewColumn.Active, KEEP_ALIVE));
    const destination = this.sidebar?.frame.visible && this.sidebar.showing;
    if (destination) this.tab!.page.show(destination);
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private get pages(): ExplorerPage[] {
    return [this.sidebar ?? [], this.tab?.page ?? []].flat();
  }

  private pageIn(frame: ExplorerPage['frame']): ExplorerPage {
    return new ExplorerPage(frame, liveSource(this.projects, this.cursor), () => void this.cursor.look(false));
  }

  private adoptSidebar(view: vscode.WebviewView): void {
    this.sidebar = this.pageIn(view);
    view.onDidDispose(() => (this.sidebar = undefined));
    if (this.waiting) this.sidebar.show(this.waiting);
    this.waiting = undefined;
  }

  private adoptTab(panel: vscode.WebviewPanel): void {
    panel.iconPath = vscode.Uri.joinPath(this.extension, 'media', 'icon.png');
    this.tab = { page: this.pageIn(panel), panel };
    panel.onDidDispose(() => (this.tab = undefined));
  }
}
