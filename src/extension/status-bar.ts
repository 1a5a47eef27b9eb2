// One item for all folders, which shows the worst of their states.
import * as vscode from 'vscode';
import type { Projects } from './projects';

const ICONS = { error: '$(error)', updating: '$(sync~spin)', fresh: '$(check)' } as const;

export function registerStatusBar(projects: Projects): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('throughline.status', vscode.StatusBarAlignment.Left);
  item.name = 'Throughline';
  const render = (): void => {
    const { statuses } = projects;
    const worst = (['error', 'updating', 'fresh'] as const).find((state) => statuses.some((s) => s.state === state));
    if (!worst) return item.hide();
    item.text = `${ICONS[worst]} Throughline: ${worst}`;
    item.tooltip = statuses.map(({ name, state, message }) => `${name}: ${message ?? state}`).join('\n');
    item.command = worst === 'error' ? 'throughline.showLog' : 'throughline.explorer.focus';
    item.backgroundColor = worst === 'error' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.show();
  };
  render();
  return vscode.Disposable.from(item, projects.onDidChangeStatus(render));
}
