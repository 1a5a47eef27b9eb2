// Keeps one engine's worker thread alive. It knows nothing of the editor.
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { EngineEvents, EngineRequests } from '../operations/protocol';

/** A worker that keeps crashing is left alone until the user asks again. */
const MOST_CRASHES = 3;
const CRASH_MEMORY_MS = 5 * 60_000;

export interface ThreadListener extends EngineEvents {
  /** `restarted`: a new worker is waiting for `index`. */
  crashed(error: Error, restarted: boolean): void;
}

export class EngineThread {
  private worker: Worker | undefined;
  private crashes: number[] = [];
  requests!: EngineRequests;

  constructor(
    private readonly script: string,
    private readonly folder: string,
    private readonly listener: ThreadListener,
  ) {
    this.start();
  }

  /** Does nothing while a worker runs. */
  start(): void {
    if (this.worker) return;
    const worker = (this.worker = new Worker(this.script, { workerData: this.folder }));
    const rpc = createBirpc<EngineRequests, EngineEvents>(this.listener, {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on('message', listener),
      timeout: -1,
    });
    this.requests = rpc;
    let failure: Error | undefined;
    worker.on('error', (error: Error) => (failure = error));
    worker.on('exit', (code) => {
      const error = failure ?? new Error(`it exited with code ${code}`);
      rpc.$close(new EngineStopped(`The engine stopped: ${error.message}`));
      if (this.worker !== worker) return;
      this.worker = undefined;
      this.crashes = [...this.crashes.filter((time) => Date.now() - time < CRASH_MEMORY_MS), Date.now()];
      const restarted = this.crashes.length < MOST_CRASHES;
      if (restarted) this.start();
      else this.requests = stoppedRequests(error);
      this.listener.crashed(error, restarted);
    });
  }

  /** Lets the engine write what it owes first. */
  async stop(): Promise<void> {
    const { worker } = this;
    if (!worker) return;
    this.worker = undefined;
    await this.requests.close().finally(() => worker.terminate());
  }
}

/** The failure of a request whose worker died. The crash itself goes to the listener. */
export class EngineStopped extends Error {}

function stoppedRequests(cause: Error): EngineRequests {
  const message = `The engine stopped: ${cause.message}. Run “Throughline: Re-index” to start it again.`;
  return new Proxy({} as EngineRequests, { get: () => () => Promise.reject(new EngineStopped(message)) });
}
