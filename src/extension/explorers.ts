// The two places of the explorer in the editor: the sidebar and a tab.
import * as vscode from 'vscode';
import type { Destination } from '../operations/protocol';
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
  private readonly registrations: vscode.Disposable;

  constructor(
    private readonly projects: Projects,
    private readonly extension: vscode.Uri,
  ) {
    this.registrations = vscode.Disposable.from(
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

  private adoptSidebar(view: vscode.WebviewView): void {
    this.sidebar = new ExplorerPage(view, this.projects);
    view.onDidDispose(() => (this.sidebar = undefined));
    if (this.waiting) this.sidebar.show(this.waiting);
    this.waiting = undefined;
  }

  private adoptTab(panel: vscode.WebviewPanel): void {
    panel.iconPath = vscode.Uri.joinPath(this.extension, 'media', 'icon.png');
    this.tab = { page: new ExplorerPage(panel, this.projects), panel };
    panel.onDidDispose(() => (this.tab = undefined));
  }
}
