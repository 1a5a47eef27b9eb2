// Which API the extension uses, against stand-ins for the editors that the other tests cannot run.
import fs from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json';
import { serveAgents } from '../../src/extension/agents/agents';
import { folderWith } from '../support/disk';

const vscode = vi.hoisted(() => ({
  cursor: undefined,
  lm: {},
  Disposable: { from: (...all) => ({ dispose: () => all.forEach((one) => one?.dispose()) }) },
  EventEmitter: class {},
  LanguageModelToolResult: Array,
  LanguageModelTextPart: String,
  commands: { registerCommand: vi.fn(), executeCommand: vi.fn() },
  env: { clipboard: { writeText: vi.fn() } },
  window: { showInformationMessage() {} },
  workspace: { onDidChangeWorkspaceFolders: vi.fn(() => ({ dispose() {} })) },
}));
vi.mock('vscode', () => vscode);

beforeEach(() => {
  vi.clearAllMocks();
  vscode.cursor = undefined;
  vscode.lm = { registerTool: vi.fn() };
});

function project(name) {
  const callTool = vi.fn(async ({ tool }) => ({ text: `${tool} of ${name}`, isError: false }));
  return { folder: { name, uri: { fsPath: folderWith() } }, engine: { callTool } };
}

function activate(...all) {
  const context = {
    subscriptions: [],
    extension: { packageJSON: manifest },
    extensionPath: process.cwd(),
    globalStorageUri: { fsPath: folderWith() },
  };
  const channels = serveAgents({ all, choose: async () => all[0] }, context, console);
  onTestFinished(() => channels.close());
  return { all, context, channels };
}

test('Cursor is told of a server for each folder by its own API, and by no other', async () => {
  const servers = new Map();
  vscode.cursor = {
    mcp: {
      registerServer: ({ name, server }) => servers.set(name, server),
      unregisterServer: (name) => servers.delete(name),
    },
  };
  vscode.lm.registerMcpServerDefinitionProvider = vi.fn();
  const { all, context, channels } = activate(project('web'));
  expect([...servers.keys()]).toEqual(['Throughline']);
  expect(servers.get('Throughline').args.at(-1)).toBe(all[0].folder.uri.fsPath);
  all.push(project('api'));
  for (const [listener] of vscode.workspace.onDidChangeWorkspaceFolders.mock.calls) listener();
  expect([...servers.keys()]).toEqual(['Throughline (web)', 'Throughline (api)']);
  expect(vscode.lm.registerMcpServerDefinitionProvider).not.toHaveBeenCalled();
  expect(vscode.lm.registerTool).not.toHaveBeenCalled();
  await channels.ready();
  context.subscriptions[0].dispose();
  expect(servers.size).toBe(0);
});

test('without an MCP API there are language model tools, and projectDir chooses among folders', async () => {
  const { all } = activate(project('web'), project('api'));
  const tools = new Map(vscode.lm.registerTool.mock.calls);
  expect([...tools.keys()]).toEqual(manifest.contributes.languageModelTools.map(({ name }) => name));
  const invoke = (input) => tools.get('throughline_get_project_map').invoke({ input });
  expect(String(await invoke({ projectDir: all[1].folder.uri.fsPath }))).toBe('get_project_map of api');
  await expect(invoke({})).rejects.toThrow('Give `projectDir`');
});

test('the copied configuration names nothing in the folder of the extension', async () => {
  const { all } = activate(project('web'));
  await new Map(vscode.commands.registerCommand.mock.calls).get('throughline.copyMcpConfiguration')();
  const [[text]] = vscode.env.clipboard.writeText.mock.calls;
  const { command, args } = JSON.parse(text).mcpServers.throughline;
  expect([fs.existsSync(command), args.at(-1)]).toEqual([true, all[0].folder.uri.fsPath]);
  expect([command, ...args].filter((word) => word.startsWith(process.cwd()))).toEqual([]);
});
