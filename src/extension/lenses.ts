// "Show impact" above each declaration, and its client callers above a handler. Only lenses in view are worked out.
import * as vscode from 'vscode';
import { groupBy } from '../model/collections';
import type { NodeType } from '../model/graph';
import { some } from '../operations/markdown/text';
import type { Declaration } from '../operations/protocol';
import { impactSummary } from '../queries/views/wording';
import { unsavedTextOf } from './locations';
import type { Project } from './project';
import type { Projects } from './projects';

const NAMED_CALLERS = 2;

class Lens extends vscode.CodeLens {
  constructor(
    line: number,
    readonly workOut: () => Promise<vscode.Command>,
  ) {
    super(new vscode.Range(line - 1, 0, line - 1, 0));
  }
}

async function impactCommand(project: Project, { id, name }: Declaration, isAlone: boolean): Promise<vscode.Command> {
  const counts = await project.engine.impactCounts(id).catch(() => undefined);
  return {
    title: `Show impact${isAlone ? '' : ` of ${name}`}${counts ? ` · ${impactSummary(counts)}` : ''}`,
    tooltip: `What depends on ${name}`,
    command: 'throughline.showImpact',
    arguments: [id, project.id],
  };
}

async function callersCommand(project: Project, file: string, { id, line }: Declaration): Promise<vscode.Command> {
  const calls = await project.engine.clientCalls(id, file).catch(() => undefined);
  const tooltip = calls && `Client calls of ${calls.endpoints.join(', ')}`;
  if (!calls?.callers.length)
    return { title: calls ? 'No client call found' : 'Client calls unknown', tooltip, command: '' };
  return {
    title: `Called from ${some(calls.callers, NAMED_CALLERS, String)}`,
    tooltip,
    command: 'throughline.showClientCalls',
    arguments: [project.id, { file, line }, calls.sites],
  };
}

export function registerLenses(projects: Projects): vscode.Disposable {
  const change = new vscode.EventEmitter<void>();
  // A failing engine shows in the status bar; a lens has no place to say more.
  const provider: vscode.CodeLensProvider<Lens> = {
    onDidChangeCodeLenses: change.event,
    async provideCodeLenses(document) {
      const settings = vscode.workspace.getConfiguration('throughline.lenses', document);
      const place = projects.locate(document.uri);
      // The editor delays later requests by as long as earlier ones took, so this must not wait for an index.
      if (!place || place.project.isIndexing || !settings.get<boolean>('enabled')) return [];
      const { project, file } = place;
      const kinds = settings.get<Partial<Record<NodeType, boolean>>>('kinds');
      const declarations = await project.engine.declarations(file, unsavedTextOf(document)).catch(() => []);
      const shown = declarations.filter(({ type }) => kinds?.[type]);
      const byLine = groupBy(shown, ({ line }) => line);
      const handlers = settings.get<boolean>('clientCallers') ? declarations.filter((one) => one.isHandler) : [];
      return [
        ...shown.map(
          (one) => new Lens(one.line, () => impactCommand(project, one, byLine.get(one.line)!.length === 1)),
        ),
        ...handlers.map((one) => new Lens(one.line, () => callersCommand(project, file, one))),
      ];
    },
    async resolveCodeLens(lens) {
      const command = await lens.workOut();
      // The editor reads `$(name)` as an icon, and a title may quote the project's text.
      lens.command = { ...command, title: command.title.replaceAll('$(', '\\$(') };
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
