// The entry of a parsing thread: it works off its job and ends.
import { parentPort, workerData } from 'node:worker_threads';
import { type ParseJob, parseSlice } from './parse-job';

const job = workerData as ParseJob;
for (let slice = parseSlice(job); slice.length > 0; slice = parseSlice(job)) parentPort!.postMessage(slice);
