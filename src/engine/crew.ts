// The threads that help this one with one update of an index. They start when work is worth them, and end with it.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../store/failures';
import { BUILD } from './build';
import { type Slice, type WorkList, workListOf, workOff } from './work-list';

const MOST_THREADS = 8;
/** Unbundled, there is no script to start. */
const SCRIPT = BUILD && join(__dirname, 'crew-worker.js');

/** What a helper is sent. `task` says what to do with each path; see `crew-worker.ts`. */
export interface Order<Task> {
  id: number;
  task: Task;
  list: WorkList;
  start: number;
}

export interface Report<Sent> {
  id: number;
  sent: Sent;
}

export interface Work<Result, Sent> {
  paths: readonly string[];
  /** How many threads it is worth, this one included. */
  threads: number;
  here: (path: string) => Result;
  /** Called only if there are helpers. */
  task: () => unknown;
  receive: (sent: Sent) => Slice<Result>;
  onProgress?: (done: number) => void;
}

export class Crew {
  private readonly helpers = new Set<Worker>();
  private orders = 0;
  private readonly inbox: Report<never>[] = [];
  private losses = 0;
  /** Called when a report comes in or a helper is lost. */
  private wake?: () => void;

  constructor(
    private readonly log: (line: string) => void,
    private readonly script = SCRIPT,
    private readonly mostThreads = Math.min(availableParallelism(), MOST_THREADS),
  ) {}

  /** In the order of the paths. This thread works too, and pauses every moment so that it can answer. */
  async run<Result, Sent>({ paths, threads, here, task, receive, onProgress }: Work<Result, Sent>): Promise<Result[]> {
    const id = ++this.orders;
    let list = workListOf(paths);
    const results = new Map<number, Result>();
    const collect = (slice: Slice<Result>): void => {
      for (const [index, result] of slice) results.set(index, result);
      onProgress?.(results.size);
    };
    const readReports = (): void => {
      for (const report of this.inbox.splice(0)) if (report.id === id) collect(receive(report.sent));
    };
    const workHere = async (): Promise<void> => {
      for (const slice of workOff(list, 0, here)) {
        collect(slice);
        if (results.size < paths.length) await setImmediate();
        readReports();
      }
    };

    const { losses } = this;
    const helpers = this.hire(Math.min(Math.floor(threads), this.mostThreads) - 1);
    const shared = helpers.length > 0 ? task() : undefined;
    helpers.forEach((helper, i) => {
      const start = Math.floor((paths.length * (i + 1)) / (helpers.length + 1));
      helper.postMessage({ id, task: shared, list, start } satisfies Order<unknown>);
    });
    await workHere();
    while (results.size < paths.length && this.losses === losses) {
      await new Promise<void>((resolve) => (this.wake = resolve));
      readReports();
    }
    if (results.size < paths.length) {
      // What a lost helper had taken is done here.
      list = workListOf(paths);
      for (const index of results.keys()) list.taken[index] = 1;
      await workHere();
    }
    return paths.map((_, index) => results.get(index)!);
  }

  /** Does not wait: a thread takes a while to give its memory back. */
  dismiss(): void {
    for (const helper of this.helpers) void helper.terminate();
    this.helpers.clear();
  }

  private hire(count: number): Worker[] {
    try {
      while (this.script && this.helpers.size < count) this.helpers.add(this.start(this.script));
    } catch (error) {
      // As where the system allows no more threads.
      this.noteFailure(error);
    }
    return [...this.helpers].slice(0, Math.max(0, count));
  }

  private start(script: string): Worker {
    const helper = new Worker(script, { workerData: BUILD });
    helper.on('message', (report: Report<never>) => {
      this.inbox.push(report);
      this.wake?.();
    });
    helper.on('error', (error) => this.noteFailure(error));
    helper.on('exit', () => {
      if (this.helpers.delete(helper)) this.losses++;
      this.wake?.();
    });
    return helper;
  }

  private noteFailure(error: unknown): void {
    this.log(`A helping thread failed, and another takes over: ${messageOf(error)}`);
  }
}
