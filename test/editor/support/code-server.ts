// VS Code in a browser, with the packaged extension installed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { launchBrowser } from './browser';
import type { Editor } from './editor';
import { DRIVER, VSIX } from './sandbox';
import type { Sandbox } from './sandbox';

const FLAGS = ['telemetry', 'update-check', 'proxy', 'getting-started-override'].map((name) => `--disable-${name}`);

export function codeServer(prefix: string, sandbox: Sandbox): Editor {
  const node = `${prefix}/bin/node`;
  const entry = `${prefix}/share/code-server/out/node/entry.js`;
  const args = [entry, ...sandbox.profileArgs, `--config=${sandbox.root}/config.yaml`];
  // The extension must do without a Node on the PATH.
  const env = { HOME: sandbox.root, PATH: '/nonexistent', EXTENSIONS_GALLERY: '{}' };
  execFileSync(node, [...args, '--install-extension', VSIX], { env, stdio: 'pipe' });

  async function start(
    flags: string[],
    paths: Record<string, string>,
    prepare?: (page: Page) => Promise<unknown>,
    workspace?: string,
  ) {
    const listen = ['--bind-addr=127.0.0.1:0', '--auth=none', ...FLAGS, ...flags];
    const server = spawn(node, [...args, ...listen], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    const exited = once(server, 'exit');
    const kill = () => void (server.exitCode === null && process.kill(-server.pid!, 'SIGKILL'));
    process.once('exit', kill);
    let output = '';
    const host = await new Promise<string>((resolve, reject) => {
      server.stdout.on('data', (chunk) => {
        const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec((output += chunk));
        if (address) resolve(address[1]);
      });
      void exited.then(() => reject(new Error(`code-server did not start:\n${output}`)));
    });
    const browser = await launchBrowser();
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await prepare?.(page);
    const payload = Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${host}${path}`]);
    const opened = `${workspace ? 'workspace' : 'folder'}=${encodeURIComponent(workspace ?? sandbox.project)}`;
    const query = `${opened}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    const close = async () => {
      await browser.close();
      process.off('exit', kill);
      kill();
      await exited;
    };
    await page.goto(`http://${host}/?${query}`, { timeout: 120_000 }).catch(async (error) => {
      await close();
      throw error;
    });
    return { page, close };
  }

  const TRUSTED = ['--disable-workspace-trust'];
  return {
    open: ({ restricted, workspace, driver = DRIVER } = {}) =>
      start(restricted ? [] : TRUSTED, { extensionDevelopmentPath: driver }, undefined, workspace),
    async runSuite(suite) {
      let finish: (code: number) => void;
      const finished = new Promise<number>((resolve) => (finish = resolve));
      const { close } = await start(
        TRUSTED,
        { extensionDevelopmentPath: DRIVER, extensionTestsPath: suite },
        async (page) => {
          await page.exposeFunction('codeAutomationExit', finish);
          await page.exposeFunction('codeAutomationLog', (_: string, [text]: unknown[]) => {
            if (String(text).startsWith('suite ')) console.log(text);
          });
        },
      );
      return finished.finally(close);
    },
  };
}
