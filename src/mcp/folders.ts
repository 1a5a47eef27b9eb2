// The folders that a server was started on. Each call goes to the editor's engine while there is one, so that nothing
// is indexed twice, and otherwise to the server's own.
import path from 'node:path';
import { askEditor } from '../operations/tools/channel';
import { ServedFolder } from '../operations/tools/served-folder';
import type { Callee } from '../operations/tools/tool-call';
import { resolveRoot } from '../workspace/paths';

export interface Folder extends Callee {
  close(): Promise<void>;
}

/** Fails at once for a missing folder, but indexes nothing until the first question. */
export async function openFolder(dir: string, editorNotes: string | undefined): Promise<Folder> {
  const root = await resolveRoot(dir);
  const own = new ServedFolder(root, console.error);
  return {
    paths: [root, path.resolve(dir)],
    async call(call) {
      const result = editorNotes === undefined ? undefined : await askEditor(editorNotes, root, call);
      if (!result) return own.call(call);
      // The editor has been opened since.
      void own.close();
      return result;
    },
    close: () => own.close(),
  };
}
