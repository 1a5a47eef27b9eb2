// The catalog as MCP tools over stdio. Standard output carries the protocol and nothing else.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../package.json';
import { failureMessage } from '../operations/failure';
import { toolDefinitions } from '../operations/tools/definitions';
import { type Callee, routeCall } from '../operations/tools/tool-call';
import { openFolder } from './folders';

const INSTRUCTIONS =
  'Throughline knows how the code of this project depends on itself, from database tables through endpoints to screens. ' +
  'Ask get_context how something works or who calls it, before you read files. Call get_impact before you change a ' +
  'declaration, and detect_changes afterwards for the tests to run. For literal text, use text search. ' +
  'Every answer reflects the files as they are now; "at least" means that more may exist.';
/** How long a write that is under way may delay the exit. Files are replaced whole, so cutting one short is safe. */
const EXIT_GRACE_MS = 5000;

export interface ServeOptions {
  /** List every tool. */
  all?: boolean;
  /** Where an editor leaves the notes of its channels. */
  editorNotes?: string;
}

function createServer(folders: Callee[], options: ServeOptions): McpServer {
  const server = new McpServer({ name: 'throughline', version }, { instructions: INSTRUCTIONS });
  for (const { name, description, input: inputSchema } of toolDefinitions(options)) {
    // The index is a cache that ignores itself: no tool changes the project.
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
      const { text, isError } = await routeCall(folders, { tool: name, input });
      return { content: [{ type: 'text', text }], ...(isError && { isError }) };
    });
  }
  return server;
}

/** Without a folder, it serves the current one. */
export async function serve(dirs: string[], options: ServeOptions): Promise<void> {
  const folders = await Promise.all(
    (dirs.length > 0 ? dirs : ['.']).map((dir) => openFolder(dir, options.editorNotes)),
  );
  serveStdio(() => createServer(folders, options), { onerror: (error) => console.error(failureMessage(error)) });
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', resolve);
    process.once('SIGTERM', resolve).once('SIGINT', resolve);
  });
  setTimeout(() => process.exit(), EXIT_GRACE_MS);
  await Promise.all(folders.map((folder) => folder.close()));
  process.exit();
}
