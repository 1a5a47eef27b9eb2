// The only place that runs git. A repository's configuration can name programs (hooks, fsmonitor, pagers, filters,
// remote helpers), so only plumbing that consults none of them belongs here.
import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { findRepository } from './repository';

const TIMEOUT_MS = 5000;

async function git(root: string, args: string[]): Promise<string> {
  // Inside a git hook, the environment points at that hook's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const { stdout } = await promisify(execFile)(
    'git',
    ['--no-pager', '-c', 'core.fsmonitor=false', '-C', root, ...args],
    {
      // Windows looks for a program in the working folder first, so that must not be the project.
      cwd: dirname(process.execPath),
      env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
      timeout: TIMEOUT_MS,
      windowsHide: true,
    },
  );
  return stdout;
}

/** Undefined outside a repository, before its first commit, and without git. */
export async function headCommit(root: string): Promise<string | undefined> {
  if (!findRepository(root)) return undefined;
  const output = await git(root, ['rev-parse', '--verify', '--quiet', 'HEAD']).catch(() => '');
  return output.trim() || undefined;
}
