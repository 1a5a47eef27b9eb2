// Answers what lenses, hovers and the impact tree ask. The graph is that of the saved files, so lines of unsaved text are mapped.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Engine } from '../../engine/engine';
import type { Graph } from '../../graph/graph';
import { UserError } from '../../model/errors';
import type { GraphNode } from '../../model/graph';
import type { EditorRequests } from '../../operations/protocol';
import { targetsAt, urlAt, type Cursor } from '../../queries/at-cursor';
import { callSitesByFile, clientCalls } from '../../queries/endpoints';
import { affectedRows, chainOf, gapRows, impactOutline } from '../../queries/impact-outline';
import { declarationsAt } from '../../queries/resolve-target';
import { refOf } from '../../queries/results';
import type { LastLenses } from './last-lenses';
import { countsOf, withCounts } from './lens-counts';
import { lensDeclarations } from './lens-declarations';
import { lineMap, linesOf } from './line-map';

/** Empty where the file has gone. As in the editor, a byte order mark is no part of the text. */
async function savedText(engine: Engine, file: string): Promise<string> {
  return new TextDecoder().decode(await readFile(path.join(engine.root, file)).catch(() => undefined));
}

function savedLine(line: number, saved: string, unsaved: string | undefined): number {
  const found = unsaved === undefined ? line : lineMap(unsaved, saved)(line);
  if (found === undefined) throw new UserError('Save the file first: this line is not in the graph yet.');
  return found;
}

/** Undefined on a line that was edited, whose columns and URL the graph does not know. */
function savedCursor(cursor: Cursor, saved: string, unsaved: string | undefined): Cursor | undefined {
  if (unsaved === undefined) return cursor;
  const line = lineMap(unsaved, saved)(cursor.line);
  return line && linesOf(saved)[line - 1] === linesOf(unsaved)[cursor.line - 1] ? { ...cursor, line } : undefined;
}

/** The graph builds its indexes on first use, which would otherwise be the first lens. */
export function prepareQueries(graph: Graph): void {
  graph.incoming('');
  graph.outgoing('');
  graph.unresolvedOf('request');
}

export function serveEditor(ready: () => Promise<Engine>, lastLenses: LastLenses): EditorRequests {
  /** Undefined for a node that a save has removed. */
  async function about<Answer>(
    id: string,
    ask: (graph: Graph, node: GraphNode) => Answer,
  ): Promise<Answer | undefined> {
    const { graph } = await ready();
    const node = graph.node(id);
    return node && ask(graph, node);
  }

  const requests: EditorRequests = {
    async declarations(file, view, unsavedText) {
      const engine = await ready();
      const kept = unsavedText === undefined ? lastLenses.of(engine, file) : undefined;
      if (kept || engine.graph.node(file)) lastLenses.note(engine, file, view);
      if (kept) return kept;
      let moved = (line: number): number | undefined => line;
      if (unsavedText !== undefined && engine.graph.node(file)) {
        const saved = await savedText(engine, file);
        // The text was saved while the question was on its way, and the save's event is still to come.
        if (saved === unsavedText) await engine.update([path.join(engine.root, file)]);
        moved = lineMap(saved, unsavedText);
      }
      const placed = lensDeclarations(engine.graph, file).flatMap((declaration) => {
        const line = moved(declaration.line);
        return line === undefined ? [] : { ...declaration, line };
      });
      return withCounts(engine.graph, placed, view);
    },
    async declarationsAt({ file, line }, unsavedText) {
      const engine = await ready();
      const saved = unsavedText === undefined ? line : savedLine(line, await savedText(engine, file), unsavedText);
      const fileNode = engine.graph.node(file);
      return fileNode ? declarationsAt(engine.graph, fileNode, saved).map(refOf) : [];
    },
    async targetsAt(cursor, unsavedText) {
      const engine = await ready();
      const saved = await savedText(engine, cursor.file);
      const at = savedCursor(cursor, saved, unsavedText);
      return at ? targetsAt(engine.graph, saved, at).map(refOf) : requests.declarationsAt(cursor, unsavedText);
    },
    async urlAt(cursor, unsavedText) {
      const engine = await ready();
      if (!callSitesByFile(engine.graph).has(cursor.file)) return undefined;
      const saved = await savedText(engine, cursor.file);
      const at = savedCursor(cursor, saved, unsavedText);
      return at && urlAt(engine.graph, saved, at);
    },
    async unsavedLines(file, lines, unsavedText) {
      const moved = lineMap(await savedText(await ready(), file), unsavedText);
      return lines.map((line) => moved(line) ?? line);
    },
    impactCounts: (id) => about(id, countsOf),
    clientCalls: (id, file) => about(id, (graph, node) => clientCalls(graph, node, file)),
    impactOutline: (id) => about(id, impactOutline),
    affectedRows: (id, ...page) => about(id, (graph, node) => affectedRows(graph, node, ...page)),
    gapRows: (id, ...page) => about(id, (graph, node) => gapRows(graph, node, ...page)),
    chainOf: (id, affected) => about(id, (graph, node) => chainOf(graph, node, affected)),
  };
  return requests;
}
