// What the project can be compared with: a snapshot or a commit, its graph, and the text that its files had.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { History } from '../store/history';
import { Texts } from '../store/texts';
import { isSameText } from '../workspace/git-blobs';
import { commitsChanging, describeCommit, isShallow, resolveCommit } from '../workspace/git-refs';
import { readFileAt } from '../workspace/git-tree';
import { type Input, MAX_FILE_BYTES, readInput } from '../workspace/read-input';
import { graphOfCommit, graphWithTexts } from './commit-graph';
import { importersOf } from './module-syntax';
import type { FileRecord } from './project-index';

/** A review asks for the same graph after every save. One that is left alone gives its memory back. */
const KEPT_MS = 10 * 60_000;
const MOST_COMMITS_SEARCHED = 20;

export interface Baseline {
  kind: 'snapshot' | 'commit' | 'file';
  /** Names the same one later: a snapshot's name, a commit's full id, a path. */
  id: string;
  date?: string;
  commit?: string;
  subject?: string;
}

export interface OldText {
  text: string;
  /** False where only a neighbouring version could be found. */
  isExact: boolean;
}

export class Baselines {
  private kept?: { key: string; graph: Promise<Graph>; timer: NodeJS.Timeout };

  constructor(
    private readonly root: string,
    private readonly history: History,
    private readonly liveRecords: () => Promise<FileRecord[]>,
    private readonly log: (line: string) => void,
  ) {}

  /** A snapshot's name, else a git ref, else (if allowed) the path of a graph file. Throws a UserError for none. */
  async find(name: string, { mayBePath = false } = {}): Promise<Baseline> {
    const snapshot = await this.history.find(name);
    if (snapshot) return { kind: 'snapshot', id: snapshot.name, date: snapshot.indexedAt, commit: snapshot.commit };
    if (mayBePath && name.endsWith('.json') && existsSync(resolve(this.root, name))) return { kind: 'file', id: name };
    const commit = await this.findCommit(name);
    if (commit) return commit;
    const newest = (await this.history.list())[0];
    throw new UserError(
      `There is no snapshot, branch, tag or commit ${JSON.stringify(name)}.` +
        ((await isShallow(this.root)) ? ' This clone is shallow: `git fetch --unshallow` gets its history.' : '') +
        (newest ? ` The newest snapshot is ${newest.name}.` : ''),
    );
  }

  async findCommit(ref: string): Promise<Baseline | undefined> {
    const commit = await resolveCommit(this.root, ref);
    if (!commit) return undefined;
    const { date, subject } = await describeCommit(this.root, commit);
    return { kind: 'commit', id: commit, date, commit, subject };
  }

  graphOf({ kind, id, date }: Baseline): Promise<Graph> {
    if (kind === 'file') return this.history.load(id);
    const key = [kind, id, date].join();
    if (this.kept?.key !== key) {
      clearTimeout(this.kept?.timer);
      const graph = kind === 'commit' ? this.build(id) : this.history.load(id);
      const forget = (): void => void (this.kept?.graph === graph && (this.kept = undefined));
      graph.catch(forget);
      this.kept = { key, graph, timer: setTimeout(forget, KEPT_MS).unref() };
    }
    this.kept.timer.refresh();
    return this.kept.graph;
  }

  /** The graph that the project would have with these texts. An undefined one removes its file. */
  async graphWith(texts: ReadonlyMap<string, string | undefined>): Promise<Graph> {
    return graphWithTexts(texts, await this.liveRecords());
  }

  /** For files that are no source, the files of the live index that import each. */
  async importersOf(paths: string[]): Promise<Map<string, string[]>> {
    const records = paths.length > 0 ? await this.liveRecords() : [];
    return importersOf(
      paths,
      records.map(({ extraction }) => extraction),
    );
  }

  /** A snapshot holds a file's hash, by which its text is looked for among those kept, in git and on disk. */
  async textOf({ kind, id, commit }: Baseline, file: string): Promise<OldText> {
    const contentOf = (input: Input | undefined): Buffer | undefined =>
      input && 'content' in input ? input.content : undefined;
    if (kind === 'commit') {
      const content = contentOf(await readFileAt(this.root, id, file));
      if (!content) throw new UserError(`${file} is not in the commit ${id.slice(0, 7)}.`);
      return { text: new TextDecoder().decode(content), isExact: true };
    }
    const hash = (await this.history.filesOf(id))[file]?.hash;
    if (hash === undefined) throw new UserError(`${file} is not in the snapshot ${id}.`);
    const kept = await new Texts(this.root, this.history).read(hash, MAX_FILE_BYTES);
    if (kept) return { text: new TextDecoder().decode(kept), isExact: true };
    let nearest: Buffer | undefined;
    for await (const input of this.versionsOf(file, commit)) {
      const content = contentOf(input);
      if (content && isSameText(content, hash)) return { text: new TextDecoder().decode(content), isExact: true };
      nearest ??= content;
    }
    if (!nearest) throw new UserError(`The text that ${file} had in the snapshot ${id} is not at hand.`);
    return { text: new TextDecoder().decode(nearest), isExact: false };
  }

  private async *versionsOf(file: string, snapshotCommit: string | undefined): AsyncGenerator<Input | undefined> {
    const commit = snapshotCommit && (await resolveCommit(this.root, snapshotCommit));
    if (commit) yield await readFileAt(this.root, commit, file);
    // The name comes from a stored file, so it is read from disk only if the index reads it too.
    if ((await this.liveRecords()).some(({ extraction }) => extraction.path === file)) yield readInput(this.root, file);
    for (const other of commit ? await commitsChanging(this.root, file, MOST_COMMITS_SEARCHED) : []) {
      yield await readFileAt(this.root, other, file);
    }
  }

  private async build(commit: string): Promise<Graph> {
    const { graph, parsed, linked } = await graphOfCommit(this.root, commit, await this.liveRecords(), this.log);
    this.log(`The graph of ${commit.slice(0, 7)}: parsed ${parsed} and linked ${linked}.`);
    return graph;
  }
}
