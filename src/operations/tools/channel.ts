// The channel from an MCP server to the engine of an open editor: HTTP over a local socket, never over a network.
// The editor leaves a note with the address and a secret in a folder of the user's own, and a call must bear the
// secret. Notes are never read from the project, where a repository could plant one.
import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { undefinedIfMissing } from '../../store/failures';
import { isRunning } from '../../store/process';
import { failedCall, type ToolCall, type ToolResult } from './tool-call';

interface Note {
  address: string;
  secret: string;
  pid: number;
}

/** Several windows may have one folder open, and each leaves a note. */
const notePrefix = (root: string): string => `${hash('sha1', root)}.`;

/** `root` is a real path. Gives the function that closes the channel. */
export async function openChannel(
  notes: string,
  root: string,
  answer: (call: ToolCall) => Promise<ToolResult>,
): Promise<() => Promise<void>> {
  const secret = randomUUID();
  const server = http.createServer(async (request, response) => {
    if (hash('sha256', request.headers.authorization ?? '') !== hash('sha256', secret)) {
      return void response.writeHead(401, { connection: 'close' }).end();
    }
    const result = await json(request)
      .then((call) => answer(call as ToolCall))
      .catch(failedCall);
    response.end(JSON.stringify(result));
  });
  await fs.mkdir(notes, { recursive: true, mode: 0o700 });
  // Only its owner may enter a folder that `mkdtemp` makes. Its path is short enough for a socket, unlike `notes`.
  const folder = process.platform === 'win32' ? undefined : await fs.mkdtemp(path.join(os.tmpdir(), 'throughline-'));
  const address = folder ? path.join(folder, 'engine') : `\\\\.\\pipe\\throughline-${randomUUID()}`;
  const file = path.join(notes, `${notePrefix(root)}${randomUUID()}`);
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await Promise.all([fs.rm(file, { force: true }), folder && fs.rm(folder, { recursive: true, force: true })]);
  };
  try {
    await once(server.listen(address), 'listening');
    await fs.writeFile(file, JSON.stringify({ address, secret, pid: process.pid } satisfies Note), { mode: 0o600 });
    return close;
  } catch (error) {
    await close();
    throw error;
  }
}

async function send(file: string, call: ToolCall): Promise<ToolResult | undefined> {
  const { address, secret, pid } = JSON.parse(await fs.readFile(file, 'utf8')) as Note;
  if (!isRunning(pid)) return void (await fs.rm(file, { force: true }));
  // After a crash and a restart of the machine, the address may be someone else's.
  if (process.getuid && (await fs.lstat(path.dirname(address))).uid !== process.getuid()) return undefined;
  const request = http.request({
    socketPath: address,
    method: 'POST',
    headers: { authorization: secret },
    agent: false,
  });
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('error', reject).end(JSON.stringify(call));
  });
  return (await json(response)) as ToolResult;
}

/** Undefined if no editor has the folder open, or if it closes before it has answered. */
export async function askEditor(notes: string, root: string, call: ToolCall): Promise<ToolResult | undefined> {
  for (const name of (await fs.readdir(notes).catch(undefinedIfMissing)) ?? []) {
    const result =
      name.startsWith(notePrefix(root)) && (await send(path.join(notes, name), call).catch(() => undefined));
    if (result) return result;
  }
  return undefined;
}
