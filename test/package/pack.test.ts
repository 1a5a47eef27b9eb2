// The command as a user gets it: packed, and installed away from the checkout and its node_modules.
import fs from 'node:fs';
import path from 'node:path';
import { spawnSync } from 'cross-spawn';
import { expect, test } from 'vitest';
import { folderWith } from '../support/disk';

function run(command: string, args: string[], cwd: string) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return stdout;
}

test('the CLI runs when installed from npm pack', () => {
  const home = folderWith({
    'package.json': '{}',
    'app/a.ts': 'export const a = () => 1;\nexport const b = () => a();\n',
  });
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', home], process.cwd()));
  run('npm', ['install', '--offline', `./${filename}`], home);
  const command = path.join(home, 'node_modules', '.bin', 'throughline');

  run(command, ['index', 'app'], home);
  expect(fs.readFileSync(path.join(home, 'app/.pixelcontextifly/graph.html'), 'utf8')).toContain('graph-data');
  const { affected } = JSON.parse(run(command, ['impact', 'app', 'a', '--json'], home));
  expect(affected.map((node) => node.id)).toEqual(['a.ts#b']);
});
