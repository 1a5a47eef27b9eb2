// "Show impact" above each declaration. Counts are worked out only for the lenses that come into view.
import * as vscode from 'vscode';
import type { NodeType } from '../model/graph';
import { impactSummary } from '../queries/views/wording';
import type { Project } from './project';
import type { Projects } from './projects';

class ImpactLens extends vscode.CodeLens {
  constructor(
    readonly project: Project,
    readonly id: string,
    line: number,
  ) {
    super(new vscode.Range(line - 1, 0, line - 1, 0));
  }
}

export function unsavedTextOf(document: vscode.TextDocument): string | undefined {
  return document.isDirty ? document.getText() : undefined;
}

export function registerLenses(projects: Projects): vscode.Disposable {
  const change = new vscode.EventEmitter<void>();
  // A failing engine shows in the status bar; a lens has no place to say more.
  const provider: vscode.CodeLensProvider<ImpactLens> = {
    onDidChangeCodeLenses: change.event,
    async provideCodeLenses(document) {
      const settings = vscode.workspace.getConfiguration('throughline.lenses', document);
      const place = projects.locate(document.uri);
      if (!place || !settings.get<boolean>('enabled')) return [];
      // The editor delays later requests by as long as earlier ones took, so this must not wait for an index.
      if (place.project.isIndexing) return [];
      const hidden = settings.get<NodeType[]>('hiddenTypes', []);
      const declarations = await place.project.engine.declarations(place.file, unsavedTextOf(document)).catch(() => []);
      return declarations
        .filter(({ type }) => !hidden.includes(type))
        .map(({ id, line }) => new ImpactLens(place.project, id, line));
    },
    async resolveCodeLens(lens) {
      const counts = await lens.project.engine.impactCounts(lens.id).catch(() => undefined);
      lens.command = {
        title: counts ? `Show impact · ${impactSummary(counts)}` : 'Show impact',
        tooltip: `What depends on ${lens.id}`,
        command: 'throughline.showImpact',
        arguments: [lens.id, lens.project.id],
      };
      return lens;
    },
  };
  return vscode.Disposable.from(
    change,
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    projects.onDidChangeGraph(() => change.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('throughline') && change.fire()),
  );
}
