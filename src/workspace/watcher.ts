// Tells which project paths have changed on disk, in batches, with one batch in flight. It says only where to look:
// what has happened there is for discovery to find out.
import type { Stats } from 'node:fs';
import { join } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { IgnoreRules, RULE_FILES } from './ignore-rules';
import { nameOf, parentOf, toProjectPath } from './paths';
import { findRepository, foldersAbove } from './repository';

/** Long enough to gather the events of one save. */
const BATCH_MS = 25;
/** One of these is written whenever HEAD moves. */
const HEAD_FILES = ['HEAD', 'logs/HEAD', 'reftable/tables.list'];

export interface WatchHandlers {
  /** Must not reject. The next batch waits for it. */
  onPaths(projectPaths: string[]): Promise<unknown>;
  /** HEAD may have moved. */
  onCommit(): void;
  /** Some changes may go unseen from now on; undefined once that is over. */
  onFault(message: string | undefined): void;
}

export class ProjectWatcher {
  private watchers: FSWatcher[] = [];
  private readonly pending = new Set<string>();
  private rulesChanged = false;
  private timer?: NodeJS.Timeout;
  private inFlight?: Promise<void>;
  private closed = false;

  constructor(
    private readonly root: string,
    private readonly isWanted: (path: string) => boolean,
    private readonly handlers: WatchHandlers,
  ) {}

  /** Changes from before this resolves may go unreported, so look at the whole folder afterwards. */
  async start(): Promise<void> {
    const { watch } = await import('chokidar');
    await this.stopWatchers();
    this.handlers.onFault(undefined);
    const { root } = this;
    const rules = new IgnoreRules(root);
    const options = { ignoreInitial: true, followSymlinks: false, atomic: false, ignorePermissionErrors: true };
    const tree = watch(root, { ...options, ignored: (path, stats) => this.isIgnored(rules, path, stats) });
    this.watchers = [tree.on('all', (_event, path) => this.note(toProjectPath(root, path) ?? ''))];

    const gitDir = findRepository(root)?.gitDir;
    if (gitDir) {
      const outerRules = foldersAbove(root).map((folder) => join(folder, '.gitignore'));
      const repository = watch([...outerRules, ...HEAD_FILES.map((name) => join(gitDir, name))], options);
      repository.on('all', (_event, path) =>
        path.endsWith('.gitignore') ? this.note('.gitignore') : this.handlers.onCommit(),
      );
      this.watchers.push(repository);
    }
    await Promise.all(this.watchers.map((watcher) => this.whenReady(watcher)));
  }

  /** Hands over what it has seen, then stops. */
  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await this.inFlight;
    await this.stopWatchers();
    if (this.pending.size > 0) await this.deliver();
  }

  private whenReady(watcher: FSWatcher): Promise<void> {
    let hasFailed = false;
    return new Promise((resolve) => {
      watcher.once('ready', resolve).on('error', (error) => {
        // Once watches run out, every further folder fails as well.
        if (!hasFailed) this.handlers.onFault(`Changes on disk may go unnoticed (${(error as Error).message}).`);
        hasFailed = true;
        resolve();
      });
    });
  }

  private isIgnored(rules: IgnoreRules, absolutePath: string, stats?: Stats): boolean {
    const path = toProjectPath(this.root, absolutePath);
    if (!path) return false;
    // Without stats it may be a file or a folder, and chokidar asks again once it knows.
    if (!stats) return !rules.includesFolder(parentOf(path));
    if (stats.isDirectory()) return !rules.includesFolder(path);
    if (RULE_FILES.has(nameOf(path))) return !rules.includesFolder(parentOf(path));
    return !this.isWanted(path) || !rules.includesFile(path);
  }

  private note(path: string): void {
    this.pending.add(path);
    this.rulesChanged ||= RULE_FILES.has(nameOf(path));
    this.schedule();
  }

  private schedule(): void {
    if (this.timer || this.inFlight || this.closed || this.pending.size === 0) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.inFlight = this.deliver().finally(() => {
        this.inFlight = undefined;
        this.schedule();
      });
    }, BATCH_MS);
  }

  private async deliver(): Promise<void> {
    if (this.rulesChanged && !this.closed) {
      // Other folders need watching now.
      this.rulesChanged = false;
      await this.start();
      this.pending.add('');
    }
    const paths = [...this.pending];
    this.pending.clear();
    await this.handlers.onPaths(paths);
  }

  private async stopWatchers(): Promise<void> {
    await Promise.all(this.watchers.splice(0).map((watcher) => watcher.close()));
  }
}
