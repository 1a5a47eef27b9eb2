// How another program starts the extension's MCP server, in a way that outlives updates of the extension and the
// editor. It knows nothing of the editor's API.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export const notesIn = (storage: string): string => path.join(storage, 'channels');
const launcherIn = (storage: string): string => path.join(storage, 'mcp-launcher.js');
const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

export function serverArguments(storage: string, folder: string): string[] {
  return ['--editor', notesIn(storage), folder];
}

/** Whole or not at all, since a client may be starting it this moment. */
async function replace(file: string, content: string | Buffer): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await fs.writeFile(draft, content, { mode: 0o700 });
  await fs.rename(draft, file);
}

/** Writes the launcher into the extension's storage, and gives the command that runs it. */
export async function installLauncher(storage: string, extension: string, runtime = process.execPath): Promise<Launch> {
  const launcher = launcherIn(storage);
  await fs.mkdir(storage, { recursive: true });
  await replace(path.join(storage, 'extension-path'), extension);
  await replace(launcher, await fs.readFile(path.join(extension, 'dist', path.basename(launcher))));
  // On Windows the editor keeps its path. Elsewhere a remote host, a snap or an AppImage moves with each version.
  if (process.platform === 'win32') return { command: runtime, args: [launcher], env: { ELECTRON_RUN_AS_NODE: '1' } };
  const command = path.join(storage, 'throughline-mcp');
  const script = [
    '#!/bin/sh',
    `runtime=${quoted(runtime)}`,
    '[ -x "$runtime" ] || runtime=node',
    `ELECTRON_RUN_AS_NODE=1 exec "$runtime" ${quoted(launcher)} "$@"`,
  ];
  await replace(command, `${script.join('\n')}\n`);
  return { command, args: [], env: {} };
}

/** Points a launcher that was installed earlier at this extension and this runtime. */
export async function renewLauncher(storage: string, extension: string): Promise<void> {
  if (existsSync(launcherIn(storage))) await installLauncher(storage, extension);
}
