// A repository's branches, tags and commits.
import { UserError } from '../model/errors';
import { git, GitError, headCommit } from './git';
import { findRepository } from './repository';

const MOST_REFS = 300;
const MOST_COMMITS = 100;
const REF_KINDS = { heads: 'branch', remotes: 'remote branch', tags: 'tag' } as const;

export interface Revision {
  kind: 'commit' | (typeof REF_KINDS)[keyof typeof REF_KINDS];
  /** What `resolveCommit` takes for exactly this one. */
  ref: string;
  name: string;
  subject: string;
  date: string;
}

async function lines(root: string, args: string[], input?: string): Promise<string[]> {
  return String(await git(root, args, { input }))
    .split('\n')
    .filter(Boolean);
}

/** The name goes to standard input, where it cannot be taken for an option. */
async function objectNamed(root: string, name: string): Promise<string | undefined> {
  const [answer] = await lines(root, ['cat-file', '--batch-check=%(objectname)'], `${name}\n`);
  return /^[0-9a-f]{40,64}$/.exec(answer ?? '')?.[0];
}

/** Takes what git takes for one commit, and `A...` for where HEAD and A parted. Undefined if there is none. */
export async function resolveCommit(root: string, ref: string): Promise<string | undefined> {
  if (!findRepository(root) || /\p{Cc}/u.test(ref)) return undefined;
  const branch = /^(.+)\.\.\.(HEAD)?$/.exec(ref)?.[1];
  const object = await objectNamed(root, branch ?? ref);
  const commit = object && (await objectNamed(root, `${object}^{commit}`));
  if (!commit || branch === undefined) return commit;
  const [base] = await lines(root, ['merge-base', commit, 'HEAD']).catch((error) => {
    throw error instanceof GitError ? new UserError(`${branch} and HEAD share no commit in this clone.`) : error;
  });
  return base;
}

export async function isShallow(root: string): Promise<boolean> {
  return !!findRepository(root) && (await lines(root, ['rev-parse', '--is-shallow-repository']))[0] === 'true';
}

async function commits(root: string, args: string[]): Promise<Revision[]> {
  const rows = await lines(root, ['rev-list', '--encoding=UTF-8', '--format=%H%x00%h%x00%cI%x00%s', ...args]);
  return rows.flatMap((row) => {
    const [ref, name, date, subject] = row.split('\0') as [string, string, string, string?];
    return subject === undefined ? [] : [{ kind: 'commit', ref, name, date, subject }];
  });
}

/** `commit` is a full id. */
export async function describeCommit(root: string, commit: string): Promise<Revision> {
  return (await commits(root, ['--max-count=1', commit, '--']))[0]!;
}

/** The latest commits of any branch that changed a file of the project. */
export async function commitsChanging(root: string, file: string, limit: number): Promise<string[]> {
  return lines(root, ['rev-list', `--max-count=${limit}`, '--all', '--', file]);
}

/** The latest branches and tags, then HEAD and the commits before it. Empty where there is no commit or no git. */
export async function recentRevisions(root: string): Promise<Revision[]> {
  if (!(await headCommit(root))) return [];
  const format = '--format=%(refname)%00%(symref)%00%(creatordate:iso-strict)%00%(subject)';
  const patterns = Object.keys(REF_KINDS).map((folder) => `refs/${folder}`);
  const lists = await Promise.all(
    patterns.map((pattern) =>
      lines(root, ['for-each-ref', '--sort=-creatordate', `--count=${MOST_REFS}`, format, pattern]),
    ),
  );
  const refs = lists.flat().flatMap((row): Revision[] => {
    const [ref, alias, date, subject] = row.split('\0') as [string, string, string, string];
    const [, folder, ...name] = ref.split('/');
    return alias
      ? []
      : [{ kind: REF_KINDS[folder as keyof typeof REF_KINDS], ref, name: name.join('/'), date, subject }];
  });
  return [...refs, ...(await commits(root, [`--max-count=${MOST_COMMITS}`, 'HEAD', '--']))];
}
