import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { commitAll } from '../support/disk';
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
