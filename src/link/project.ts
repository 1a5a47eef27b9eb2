// The linker's only view of other files. Every look, a failed one too, is recorded as a read.
import { posix } from 'node:path';
import type { ExprId } from '../model/expressions';
import { type Language, languageOf } from '../model/languages';
import { mark, offerKey } from '../model/offers';
import type { FileSet } from './file-set';
import { SourceFile } from './source-file';
import type { ProjectQuestion, Tracker } from './tracker';

export const SOURCE_EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts'];

export type Config = Record<string, unknown>;

export function isRecord(value: unknown): value is Config {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A folder and those above it, up to the project's root, which is `.`. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== '.' && !folder.startsWith('..')) folders.push((folder = posix.dirname(folder)));
  return folders;
}

/** Of several paths, those that share the most folders with `path`. */
export function nearestTo<Item>(path: string, items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  for (const folder of foldersUpFrom(posix.dirname(path))) {
    const inside = items.filter((item) => pathOf(item).startsWith(`${folder}/`));
    if (inside.length > 0) return inside;
  }
  return [...items];
}

export class Project {
  /** Expressions are compared by identity, so a file that any answer may refer to is never decoded twice. */
  private readonly lookedUp = new Map<string, SourceFile>();
  private present: SourceFile | undefined;
  private readonly packages: ProjectQuestion<string, string> = {
    fallback: '.',
    compute: (_, start) =>
      foldersUpFrom(start).find((folder) => this.findConfig(posix.join(folder, 'package.json'))) ?? '.',
  };
  private readonly configs: ProjectQuestion<string, Config | undefined> = {
    fallback: undefined,
    compute: (_, path) => {
      const found = this.findConfig(path);
      if (found === undefined) return undefined;
      this.tracker.read(this.file(found).keys.content);
      const { config } = this.file(found).facts;
      return isRecord(config) ? config : undefined;
    },
  };

  constructor(
    private readonly files: FileSet,
    private readonly tracker: Tracker,
  ) {}

  /** The source file at `stem` with the first of the extensions that fits. */
  findSource(stem: string, extensions: readonly string[] = SOURCE_EXTENSIONS, ignoreCase = false): string | undefined {
    this.tracker.read(offerKey.presence(stem + extensions[0]));
    if (extensions[0] === '') this.tracker.read(offerKey.presence(stem + extensions[1]));
    for (const extension of extensions) {
      const path = this.files.find(stem + extension, ignoreCase);
      if (path !== undefined && this.files.get(path)!.isSource) return path;
    }
    return undefined;
  }

  /** For a path that a tracked look-up gave. Reads of its parts are recorded where they happen. */
  file(path: string): SourceFile {
    let file = this.lookedUp.get(path);
    if (!file) this.lookedUp.set(path, (file = this.present?.path === path ? this.present : this.decode(path)));
    return file;
  }

  /** A file that nothing has looked up by then, such as a test, is dropped after `link`. */
  withFile<Result>(path: string, link: (file: SourceFile) => Result): Result {
    const file = (this.present = this.lookedUp.get(path) ?? this.decode(path));
    const result = link(file);
    this.present = undefined;
    return result;
  }

  hasFolder(path: string): boolean {
    this.tracker.read(offerKey.folder(path));
    return this.files.hasFolder(path);
  }

  /** Sorted. It walks all files, so ask it about few folders. */
  pathsBelow(folder: string): string[] {
    this.tracker.read(offerKey.below(folder));
    const paths = this.files.hasFolder(folder) ? Array.from(this.files.all(), ({ path }) => path) : [];
    return paths.filter((path) => path.startsWith(`${folder}/`)).sort();
  }

  config(path: string): Config | undefined {
    return this.tracker.askProject(this.configs, path);
  }

  /** The folder of the nearest manifest of its language above a file, or else the root. */
  packageOf(path: string): string {
    const language = languageOf(path) ?? 'script';
    return language === 'script'
      ? this.tracker.askProject(this.packages, posix.dirname(path))
      : posix.dirname(this.manifestOf(language, path) ?? '.');
  }

  /** The path of the nearest manifest of a language other than TypeScript. */
  manifestOf(language: Language, path: string): string | undefined {
    for (const folder of foldersUpFrom(posix.dirname(path))) {
      const [manifest] = this.markedPaths(mark.manifest(language, folder));
      if (manifest !== undefined) return manifest;
    }
    return undefined;
  }

  /** What the front end gave to `setScope`. Undefined for a file that could not be read. */
  scopeOf<Scope>(file: SourceFile): Scope | undefined {
    this.tracker.read(file.keys.scope);
    return (file.facts.config ?? undefined) as Scope | undefined;
  }

  private decode(path: string): SourceFile {
    return new SourceFile(this.files.get(path)!);
  }

  private findConfig(path: string): string | undefined {
    this.tracker.read(offerKey.presence(path));
    return this.files.find(path, false) ?? this.files.find(path, true);
  }

  markedPaths(key: string): readonly string[] {
    this.tracker.read(offerKey.mark(key));
    return this.files.marked(key);
  }

  marked(key: string): { file: SourceFile; id: ExprId }[] {
    return this.markedPaths(key).flatMap((path) => {
      const file = this.file(path);
      return file.marked(key).map((id) => ({ file, id }));
    });
  }

  /** To be called by whoever takes a line number from a file other than the one being linked. */
  readPositions(file: SourceFile): void {
    this.tracker.read(file.keys.content);
  }
}
