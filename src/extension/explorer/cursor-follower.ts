// Tells which declaration the cursor has come to rest in.
import * as vscode from 'vscode';
import type { NodeRef } from '../../queries/results';
import { unsavedTextOf } from '../locations';
import type { Projects } from '../projects';

const REST_MS = 150;

export interface CursorListener {
  /** Nothing is looked up while nobody would see it. */
  isWatching(): boolean;
  /** `hasMoved`: the user moved it, and it was not put there by a click in the explorer. */
  cursorIn(project: string, id: string, hasMoved: boolean): void;
}

export class CursorFollower implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private lookups = 0;
  private ownMoves = 0;
  private latest: NodeRef | undefined;

  constructor(
    private readonly projects: Projects,
    private readonly listener: CursorListener,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(() => this.moved()),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor === vscode.window.activeTextEditor && this.moved(),
      ),
    );
  }

  /** For a move of the explorer's own, which must not replace the picture that was clicked in. */
  async ignoring(move: () => Promise<void>): Promise<void> {
    this.ownMoves++;
    // The editor's events for the move may come just after its answer.
    await move().finally(() => setTimeout(() => this.ownMoves--, REST_MS));
  }

  async look(hasMoved: boolean): Promise<void> {
    const lookup = ++this.lookups;
    const editor = vscode.window.activeTextEditor;
    const place = editor && this.projects.locate(editor.document.uri);
    if (!place || !this.listener.isWatching()) return;
    const at = { file: place.file, line: editor.selection.active.line + 1 };
    // On a line that is not saved yet there is nothing to show, and an engine's failure is told by its status.
    const [node] = await place.project.engine.declarationsAt(at, unsavedTextOf(editor.document)).catch(() => []);
    // On the way from one declaration to the next, the cursor crosses lines that are only the file's.
    const isBetween = node?.type === 'file' && node.file === this.latest?.file;
    if (!node || lookup !== this.lookups || (hasMoved && isBetween)) return;
    this.latest = node;
    this.listener.cursorIn(place.project.id, node.id, hasMoved);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private moved(): void {
    const hasMoved = this.ownMoves === 0;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.look(hasMoved), REST_MS);
  }
}
