// In the editor, the extension answers.
import { createBirpc } from 'birpc';
import type { ExplorerEvents, ExplorerRequests } from '../../src/operations/protocol';
import type { Place } from '../history';
import type { Host } from './host';

export function editorHost(events: ExplorerEvents): Host {
  const editor = acquireVsCodeApi<Place>();
  const requests = createBirpc<ExplorerRequests, ExplorerEvents>(events, {
    post: (message) => editor.postMessage(message),
    on: (listener) => window.addEventListener('message', (event) => listener(event.data)),
    // The first answer waits for the first index.
    timeout: -1,
  });
  return { requests, canOpenFiles: true, recall: () => editor.getState(), remember: (place) => editor.setState(place) };
}
