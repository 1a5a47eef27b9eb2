// Desktop VS Code, with the packaged extension installed.
import { resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { spawnSync } from 'cross-spawn';
import { _electron } from 'playwright-core';
import type { Editor } from './editor';
import { DRIVER, VSIX } from './sandbox';
import type { Sandbox } from './sandbox';

export function desktop(executable: string, sandbox: Sandbox): Editor {
  const args = ['--no-sandbox', '--skip-welcome', '--skip-release-notes', '--disable-updates', ...sandbox.profileArgs];
  const cli = resolveCliPathFromVSCodeExecutablePath(executable);
  const install = spawnSync(cli, [...args, '--install-extension', VSIX], { encoding: 'utf8' });
  if (install.status !== 0) throw new Error(`The extension could not be installed: ${install.stderr}`);
  return {
    async open({ restricted, workspace, driver = DRIVER } = {}) {
      const trust = restricted ? [] : ['--disable-workspace-trust'];
      const app = await _electron.launch({
        executablePath: executable,
        args: [...args, ...trust, `--extensionDevelopmentPath=${driver}`, workspace ?? sandbox.project],
      });
      return { page: await app.firstWindow(), close: () => app.close() };
    },
    runSuite: (suite) =>
      runTests({
        vscodeExecutablePath: executable,
        extensionDevelopmentPath: DRIVER,
        extensionTestsPath: suite,
        launchArgs: [sandbox.project, ...args],
      }),
  };
}
