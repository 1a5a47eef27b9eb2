// The catalog as MCP tools over stdio. Standard output carries the protocol and nothing else.
import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { version } from '../../package.json';
import { catalog } from '../operations/catalog';
import { failureMessage } from '../operations/failure';
import { answerFresh, fullInput, type Operation } from '../operations/operation';
import { Projects } from './projects';

const INSTRUCTIONS =
  'Throughline knows how the code of this project depends on itself, from database tables through endpoints to screens. ' +
  'Call get_impact before you change a declaration. Every answer reflects the files as they are now.';
/** How long a write that is under way may delay the exit. Files are replaced whole, so cutting one short is safe. */
const EXIT_GRACE_MS = 5000;

const projectDir = z.string().optional().describe('A subfolder to treat as the project');

async function call(projects: Projects, operation: Operation, input: { projectDir?: string }): Promise<CallToolResult> {
  try {
    const engine = await projects.engineFor(input.projectDir);
    // Watching keeps the files on disk current. No answer relies on it or waits for it: each one refreshes first.
    const watch = (): void => void engine.watch().catch((error) => console.error(failureMessage(error)));
    const answer = await answerFresh(operation, engine, input).finally(() => setImmediate(watch));
    return { content: [{ type: 'text', text: answer.markdown() }] };
  } catch (error) {
    return { content: [{ type: 'text', text: failureMessage(error) }], isError: true };
  }
}

function createServer(projects: Projects, listsAll: boolean): McpServer {
  const server = new McpServer({ name: 'throughline', version }, { instructions: INSTRUCTIONS });
  for (const operation of catalog.filter(({ isListed }) => isListed || listsAll)) {
    server.registerTool(
      operation.tool,
      {
        description: operation.description,
        inputSchema: fullInput(operation).extend({ projectDir }),
        // The index is a cache that ignores itself: no tool changes the project.
        annotations: { readOnlyHint: true, openWorldHint: false },
      },
      (input) => call(projects, operation, input),
    );
  }
  return server;
}

export async function serve(dir: string, listsAll: boolean): Promise<void> {
  const projects = await Projects.open(dir);
  serveStdio(() => createServer(projects, listsAll), { onerror: (error) => console.error(failureMessage(error)) });
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', resolve);
    process.once('SIGTERM', resolve).once('SIGINT', resolve);
  });
  setTimeout(() => process.exit(), EXIT_GRACE_MS);
  await projects.close();
  process.exit();
}
