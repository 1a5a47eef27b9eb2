import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { built, makeProject, throughline, write } from '../cli/built';
import { commitAll, git } from '../support/disk';

async function connect(dir, ...options) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [built('cli.js'), 'mcp', dir, ...options] }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  return { client, call };
}

test('nine read-only tools in under 7,000 characters, with brief instructions', async () => {
  const { client } = await connect(makeProject());
  const list = await client.listTools();
  expect(list.tools.filter(({ annotations }) => annotations.readOnlyHint)).toHaveLength(9);
  expect(list.tools).toHaveLength(9);
  expect(JSON.stringify(list).length).toBeLessThan(7000);
  expect(client.getInstructions()).toMatch(/get_context[^]*get_impact[^]*detect_changes/);
  expect(client.getInstructions().length).toBeLessThan(600);
});

test('context, changes and node give what their commands print', async () => {
  const dir = makeProject();
  commitAll(dir);
  write(dir, 'web/load.ts', "export const loadOrders = () => fetch('/orders?```');\n");
  const { call } = await connect(dir, '--tools', 'all');
  const printed = (...args) => throughline(args, dir).stdout.trimEnd();
  const question = 'How does OrdersPage reach OrdersService.list?';
  const answer = await call('get_context', { question });
  expect(answer).toBe(printed('context', question));
  expect(answer).toContain('`loadOrders` calls `GET /orders` at `web/load.ts:1`');
  expect(answer).toContain("```\n1 export const loadOrders = () => fetch('/orders?```');\n```");
  expect(await call('get_node', { target: 'loadOrders' })).toBe(printed('node', 'loadOrders'));
  expect(await call('detect_changes', {})).toBe(printed('changes'));
  expect(await call('detect_changes', { diff: git(dir, 'diff') })).toMatch(/modified `loadOrders`[^]*Screens \(1\)/);
  // To an agent, `diff` is text and never the name of a file.
  expect(await call('detect_changes', { diff: 'web/load.ts' })).toContain('not a unified diff');
});

test('an answer keeps to its budget, with the true total and a way to the rest', async () => {
  const users = Array.from({ length: 300 }, (_, i) => `export const user${i} = () => loadOrders();`);
  const dir = makeProject({ 'web/users.ts': `import { loadOrders } from './load';\n${users.join('\n')}` });
  const { call } = await connect(dir);
  for (const budgetTokens of [undefined, 500, 4000]) {
    const answer = await call('get_context', { question: 'callers of loadOrders', budgetTokens });
    expect(answer.length).toBeLessThanOrEqual((budgetTokens ?? 2000) * 3.5);
    expect(answer).toMatch(/301 direct users[^]*ask again with `offset`/);
  }
});

test('an unknown argument, a folder of git and a line past the end are refused', async () => {
  const dir = makeProject();
  commitAll(dir);
  const { call } = await connect(dir);
  expect(await call('detect_changes', { ref: 'main' })).toMatch(/no argument `ref`. It takes `diff`, `base`/);
  expect(await call('get_project_map', { project_dir: 'web' })).toContain('no argument `project_dir`');
  expect(await call('index_project', { projectDir: '.git' })).toContain('is no project');
  expect(await call('get_impact', { target: 'web/load.ts:999' })).toContain('has 1 line, and so no line 999');
});

test('the callers of one namesake among many are not counted as those of the name', async () => {
  const classes = [...'ABCDEFGH'].map((name) => `export class ${name} { create() {} }`).join('\n');
  const { call } = await connect(makeProject({ 'many.ts': classes }));
  const text = await call('get_context', { question: 'who calls create' });
  expect(text).toContain('`create` could be any of 8 symbols');
  expect(text).not.toContain('direct user');
});
