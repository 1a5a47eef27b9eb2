// The benchmark's seat in the extension host. It reads its plan from beside the project, and leaves its figures there.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout } = require('node:timers/promises');
const vscode = require('vscode');
const { watchStalls } = require('./stalls.cjs');

/** For the window to finish with a file that it has just loaded, and at first for TypeScript's server to start. */
const PAUSE_MS = 300;
const FIRST_PAUSE_MS = 5000;
const beside = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '..', `${name}.json`);

let largest = { total: 0 };

function report(name, figures) {
  fs.writeFileSync(beside('draft'), JSON.stringify(figures));
  fs.renameSync(beside('draft'), beside(name));
}

/** As the window asks for them, but all of the file's and not only those in view. */
async function timeLenses(uri) {
  const start = performance.now();
  const lenses = await vscode.commands.executeCommand('vscode.executeCodeLensProvider', uri, 1e6);
  const milliseconds = performance.now() - start;
  const ours = lenses.map(({ command }) => command).filter(({ title }) => /^Show impact.* · /.test(title));
  for (const command of ours) {
    const total = Number(/(\d+) total/.exec(command.title)?.[1]);
    if (total > largest.total) largest = { total, command };
  }
  return { milliseconds, count: ours.length };
}

async function measureLenses() {
  // Edited files then open behind this one, so the window does not work their lenses out before we do.
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(), { preview: false });
  const [opened, saved, relinked] = [[], [], []];
  for (const { absolute, offset } of JSON.parse(fs.readFileSync(beside('edits'), 'utf8'))) {
    const document = await vscode.workspace.openTextDocument(absolute);
    await setTimeout(opened.length === 0 ? FIRST_PAUSE_MS : PAUSE_MS);
    opened.push(await timeLenses(document.uri));
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, document.positionAt(offset), "\nconsole.debug('edited');");
    await vscode.workspace.applyEdit(edit);
    await setTimeout(PAUSE_MS);
    await document.save();
    const start = performance.now();
    // Resolves none, so it only waits until the graph has the save.
    await vscode.commands.executeCommand('vscode.executeCodeLensProvider', document.uri, 0);
    const lenses = await timeLenses(document.uri);
    relinked.push(lenses);
    saved.push({ ...lenses, milliseconds: performance.now() - start });
  }
  await vscode.commands.executeCommand(largest.command.command, ...largest.command.arguments);
  report('lenses', { opened, saved, relinked });
}

exports.activate = () => {
  const host = Date.now();
  const { file, isProfiled } = JSON.parse(fs.readFileSync(beside('start'), 'utf8'));
  const ours = vscode.extensions.getExtension('throughline.throughline');
  const stop = isProfiled && watchStalls(ours.extensionPath);
  void vscode.window.showTextDocument(vscode.Uri.file(file));
  const watch = setInterval(() => {
    if (!ours.isActive) return;
    clearInterval(watch);
    report('started', { host, activated: Date.now() });
  }, 10);
  vscode.commands.registerCommand('probe.lenses', measureLenses);
  vscode.commands.registerCommand('probe.stalls', () => report('stalls', stop()));
};
