// The only place that runs git. A repository's configuration can name programs (hooks, fsmonitor, pagers, filters,
// remote helpers), so only plumbing that consults none of them may be run through it.
import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../model/errors';
import { findRepository } from './repository';

const HEAD_TIMEOUT_MS = 5000;
const TIMEOUT_MS = 120_000;
const SETTINGS = {
  GIT_NO_LAZY_FETCH: '1',
  // A git that does not know the setting above tries to fetch, and then finds no transport allowed.
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  LC_ALL: 'C',
};

/** Git ran, and refused. */
export class GitError extends UserError {}

/** Text from a user goes into `input`, or after `--`. */
export async function git(folder: string, args: string[], { input = '', timeout = TIMEOUT_MS } = {}): Promise<Buffer> {
  // Inside a git hook, the environment points at that hook's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const running = promisify(execFile)('git', ['--no-pager', '-c', 'core.fsmonitor=false', '-C', folder, ...args], {
    // Windows looks for a program in the working folder first, so that must not be the project.
    cwd: dirname(process.execPath),
    env: { ...Object.fromEntries(inherited), ...SETTINGS },
    encoding: 'buffer',
    maxBuffer: Infinity,
    timeout,
    windowsHide: true,
  });
  // A git that leaves before it has read its input says why by its exit.
  running.child.stdin!.on('error', () => undefined).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    const { code, killed, stderr } = error as { code?: string | number; killed?: boolean; stderr?: Buffer };
    if (typeof code === 'string') throw new UserError(`git could not be started (${code}). Is it on the PATH?`);
    if (killed) throw new UserError(`git did not answer within ${timeout / 1000} seconds.`);
    throw new GitError(`git: ${/^fatal: (.*)/m.exec(String(stderr))?.[1] ?? `it ended with code ${code}`}`);
  }
}

/** Undefined outside a repository, before its first commit, and without git. */
export async function headCommit(root: string): Promise<string | undefined> {
  if (!findRepository(root)) return undefined;
  const args = ['rev-parse', '--verify', '--quiet', 'HEAD'];
  return String(await git(root, args, { timeout: HEAD_TIMEOUT_MS }).catch(() => '')).trim() || undefined;
}
