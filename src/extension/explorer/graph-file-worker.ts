// The entry of the thread that holds one graph file for the explorer. It writes nothing.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Graph } from '../../graph/graph';
import type { GraphFileRequests } from '../../operations/explorer-protocol';
import { search } from '../../queries/search';
import { drawView } from '../../queries/views/draw';
import { readGraph } from '../../store/read-graph';

let graph: Promise<Graph> | undefined;
let older: { path: string; graph: Promise<Graph> } | undefined;
const shown = (): Promise<Graph> => (graph ??= readGraph(workerData as string));

const requests: GraphFileRequests = {
  async picture(view, olderPath) {
    if (olderPath !== older?.path) older = olderPath ? { path: olderPath, graph: readGraph(olderPath) } : undefined;
    const [after, before] = await Promise.all([shown(), older?.graph]);
    return drawView(after, view, before);
  },
  search: async (query, options) => search(await shown(), query, options),
};
const port = parentPort!;
createBirpc(requests, { post: (message) => port.postMessage(message), on: (listener) => port.on('message', listener) });
