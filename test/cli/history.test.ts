import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { commitAll, git } from '../support/disk';
import { built, makeProject, throughline, write } from './built';

test('the command and the tool give the same diff against a commit, the broken call first', async () => {
  const dir = makeProject();
  commitAll(dir);
  write(dir, 'api/orders.controller.ts', '');
  const { status, stdout } = throughline(['diff', 'HEAD'], dir);
  expect(status).toBe(0);
  expect(stdout.split('## ')[1]).toMatch(
    /^Endpoints removed but still called[^]*`GET \/orders` was at .* Called at `web\/load.ts:1`/,
  );

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [built('mcp.js'), dir] }));
  onTestFinished(() => client.close());
  const { content } = await client.callTool({ name: 'graph_diff', arguments: { snapshot: 'HEAD' } });
  expect(content[0].text).toBe(stdout.trimEnd());
});

test('a snapshot is named, listed and compared with', () => {
  const dir = makeProject();
  expect(throughline(['snapshot', 'the start'], dir).status).toBe(0);
  write(dir, 'web/more.ts', 'export const more = 1;');
  expect(throughline(['snapshot'], dir).stdout).toContain('`the start`, named');
  expect(throughline(['diff', dir, 'the start']).stdout).toContain('Nodes: 2 added, 0 removed');
  expect(throughline(['snapshot', 'the start'], dir)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already'),
  });
});

test('a snapshot or a branch may bear the name of a folder', () => {
  const dir = makeProject();
  commitAll(dir);
  git(dir, 'branch', 'api');
  expect(throughline(['snapshot', 'web'], dir).stdout).toContain('Kept the snapshot `web`');
  expect(throughline(['diff', 'web'], dir).stdout).toContain('since `web` (snapshot)');
  expect(throughline(['diff', 'api'], dir).stdout).toContain('since `api` (commit');
  expect(fs.existsSync(path.join(dir, 'web/.pixelcontextifly'))).toBe(false);
  expect(throughline(['diff', 'project'], path.dirname(dir)).stdout).toContain('since `web`');
  expect(throughline(['snapshot', './project'], path.dirname(dir)).stdout).toContain('`web`, named');
  for (const ref of ['HEAD', 'api']) expect(throughline(['snapshot', ref], dir).stderr).toContain('is a git ref');
});

test('of several processes, one gets a name', async () => {
  const cwd = makeProject();
  const keep = () => promisify(execFile)(process.execPath, [built('cli.js'), 'snapshot', 's1'], { cwd });
  const results = await Promise.allSettled([keep(), keep(), keep(), keep()]);
  expect(results.flatMap(({ reason }) => reason?.stderr ?? [])).toEqual(
    Array(3).fill(expect.stringContaining('already')),
  );
});

test('the history of an emptied folder can be listed and kept from', () => {
  const dir = makeProject();
  throughline(['snapshot', 'full'], dir);
  for (const folder of ['api', 'web']) fs.rmSync(path.join(dir, folder), { recursive: true });
  throughline(['index', '--force'], dir);
  expect(throughline(['snapshot', 'copy', '--from', 'full'], dir).status).toBe(0);
  expect(throughline(['snapshot'], dir).stdout).toContain('`copy`, named');
  expect(throughline(['snapshot', 'now'], dir).stderr).toContain('blocked');
});

test('a renamed file is one change, though its importers are left behind', () => {
  const dir = makeProject({
    'math.ts': 'export const add = () => 1;\nexport const sub = () => 2;\n',
    'use.ts': "import { add, sub } from './math';\nexport const use = () => add() + sub();\n",
  });
  commitAll(dir);
  git(dir, 'mv', 'math.ts', 'm2.ts');
  expect(JSON.parse(throughline(['diff', 'HEAD', '--json'], dir).stdout)).toMatchObject({
    moves: [{ id: 'm2.ts', carried: 2 }],
    nodes: { added: [], removed: [] },
  });
});
