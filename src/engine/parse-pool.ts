// Parses a batch of files on as many threads as it is worth, this one included. No thread outlives its batch.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../store/failures';
import { BUILD } from './build';
import { parseFile, type ParsedFile } from './parse-file';
import { type ParsedSlice, type ParseJob, parseSlice } from './parse-job';

/** A thread must load and warm up its own compiler, which pays only from about this much source. */
const BYTES_PER_THREAD = 3_000_000;
const MAX_THREADS = 8;

export interface Pool {
  script: string;
  workers: number;
}

/** The workers that this many bytes are worth. Unbundled, there is no script to start. */
export function poolFor(bytes: number): Pool | undefined {
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(bytes / BYTES_PER_THREAD));
  return BUILD && threads > 1 ? { script: join(__dirname, 'parse-worker.js'), workers: threads - 1 } : undefined;
}

interface Batch {
  root: string;
  paths: string[];
  pool?: Pool;
  onProgress(done: number): void;
  log(line: string): void;
}

/** In the order of `paths`; undefined for a file that has vanished. */
export async function parseAll({ root, paths, pool, onProgress, log }: Batch): Promise<(ParsedFile | undefined)[]> {
  const job: ParseJob = { root, paths, cursor: new Int32Array(new SharedArrayBuffer(4)) };
  const parsed = new Map<number, ParsedFile | undefined>();
  const workers: Worker[] = [];
  const stopWorkers = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.terminate()));
  const collect = (slice: ParsedSlice): void => {
    for (const [index, file] of slice) parsed.set(index, file);
    onProgress(parsed.size);
    if (parsed.size === paths.length) void stopWorkers();
  };

  try {
    while (pool && workers.length < pool.workers) workers.push(new Worker(pool.script, { workerData: job }));
    const exits = workers.map((worker) => {
      worker.on('message', collect);
      worker.on('error', (error) => log(`A parsing thread failed, and another takes over: ${messageOf(error)}`));
      return new Promise((resolve) => worker.once('exit', resolve));
    });
    for (let slice = parseSlice(job); slice.length > 0; slice = parseSlice(job)) {
      collect(slice);
      if (parsed.size < paths.length) await setImmediate();
    }
    await Promise.all(exits);
  } finally {
    await stopWorkers();
  }
  return paths.map((path, index) => (parsed.has(index) ? parsed.get(index) : parseFile(root, path)));
}
