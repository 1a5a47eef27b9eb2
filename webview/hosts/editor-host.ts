// In the editor, the extension answers.
import { createBirpc } from 'birpc';
import type { ExplorerEvents, ExplorerRequests } from '../../src/operations/explorer-protocol';
import type { State } from '../navigator';
import type { Host } from './host';

export function editorHost(events: ExplorerEvents): Host {
  const editor = acquireVsCodeApi<State>();
  const requests = createBirpc<ExplorerRequests, ExplorerEvents>(events, {
    post: (message) => editor.postMessage(message),
    on: (listener) => window.addEventListener('message', (event) => listener(event.data)),
    // The first answer waits for the first index.
    timeout: -1,
  });
  return {
    requests,
    isEditor: true,
    // Messages travel as JSON.
    save: async (name, content) => requests.save(name, await base64Of(content)),
    recall: () => editor.getState(),
    remember: (state) => editor.setState(state),
  };
}

function base64Of(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1]!);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}
