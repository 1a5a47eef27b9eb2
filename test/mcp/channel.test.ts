// The built server in front of the editor's built engine, with all that lies between them but the editor itself.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installLauncher, notesIn, renewLauncher, serverArguments } from '../../src/extension/agents/launch';
import { EngineThread } from '../../src/extension/engine-thread';
import { openChannel } from '../../src/operations/tools/channel';
import { built, makeProject, write } from '../cli/built';
import { folderWith, storedGraph } from '../support/disk';
import { freshAnswersOf200 } from '../support/write-then-ask.cjs';
import { connect, connectWith } from './client';

async function openEditor(dir, storage) {
  const listener = { progress() {}, state() {}, changed() {}, log() {}, crashed() {} };
  const thread = new EngineThread(built('engine-worker.js'), dir, listener);
  await thread.requests.index();
  const answer = vi.fn((call) => thread.requests.callTool(call));
  const closeChannel = await openChannel(notesIn(storage), dir, answer);
  const close = () => closeChannel().then(() => thread.stop());
  onTestFinished(close);
  const noteFile = path.join(notesIn(storage), fs.readdirSync(notesIn(storage))[0]);
  return { engine: thread.requests, answer, close, noteFile, note: JSON.parse(fs.readFileSync(noteFile, 'utf8')) };
}

test("through the editor's engine a write is in the next answer, 200 times in 200, and the server parses nothing", async () => {
  const dir = makeProject();
  const storage = folderWith({
    'probe.cjs':
      "process.on('exit', () => require('fs').writeFileSync(__dirname + '/loaded', Object.keys(require.cache).join()))",
  });
  await openEditor(dir, storage);
  const probe = ['--require', path.join(storage, 'probe.cjs')];
  const { client, call } = await connect(...probe, built('mcp.js'), ...serverArguments(storage, dir));
  expect(await freshAnswersOf200(dir, async (target) => (await call('get_impact', { target })).text)).toBe(200);
  expect((await call('get_project_map', { projectDir: '..' })).text).toContain('is outside');
  await client.close();
  expect(fs.readFileSync(path.join(storage, 'loaded'), 'utf8')).toMatch(/^(?!.*compiler\.js).*mcp\.js/);
});

test('a server outlasts the editor, and goes back to it when it opens again', async () => {
  const [dir, storage] = [makeProject(), folderWith()];
  const { call } = await connect(built('mcp.js'), ...serverArguments(storage, dir));
  const ask = () => call('get_impact', { target: 'loadOrders' });
  const alone = await ask();
  expect(alone.text).toContain('OrdersPage');
  const editor = await openEditor(dir, storage);
  expect(await ask()).toEqual(alone);
  await editor.close();
  expect([fs.existsSync(editor.noteFile), fs.existsSync(editor.note.address)]).toEqual([false, false]);
  // As a crashed editor leaves it.
  fs.writeFileSync(editor.noteFile, JSON.stringify({ ...editor.note, pid: spawnSync(process.execPath, ['-v']).pid }));
  expect(await ask()).toEqual(alone);
  expect(fs.existsSync(editor.noteFile)).toBe(false);
  expect(editor.answer).toHaveBeenCalledOnce();
});

test("the editor's engine, too, empties a stored graph only by force", async () => {
  const dir = makeProject();
  const { engine, answer } = await openEditor(dir, folderWith());
  await answer({ tool: 'index_project', input: {} });
  write(dir, '.gitignore', '*');
  expect((await answer({ tool: 'get_project_map', input: {} })).text).toContain('blocked (stale)');
  expect([await engine.saveEmptyGraph({ force: false }), storedGraph(dir).nodes.length > 0]).toEqual([false, true]);
  expect([await engine.saveEmptyGraph({ force: true }), storedGraph(dir).nodes]).toEqual([true, []]);
});

test("the channel is the user's alone, and takes no call without its secret", async () => {
  const { note, noteFile, answer } = await openEditor(makeProject(), folderWith());
  if (process.platform !== 'win32') {
    expect([path.dirname(note.address), noteFile].map((file) => fs.statSync(file).mode & 0o077)).toEqual([0, 0]);
  }
  const request = http.request({ socketPath: note.address, method: 'POST', agent: false });
  const [response] = await once(request.end(JSON.stringify({ tool: 'get_project_map', input: {} })), 'response');
  expect(response.resume().statusCode).toBe(401);
  expect(answer).not.toHaveBeenCalled();
});

test('a copied configuration works after the extension and the editor were updated', async () => {
  const dir = makeProject();
  const home = folderWith();
  const storage = path.join(home, "user's data");
  const extension = (version) => path.join(home, `extensions/throughline.throughline-${version}`);
  fs.cpSync(built(''), path.join(extension('0.9.0'), 'dist'), { recursive: true });
  await renewLauncher(storage, extension('0.9.0'));
  expect(fs.existsSync(storage)).toBe(false);
  const oldRuntime = process.platform === 'win32' ? process.execPath : path.join(home, 'editor-1.0/node');
  const launch = await installLauncher(storage, extension('0.9.0'), oldRuntime);
  const args = [...launch.args, ...serverArguments(storage, dir)];

  fs.renameSync(extension('0.9.0'), extension('0.10.0'));
  fs.mkdirSync(path.join(extension('0.9.1'), 'dist'), { recursive: true });
  fs.writeFileSync(path.join(extension('0.9.1'), 'dist/mcp.js'), 'process.exit(3)');
  const { call } = await connectWith({ ...launch, args });
  expect((await call('get_impact', { target: 'loadOrders' })).text).toContain('OrdersPage');

  fs.rmSync(path.join(home, 'extensions'), { recursive: true });
  expect(spawnSync(launch.command, args, { encoding: 'utf8' }).stderr).toContain('no longer installed');
});
