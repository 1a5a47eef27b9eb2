// "Show impact" above each declaration, and its client callers above a handler. Those in view are worked out first,
// and costly ones only when they come into view.
import * as vscode from 'vscode';
import { groupBy } from '../model/collections';
import type { NodeType } from '../model/graph';
import { some } from '../operations/markdown/text';
import type { Declaration } from '../operations/protocol';
import type { ImpactCounts } from '../queries/impact';
import { impactSummary } from '../queries/views/wording';
import { unsavedTextOf } from './locations';
import { withoutIcons } from './plain-text';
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

function impactLens(project: Project, { id, name, line, counts: known }: Declaration, isAlone: boolean): Lens {
  const commandWith = (counts: ImpactCounts | undefined): vscode.Command => ({
    title: withoutIcons(`Show impact${isAlone ? '' : ` of ${name}`}${counts ? ` · ${impactSummary(counts)}` : ''}`),
    tooltip: `What depends on ${name}`,
    command: 'throughline.showImpact',
    arguments: [id, project.id],
  });
  const lens = new Lens(line, async () => commandWith(await project.engine.impactCounts(id).catch(() => undefined)));
  if (known) lens.command = commandWith(known);
  return lens;
}

function firstLineInView(document: vscode.TextDocument): number {
  const editor = vscode.window.visibleTextEditors.find((one) => one.document === document);
  return (editor?.visibleRanges[0]?.start.line ?? 0) + 1;
}

async function callersCommand(project: Project, file: string, { id, line }: Declaration): Promise<vscode.Command> {
  const calls = await project.engine.clientCalls(id, file).catch(() => undefined);
  const tooltip = calls && `Client calls of ${calls.endpoints.join(', ')}`;
  if (!calls?.callers.length)
    return { title: calls ? 'No client call found' : 'Client calls unknown', tooltip, command: '' };
  return {
    title: withoutIcons(`Called from ${some(calls.callers, NAMED_CALLERS, String)}`),
    tooltip,
    command: 'throughline.showClientCalls',
    arguments: [project.id, { file, line }, calls.sites],
  };
}

/** A failing engine shows in the status bar; a lens has no place to say more. */
async function lensesOf(projects: Projects, document: vscode.TextDocument): Promise<Lens[]> {
  const settings = vscode.workspace.getConfiguration('throughline.lenses', document);
  const place = projects.locate(document.uri);
  // The editor delays later requests by as long as earlier ones took, so this must not wait for an index.
  if (!place || place.project.isIndexing || !settings.get<boolean>('enabled')) return [];
  const { project, file } = place;
  const chosen = settings.get<Partial<Record<NodeType, boolean>>>('kinds') ?? {};
  const kinds = (Object.keys(chosen) as NodeType[]).filter((kind) => chosen[kind]);
  const view = { kinds, firstLine: firstLineInView(document) };
  const declarations = await project.engine.declarations(file, view, unsavedTextOf(document)).catch(() => []);
  const shown = declarations.filter(({ type }) => kinds.includes(type));
  const byLine = groupBy(shown, ({ line }) => line);
  const handlers = settings.get<boolean>('clientCallers') ? declarations.filter((one) => one.isHandler) : [];
  return [
    ...shown.map((one) => impactLens(project, one, byLine.get(one.line)!.length === 1)),
    ...handlers.map((one) => new Lens(one.line, () => callersCommand(project, file, one))),
  ];
}

export function registerLenses(projects: Projects): vscode.Disposable {
  const change = new vscode.EventEmitter<void>();
  const provider: vscode.CodeLensProvider<Lens> = {
    onDidChangeCodeLenses: change.event,
    provideCodeLenses: (document) => lensesOf(projects, document),
    async resolveCodeLens(lens) {
      lens.command ??= await lens.workOut();
      return lens;
    },
  };
  return vscode.Disposable.from(
    change,
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    projects.onDidChangeGraph(() => {
      change.fire();
      // The editor asks a quarter of a second later, by when the engine has these counts ready.
      for (const { document } of vscode.window.visibleTextEditors) void lensesOf(projects, document);
    }),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('throughline') && change.fire()),
  );
}
