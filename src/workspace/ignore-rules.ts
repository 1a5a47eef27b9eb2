// Which paths belong to a project. Each folder's rules are read once, so make a new instance to see later edits.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { nameOf, parentOf } from './paths';
import { readText } from './read-input';
import { foldersAbove, isLinkedWorktree } from './repository';

const NEVER_INDEXED = new Set(['node_modules', 'site-packages', '.dart_tool', '.git', '.pixelcontextifly']);
/** The files whose content decides what else in their folder belongs to the project. */
export const RULE_FILES: ReadonlySet<string> = new Set(['.gitignore', '.git']);

/** One .gitignore file, seen from a folder at or below its own. */
interface Layer {
  patterns: Ignore;
  /** From the file's folder to that folder: empty, or ending in '/'. */
  prefix: string;
}

/** Innermost first, which is their order of precedence. */
type Layers = readonly Layer[];

function compile(...patterns: (string | Ignore)[]): Ignore {
  return patterns.reduce<Ignore>((all, more) => all.add(more), ignore({ ignorecase: false, allowRelativePaths: true }));
}

function withOwnFile(layers: Layers, absoluteFolder: string, read: typeof readText): Layers {
  const text = read(absoluteFolder, '.gitignore');
  return text ? [{ patterns: compile(text), prefix: '' }, ...layers] : layers;
}

function excludes(layers: Layers, name: string): boolean {
  for (const { patterns, prefix } of layers) {
    const { ignored, unignored } = patterns.test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The layers as seen from a subfolder. Undefined if they exclude it. */
function descend(layers: Layers, name: string): Layers | undefined {
  if (excludes(layers, `${name}/`)) return undefined;
  return layers.map(({ patterns, prefix: above }) => {
    const prefix = `${above}${name}/`;
    // An inner file has let this folder back in, so an outer one must no longer exclude its content for its sake.
    const overruled = patterns.test(prefix).ignored;
    return { patterns: overruled ? compile(patterns, `!/${prefix.replace(/[\\*?[\]]/g, '\\$&')}`) : patterns, prefix };
  });
}

/** A root that its repository ignores was asked for all the same, and stands alone. */
function layersAbove(root: string, read: typeof readText): Layers {
  const folders = [...foldersAbove(root), root];
  let layers: Layers | undefined = [];
  for (let i = 1; layers && i < folders.length; i++) {
    layers = descend(withOwnFile(layers, folders[i - 1]!, read), basename(folders[i]!));
  }
  return layers ?? [];
}

export class IgnoreRules {
  private readonly folders = new Map<string, Layers | undefined>();
  private readonly texts = new Map<string, string>();

  /** `readStored` stands in for the disk, for the rules of a commit. */
  constructor(
    private readonly root: string,
    private readonly readStored?: typeof readText,
  ) {}

  includesFile(path: string): boolean {
    const layers = this.layersIn(parentOf(path));
    return layers !== undefined && !excludes(layers, nameOf(path));
  }

  /** A caller that has listed the folder can spare us the search for its RULE_FILES, which is most of a scan's cost. */
  includesFolder(path: string, hasRuleFiles?: boolean): boolean {
    return this.layersIn(path, hasRuleFiles) !== undefined;
  }

  /** Whether a folder is out whatever it holds. */
  excludesByName(folder: string): boolean {
    const outer = this.layersIn(parentOf(folder));
    return !outer || NEVER_INDEXED.has(nameOf(folder)) || excludes(outer, `${nameOf(folder)}/`);
  }

  /** The patterns that a folder adds, exactly as they are applied. The root's include those above it. */
  patternsOf(folder: string): string {
    const folders = folder === '' ? [...foldersAbove(this.root), this.root] : [`${this.root}/${folder}`];
    return folders.map((absoluteFolder) => this.readOnce(absoluteFolder, '.gitignore')).join('\0');
  }

  private readonly readOnce: typeof readText = (folder, name) => {
    if (!this.texts.has(folder)) this.texts.set(folder, (this.readStored ?? readText)(folder, name));
    return this.texts.get(folder)!;
  };

  private layersIn(folder: string, hasRuleFiles?: boolean): Layers | undefined {
    if (!this.folders.has(folder)) this.folders.set(folder, this.read(folder, hasRuleFiles));
    return this.folders.get(folder);
  }

  private read(folder: string, hasRuleFiles?: boolean): Layers | undefined {
    if (folder === '') return withOwnFile(layersAbove(this.root, this.readOnce), this.root, this.readOnce);
    const outer = NEVER_INDEXED.has(nameOf(folder)) ? undefined : this.layersIn(parentOf(folder));
    const layers = outer && descend(outer, nameOf(folder));
    if (!layers) return undefined;
    const absoluteFolder = `${this.root}/${folder}`;
    if (this.readStored) return withOwnFile(layers, absoluteFolder, this.readOnce);
    hasRuleFiles ??= [...RULE_FILES].some((name) => existsSync(`${absoluteFolder}/${name}`));
    if (!hasRuleFiles) return layers;
    return isLinkedWorktree(absoluteFolder) ? undefined : withOwnFile(layers, absoluteFolder, this.readOnce);
  }
}
