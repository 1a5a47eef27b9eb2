// Go to Definition and a hover on the URL of a client call.
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Source } from '../model/graph';
import { at, code, printable, prose } from '../operations/markdown/text';
import type { CalledEndpoint, UrlAtCursor } from '../queries/at-cursor';
import { cursorOf, locationsOf, unsavedTextOf } from './locations';
import type { Project } from './project';
import type { Projects } from './projects';

/** The editor waits for every provider, so a busy engine must not hold up the language's own answers. */
const PATIENCE_MS = 1000;

interface Url extends UrlAtCursor {
  project: Project;
  range: vscode.Range;
}

function commandLink(text: string, command: string, ...args: unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args)).replaceAll('(', '%28').replaceAll(')', '%29');
  // Within a link the editor drops the backslash before a bracket, and would find another link there.
  const label = printable(text).replace(/[^\p{L}\p{N} ]/gu, (character) => `&#${character.codePointAt(0)};`);
  // The editor decodes a command's link twice.
  return `[${label}](command:${command}?${query.replaceAll('%', '%25')})`;
}

function describe(project: Project, { id, name, confidence, reason, handlers }: CalledEndpoint): vscode.MarkdownString {
  const served = handlers.map(({ type, name, file, line }) => {
    const link = commandLink(type === 'api' ? 'inline code' : name, 'throughline.openSource', project.id, {
      file,
      line,
    });
    return `Handled by ${link}${at({ file, line })}`;
  });
  const markdown = new vscode.MarkdownString(
    [
      `**Endpoint** ${code(name)} · ${commandLink('Show impact', 'throughline.showImpact', id, project.id)}`,
      ...(served.length > 0 ? served : [`No handler for it was found in ${prose(project.folder.name)}.`]),
      `Confidence ${confidence}${reason ? `: ${prose(reason)}` : ''}`,
    ].join('\n\n'),
  );
  markdown.isTrusted = { enabledCommands: ['throughline.showImpact', 'throughline.openSource'] };
  return markdown;
}

export function registerUrls(projects: Projects): vscode.Disposable {
  async function urlAt(document: vscode.TextDocument, position: vscode.Position): Promise<Url | undefined> {
    const place = projects.locate(document.uri);
    if (!place || place.project.isIndexing) return undefined;
    if (!vscode.workspace.getConfiguration('throughline.urls', document).get<boolean>('enabled')) return undefined;
    const { project, file } = place;
    const answer = project.engine.urlAt(cursorOf(file, position), unsavedTextOf(document)).catch(() => undefined);
    const url = await Promise.race([answer, setTimeout(PATIENCE_MS, undefined)]);
    return (
      url && { ...url, project, range: new vscode.Range(position.line, url.span.start, position.line, url.span.end) }
    );
  }

  const files = { scheme: 'file' };
  return vscode.Disposable.from(
    vscode.languages.registerDefinitionProvider(files, {
      async provideDefinition(document, position) {
        const url = await urlAt(document, position);
        if (!url || url.isName) return undefined;
        const handlers = url.endpoints.flatMap((endpoint) => endpoint.handlers as Source[]);
        const locations = await locationsOf(url.project, handlers);
        return locations.map(({ uri, range }) => ({
          originSelectionRange: url.range,
          targetUri: uri,
          targetRange: range,
        }));
      },
    }),
    vscode.languages.registerHoverProvider(files, {
      async provideHover(document, position) {
        const url = await urlAt(document, position);
        return (
          url &&
          new vscode.Hover(
            url.endpoints.map((endpoint) => describe(url.project, endpoint)),
            url.range,
          )
        );
      },
    }),
  );
}
