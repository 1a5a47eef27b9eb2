import type { Page } from 'playwright-core';
import { inject } from 'vitest';
import { codeServer } from './code-server';
import { desktop } from './desktop';
import type { Sandbox } from './sandbox';

export interface OpenOptions {
  restricted?: boolean;
  /** A .code-workspace file, in place of the project's folder. */
  workspace?: string;
  /** The folder of an extension to load, in place of the tests' driver. */
  driver?: string;
}

export interface Editor {
  open(options?: OpenOptions): Promise<{ page: Page; close(): Promise<void> }>;
  /** Runs a module's `run` inside the extension host, and gives the exit code. */
  runSuite(path: string): Promise<number>;
}

/** Whichever VS Code was obtained, with the packaged .vsix installed in the sandbox's profile. */
export function editorFor(sandbox: Sandbox): Editor {
  const vscode = inject('vscode');
  return 'desktop' in vscode ? desktop(vscode.desktop, sandbox) : codeServer(vscode.codeServer, sandbox);
}
