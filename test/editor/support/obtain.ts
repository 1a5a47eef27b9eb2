// Obtains a real VS Code and a browser before the editor's tests. What is downloaded stays in .vscode-test.
import fs from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { spawnSync } from 'cross-spawn';
import { chromium } from 'playwright-core';
import type { TestProject } from 'vitest/node';
import which from 'which';

/** The tests lean on the workbench's markup and on its hooks for automation, so the version is pinned. */
const VSCODE_VERSION = '1.114.0';
const CODE_SERVER_VERSION = '4.114.0';
const CACHE = path.resolve('.vscode-test');

export type Installation = { desktop: string } | { codeServer: string };

declare module 'vitest' {
  interface ProvidedContext {
    vscode: Installation;
    browser: string;
  }
}

function run(command: string, ...args: string[]) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed. ${error?.message ?? ''}`);
}

async function desktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display');
  }
  return { desktop: await downloadAndUnzipVSCode({ version: VSCODE_VERSION, cachePath: CACHE }) };
}

function codeServer(reason: Error) {
  console.log(`Desktop VS Code is not to be had (${reason.message}): using code-server.`);
  const prefix = path.join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  const complete = path.join(prefix, 'complete');
  if (!fs.existsSync(complete)) {
    if (!which.sync('micromamba', { nothrow: true })) {
      throw new Error('These tests need VS Code. Install micromamba, or give them a display with `xvfb-run npm test`.');
    }
    fs.rmSync(prefix, { recursive: true, force: true });
    run('micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `code-server=${CODE_SERVER_VERSION}`);
    fs.writeFileSync(complete, '');
  }
  return { codeServer: prefix };
}

function browser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', chromium.executablePath()];
  const find = () => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (find()) return find();
  if (process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', 'chromium');
  } else run('npx', 'playwright-core', 'install', 'chromium');
  return find();
}

export default async function obtain(project: TestProject) {
  project.provide('vscode', await desktop().catch(codeServer));
  project.provide('browser', browser());
}
