// Finds the declared paths that a requested one can reach: static segments beat parameters, which beat a wildcard.
import { isWildcard, segmentsOf } from '../paths';
import { UNKNOWN_SEGMENT } from '../requests/address';

interface Branch<Item> {
  statics: Map<string, Branch<Item>>;
  parameter?: Branch<Item>;
  items: Item[];
  wildcards: Item[];
}

export interface Match<Item> {
  item: Item;
  /** A letter for each segment; the smaller rank is the better match. */
  rank: string;
  isWildcard: boolean;
}

const MOST_OPTIONAL_SEGMENTS = 6;

function newBranch<Item>(): Branch<Item> {
  return { statics: new Map(), items: [], wildcards: [] };
}

/** The key of a static segment that takes any letter case. No segment holds a slash. */
function caseless(segment: string): string {
  return `/${segment.toLowerCase()}`;
}

export class PathIndex<Item> {
  private readonly root = newBranch<Item>();

  add(path: string, item: Item, ignoresCase = false): void {
    let branches = [this.root];
    for (const segment of segmentsOf(path)) {
      if (isWildcard(segment)) return branches.forEach((branch) => branch.wildcards.push(item));
      const name = segment.replace(/\?$/, '');
      const next = branches.map((branch) => {
        if (name.includes(':')) return (branch.parameter ??= newBranch());
        const key = ignoresCase ? caseless(name) : name;
        if (!branch.statics.has(key)) branch.statics.set(key, newBranch());
        return branch.statics.get(key)!;
      });
      branches = name === segment || branches.length > 2 ** MOST_OPTIONAL_SEGMENTS ? next : [...branches, ...next];
    }
    for (const branch of branches) branch.items.push(item);
  }

  /** With `isLoose`, an unknown segment may be a static one too. */
  find(segments: readonly string[], isLoose = false): Match<Item>[] {
    return this.below(this.root, segments, '', isLoose);
  }

  /** As `find`, below one to three static segments that the request leaves out. */
  findBelowPrefix(segments: readonly string[]): Match<Item>[] {
    let level = [this.root];
    for (let depth = 0; depth < 3; depth++) {
      level = level.flatMap((branch) => [...branch.statics.values()]);
      const matches = level
        .flatMap((branch) => this.below(branch, segments, '', false))
        .filter(({ rank }) => rank.startsWith('a'));
      if (matches.length > 0) return matches;
    }
    return [];
  }

  private below(branch: Branch<Item>, segments: readonly string[], rank: string, isLoose: boolean): Match<Item>[] {
    const matches = branch.wildcards.map((item) => ({ item, rank: `${rank}c`, isWildcard: true }));
    const segment = segments[rank.length];
    if (segment === undefined) return [...branch.items.map((item) => ({ item, rank, isWildcard: false })), ...matches];
    const statics =
      isLoose && segment === UNKNOWN_SEGMENT
        ? [...branch.statics.values()]
        : [branch.statics.get(segment), branch.statics.get(caseless(segment))];
    for (const next of statics) if (next) matches.push(...this.below(next, segments, `${rank}a`, isLoose));
    if (branch.parameter) matches.push(...this.below(branch.parameter, segments, `${rank}b`, isLoose));
    return matches;
  }
}
