// Starts the MCP server of the installed extension. A copy of this file lies in the extension's storage, whose path,
// unlike the extension's own, holds no version: that is what lets a pasted configuration outlive an update.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { name, publisher } from '../../package.json';

const serverIn = (extension: string): string => path.join(extension, 'dist', 'mcp.js');

function findServer(): string | undefined {
  const lastActive = fs.readFileSync(path.join(__dirname, 'extension-path'), 'utf8');
  if (fs.existsSync(serverIn(lastActive))) return serverIn(lastActive);
  // It was updated, and the new version has not been active yet.
  const extensions = path.dirname(lastActive);
  return (fs.existsSync(extensions) ? fs.readdirSync(extensions) : [])
    .filter((folder) => folder.startsWith(`${publisher}.${name}-`))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((folder) => serverIn(path.join(extensions, folder)))
    .findLast((server) => fs.existsSync(server));
}

const server = findServer();
if (server) createRequire(__filename)(server);
else {
  console.error('The Throughline extension is no longer installed.');
  process.exitCode = 1;
}
