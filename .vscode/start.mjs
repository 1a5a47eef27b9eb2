// `npm start [-- folder]`: indexes the folder or the demo, and opens it in VS Code with this checkout's extension.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { spawnSync } from 'cross-spawn';
import which from 'which';

const root = fileURLToPath(new URL('..', import.meta.url));
const given = process.argv[2];
// npm runs a script in the package's folder, and says in INIT_CWD where the user was.
const folder = given ? path.resolve(process.env.INIT_CWD ?? '', given) : path.join(root, 'fixtures', 'shop');

const index = spawnSync(process.execPath, [path.join(root, 'dist', 'cli.js'), 'index', folder], { stdio: 'inherit' });
if (index.status !== 0) process.exit(index.status ?? 1);

const editor = [
  'code',
  'code-insiders',
  'codium',
  '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code',
]
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);
const args = ['--new-window', `--extensionDevelopmentPath=${root}`, folder];
if (editor && spawnSync(editor, args, { stdio: 'inherit' }).status === 0) {
  console.log('\nOpened in VS Code: see Throughline in the activity bar. The graph is also in');
} else {
  console.log(`\nVS Code ${editor ? 'did not start' : 'was not found'}. Open this file in a browser:`);
}
console.log(path.join(folder, '.pixelcontextifly', 'graph.html'));
