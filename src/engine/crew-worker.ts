// The entry of a helping thread.
import { parentPort, workerData } from 'node:worker_threads';
import { BUILD } from './build';
import type { Order, Report } from './crew';
import { helpToLink, type LinkTask } from './link-all';
import { helpToParse, type ParseTask } from './parse-all';

// An upgrade may have replaced this script under a running engine.
if (workerData && workerData !== BUILD) throw new Error('it is of another version');

parentPort!.on('message', async ({ id, task, list, start }: Order<ParseTask | LinkTask>) => {
  const slices = task.kind === 'parse' ? await helpToParse(task, list, start) : helpToLink(task, list, start);
  for (const sent of slices) parentPort!.postMessage({ id, sent } satisfies Report<unknown>);
});
