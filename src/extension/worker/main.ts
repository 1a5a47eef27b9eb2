// The entry of an engine's worker thread: one folder, served over the protocol.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { UserError } from '../../model/errors';
import type { EngineEvents, EngineRequests } from '../../operations/protocol';
import { serveEngine } from './serve-engine';

const port = parentPort!;
const requests = serveEngine(workerData as string, () => host);
const host: EngineEvents = createBirpc<EngineEvents, EngineRequests>(requests, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
  eventNames: ['progress', 'state', 'changed', 'log'],
  onFunctionError(error, request) {
    if (!(error instanceof UserError)) host.log(`${request} failed: ${error.stack}`);
  },
});
