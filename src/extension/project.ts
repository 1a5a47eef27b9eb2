// One workspace folder: its engine, its state, and the progress of its index.
import path from 'node:path';
import * as vscode from 'vscode';
import type { EngineState, ProjectStatus } from '../operations/explorer-protocol';
import type { EngineRequests, IndexSummary, Progress } from '../operations/protocol';
import { messageOf } from '../store/failures';
import { EngineStopped, EngineThread } from './engine-thread';
import { showFailure } from './failures';
import { relativeFile } from './project-files';

const PHASES: Record<Progress['phase'], string> = { scan: 'Finding files', parse: 'Reading files', link: 'Linking' };

export interface ProjectListener {
  stateChanged(): void;
  graphChanged(project: Project): void;
}

export class Project {
  readonly id: string;
  private readonly thread: EngineThread;
  private state: EngineState = { state: 'updating' };
  private onProgress: ((progress: Progress) => void) | undefined;

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    private readonly output: vscode.LogOutputChannel,
    private readonly listener: ProjectListener,
  ) {
    this.id = folder.uri.toString();
    this.thread = new EngineThread(path.join(__dirname, 'engine-worker.js'), folder.uri.fsPath, {
      progress: (progress) => this.onProgress?.(progress),
      state: (state) => this.setState(state),
      changed: () => listener.graphChanged(this),
      log: (line) => output.info(`[${folder.name}] ${line}`),
      crashed: (error, restarted) => this.crashed(error, restarted),
    });
    void this.index();
  }

  get engine(): EngineRequests {
    return this.thread.requests;
  }

  get status(): ProjectStatus {
    return { id: this.id, name: this.folder.name, ...this.state };
  }

  get isIndexing(): boolean {
    return this.onProgress !== undefined;
  }

  /** Undefined for what is not a file inside this folder. */
  fileOf(uri: vscode.Uri): string | undefined {
    return uri.scheme === 'file' ? relativeFile(this.folder.uri.fsPath, uri.fsPath) : undefined;
  }

  /** Undefined where it failed; the status then says why. */
  async index(): Promise<IndexSummary | undefined> {
    this.thread.start();
    this.setState({ state: 'updating', message: PHASES.scan });
    const options = { location: vscode.ProgressLocation.Window, title: `Indexing ${this.folder.name}` };
    return vscode.window.withProgress(options, async (indicator) => {
      const onProgress = (this.onProgress = ({ phase, done, total }): void => {
        const message = total > 0 ? `${PHASES[phase]}: ${Math.floor((100 * done) / total)}%` : PHASES[phase];
        if (message === this.state.message) return;
        indicator.report({ message });
        this.setState({ state: 'updating', message });
      });
      try {
        return await this.engine.index();
      } catch (error) {
        this.failed(error);
        return undefined;
      } finally {
        if (this.onProgress === onProgress) this.onProgress = undefined;
        this.listener.graphChanged(this);
      }
    });
  }

  saved(uri: vscode.Uri): void {
    const file = this.fileOf(uri);
    if (file !== undefined) this.engine.update([file]).catch((error) => this.failed(error));
  }

  close(): Promise<void> {
    return this.thread.stop().catch((error) => this.output.error(`[${this.folder.name}] ${messageOf(error)}`));
  }

  private setState(state: EngineState): void {
    this.state = state;
    if (state.state === 'error') this.output.error(`[${this.folder.name}] ${state.message}`);
    this.listener.stateChanged();
  }

  private failed(error: unknown): void {
    if (!(error instanceof EngineStopped)) this.setState({ state: 'error', message: messageOf(error) });
  }

  private crashed(error: Error, restarted: boolean): void {
    this.output.error(`[${this.folder.name}] The engine crashed.`, error);
    const next = restarted ? 'It was restarted.' : 'Run “Throughline: Re-index” to start it again.';
    const message = `The engine for ${this.folder.name} crashed: ${error.message}. ${next}`;
    showFailure(message, this.output);
    if (restarted) void this.index();
    else this.setState({ state: 'error', message });
  }
}
