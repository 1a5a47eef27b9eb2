// The entry of a helping thread.
import { parentPort } from 'node:worker_threads';
import type { Order, Report } from './crew';
import { helpToLink, type LinkTask } from './link-all';
import { helpToParse, type ParseTask } from './parse-all';

parentPort!.on('message', ({ id, task, list, start }: Order<ParseTask | LinkTask>) => {
  const slices = task.kind === 'parse' ? helpToParse(task, list, start) : helpToLink(task, list, start);
  for (const sent of slices) parentPort!.postMessage({ id, sent } satisfies Report<unknown>);
});
