import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { built, makeProject, throughline, write } from '../cli/built';
import { commitAll, git } from '../support/disk';
import { freshAnswersOf200 } from '../support/write-then-ask.cjs';
import { connect } from './client';

test('the default tools are read-only and take a projectDir', async () => {
  const dir = makeProject();
  const { tools } = await (await connect(built('mcp.js'), dir)).client.listTools();
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'index_project get_context get_project_map get_impact detect_changes trace_flow search_graph analyze_project graph_diff',
  );
  for (const tool of tools) {
    expect(tool).toMatchObject({
      annotations: { readOnlyHint: true },
      inputSchema: { properties: { projectDir: {} } },
    });
  }
  const all = await connect(built('cli.js'), 'mcp', dir, '--tools', 'all');
  expect((await all.call('get_status')).text).toContain('calls are resolved');
});

test('a tool gives what the command prints, also when many are called at once', async () => {
  const dir = makeProject();
  const { call } = await connect(built('mcp.js'), dir);
  const answers = await Promise.all([
    call('get_impact', { target: 'OrdersService.list' }),
    call('get_project_map'),
    call('search_graph', { query: 'orders' }),
    call('trace_flow', { from: '/orders' }),
    call('analyze_project'),
  ]);
  const commands = [['impact', 'OrdersService.list'], ['map'], ['search', 'orders'], ['trace', '/orders'], ['analyze']];
  expect(answers).toEqual(commands.map((args) => ({ text: throughline(args, dir).stdout.trimEnd(), isError: false })));
});

test('a file written a moment before the question is in the answer, 200 times in 200', async () => {
  const dir = makeProject();
  const { call } = await connect(built('mcp.js'), dir);
  await call('index_project');
  expect(await freshAnswersOf200(dir, async (target) => (await call('get_impact', { target })).text)).toBe(200);
  expect((await call('graph_diff')).text).toContain('use299');
});

test('bad input is an error that the agent can act on, and the server goes on', async () => {
  const { call } = await connect(built('mcp.js'), makeProject());
  expect(await call('get_impact', { target: 'list' })).toEqual({
    isError: true,
    text: expect.stringContaining('api/orders.service.ts#OrdersService.list'),
  });
  expect(await call('get_impact', {})).toEqual({ isError: true, text: expect.stringContaining('target') });
  expect((await call('get_project_map')).isError).toBe(false);
});

test('it reads only inside the folder that it was started on', async () => {
  const dir = makeProject();
  const outside = `${dir}-beside`;
  write(outside, 'other.ts', 'export const other = 1;');
  throughline(['index', outside]);
  fs.symlinkSync(outside, path.join(dir, 'link'), 'junction');
  const { call } = await connect(built('mcp.js'), dir);
  for (const projectDir of ['..', outside, 'link', '../missing']) {
    expect(await call('get_project_map', { projectDir })).toEqual({
      isError: true,
      text: expect.stringContaining('is outside'),
    });
  }
  const snapshot = path.join(outside, '.pixelcontextifly/graph.json');
  expect(await call('graph_diff', { snapshot })).toEqual({
    isError: true,
    text: expect.stringContaining('no snapshot'),
  });
  expect((await call('index_project', { projectDir: 'api' })).text).toContain('2 files');
  expect((await call('index_project', { projectDir: dir })).text).toContain('4 files');
});

test('it serves several folders, and guesses at none', async () => {
  const [first, second] = [makeProject(), makeProject({ 'only.ts': 'export const onlyHere = 1;' })];
  const { call } = await connect(built('cli.js'), 'mcp', first, second);
  const search = async (projectDir) => (await call('search_graph', { query: 'onlyHere', projectDir })).text;
  expect(await search(first)).toContain('0 matches');
  expect(await search(second)).toContain('1 match ');
  expect(await search(undefined)).toContain('Give `projectDir`');
  expect(await search(path.dirname(first))).toContain('is outside');
});

test('a git worktree is a project of its own', async () => {
  const dir = makeProject();
  commitAll(dir);
  git(dir, 'worktree', 'add', 'trees/feature');
  write(
    dir,
    'trees/feature/web/new.ts',
    "import { loadOrders } from './load';\nexport const added = () => loadOrders();",
  );
  const { call } = await connect(built('mcp.js'), dir);
  const impact = async (projectDir) => (await call('get_impact', { target: 'loadOrders', projectDir })).text;
  expect(await impact(undefined)).toMatch(/^# Impact(?![^]*added)/);
  expect(await impact('trees/feature')).toContain('`added`');
  await call('index_project', { projectDir: 'trees/feature' });
  expect(fs.existsSync(path.join(dir, 'trees/feature/.pixelcontextifly/graph.json'))).toBe(true);
});

test('a question is blocked while the folder is empty or gone, and answered once it is back', async () => {
  const dir = makeProject();
  const { call } = await connect(built('mcp.js'), dir);
  const search = () => call('search_graph', { query: 'loadOrders' });
  await call('index_project');
  write(dir, '.gitignore', '*');
  expect(await search()).toEqual({ isError: true, text: expect.stringMatching(/^blocked \(stale\)[^]*force/) });
  fs.rmSync(path.join(dir, '.gitignore'));
  fs.renameSync(dir, `${dir}-away`);
  expect(await search()).toEqual({ isError: true, text: expect.stringMatching(/^blocked \(error\)[^]*readable/) });
  fs.renameSync(`${dir}-away`, dir);
  expect((await search()).text).toContain('1 match ');
});

test('the server exits when its client is killed', async () => {
  const dir = makeProject();
  const call = { jsonrpc: '2.0', id: 1, method: 'initialize' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  // The server inherits the client's standard error, which therefore closes only once both are gone.
  const script = `const server = require('node:child_process').spawn(process.execPath, process.argv.slice(1), { stdio: ['pipe', 'pipe', 'inherit'] });
    server.stdout.once('data', () => process.kill(process.pid, 'SIGKILL'));
    server.stdin.write(${JSON.stringify(`${JSON.stringify({ ...call, params })}\n`)});`;
  const client = spawn(process.execPath, ['-e', script, built('mcp.js'), dir]);
  client.stderr.resume();
  expect(await once(client, 'close')).toEqual([null, 'SIGKILL']);
});

test('standard output carries only the protocol, and the server saves and exits when its client leaves', async () => {
  const dir = makeProject({ 'bad.ts': 'class {' });
  const child = spawn(process.execPath, [built('mcp.js'), dir]);
  onTestFinished(() => void child.kill());
  const exit = once(child, 'exit');
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name: 'get_project_map', arguments: {} } });
  const ids = [];
  for await (const line of readline.createInterface({ input: child.stdout })) {
    if (ids.push(JSON.parse(line).id) === 2) child.stdin.end();
  }
  expect([ids, await exit]).toEqual([
    [1, 2],
    [0, null],
  ]);
  expect(fs.existsSync(path.join(dir, '.pixelcontextifly/graph.json'))).toBe(true);
});

test('a missing folder ends the server at once, with a message', () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [built('mcp.js'), `${makeProject()}/missing`], {
    encoding: 'utf8',
  });
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^The folder .* does not exist.\n$/),
  });
});
