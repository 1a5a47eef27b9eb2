// What a name outside classes means: a declaration that the file sees, and from there its definition.
import {
  AS_SCOPE,
  cppMark,
  DEFINED_ELSEWHERE,
  isHeader,
  qualified,
  type Search,
  searchOf,
  slotName,
  type Sort,
  spaceOf,
  SPECIALIZED,
} from '../../../languages/cpp/keys';
import { groupBy, NONE, unique } from '../../../model/collections';
import type { Meaning, Names } from '../../names';
import type { Place, SourceFile } from '../../source-file';
import type { Question } from '../../tracker';
import { libraryOf } from '../rules';
import { closestTo } from './includes';
import { outwardsFrom, type View, Views } from './views';

type Found = { kind: 'place' } & Place;

const SORTS: Record<Search, Sort[]> = {
  value: ['value', 'type'],
  inside: ['value', 'type'],
  // A macro may stand for a type.
  type: ['type', 'value'],
  scope: ['type'],
  tag: ['type'],
};
const MOST_INCLUDERS = 4;

function pathOf({ file }: Place): string {
  return file.path;
}

function preferring<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const passing = items.length > 1 ? items.filter(test) : items;
  return passing.length > 0 ? passing : items;
}

function signaturesOf({ slot }: Place): string {
  return slot.traits?.filter((trait) => trait.startsWith('(')).join() ?? '';
}

function stemOf({ file }: Place): string {
  return file.path.replace(/\.\w+$/, '');
}

/** A variable that `job.h` declares is that of `job.c`, and a namesake is a stand-in for another program. */
function besideTheirHeaders(definitions: readonly Found[], declarations: Found[]): readonly Found[] {
  return preferring(
    definitions,
    (place) => place.slot.type !== undefined && declarations.some((other) => stemOf(other) === stemOf(place)),
  );
}

export class Lookup {
  private static readonly all = new WeakMap<Names, Lookup>();
  private readonly views: Views;
  private readonly answers: Question<SourceFile, string, readonly Meaning[]> = {
    fallback: NONE,
    compute: (file, question) => {
      const cut = question.lastIndexOf('"');
      return this.compute(file, ...searchOf(question.slice(cut))!, question.slice(0, cut));
    },
  };

  private constructor(private readonly names: Names) {
    this.views = new Views(names);
  }

  static of(names: Names): Lookup {
    if (!this.all.has(names)) this.all.set(names, new Lookup(names));
    return this.all.get(names)!;
  }

  /** Several for overloads, and for a definition on each platform. None where it may be the project's and is not found. */
  find(file: SourceFile, space: string, name: string): readonly Meaning[] {
    return this.names.tracker.ask(this.answers, file, name.replace(AS_SCOPE, '') + space);
  }

  private compute(file: SourceFile, search: Search, namespace: string, name: string): readonly Meaning[] {
    const namespaces = search === 'inside' ? [namespace] : outwardsFrom(namespace);
    const keys = namespaces.flatMap((each) => SORTS[search].map((sort) => slotName(sort, each, name)));
    let viewer: SourceFile | undefined = file;
    for (let count = 0; viewer && count <= MOST_INCLUDERS; count++, viewer = this.views.includerOf(viewer)) {
      const view = this.views.of(viewer);
      for (const each of namespaces) {
        const found = this.inNamespace(file, view, each, name, SORTS[search]);
        if (found) return found;
      }
    }
    // `struct job *` in a header declares the struct too.
    const tags = search === 'tag' && isHeader(file.path) ? this.definitions(keys[0]!) : NONE;
    const own = tags.filter((tag) => this.views.of(tag.file).paths.has(file.path));
    if (own.length > 0) return this.best(file, own).slice(0, 1);
    if (search === 'inside' && namespace !== '')
      return /^std\b/.test(namespace) ? [libraryOf(file, '', `std.${name}`)] : NONE;
    const { project } = this.names;
    const isOurs = (key: string): boolean =>
      key.startsWith('value') && project.markedPaths(cppMark.defines(key)).length > 0;
    return search === 'value' && keys.some(isOurs) ? NONE : [libraryOf(file, '', name)];
  }

  private inNamespace(
    file: SourceFile,
    view: View,
    start: string,
    name: string,
    sorts: Sort[],
  ): readonly Meaning[] | undefined {
    const namespaces = new Set([start]);
    for (const namespace of namespaces) {
      const inner = qualified(namespace, name);
      if (view.namespaces.has(inner)) return [{ kind: 'module', file, space: spaceOf('inside', inner) }];
      for (const sort of sorts) {
        const found = this.declared(file, view, slotName(sort, namespace, name));
        if (found) return found;
      }
      for (const used of view.usings.get(namespace) ?? NONE) namespaces.add(used);
    }
    return undefined;
  }

  private declared(file: SourceFile, view: View, key: string): readonly Meaning[] | undefined {
    const { names } = this;
    const isType = key.startsWith('type');
    const mark = cppMark.declares(key);
    const meaningIn = (home: SourceFile): Meaning | [] => names.meaningOf(home, home.marked(mark)[0]!) ?? [];
    names.tracker.read(file.keys.name(key));
    const hasOverloads = !isType && !file.path.endsWith('.c');
    if (!hasOverloads && file.slots.get(key)?.own) return [meaningIn(file)].flat();
    const paths = names.project.markedPaths(mark).filter((path) => view.paths.has(path));
    if (paths.length === 0) return undefined;
    const meanings = paths.flatMap((path) => meaningIn(names.project.file(path)));
    const places = meanings.filter((meaning) => meaning.kind === 'place');
    if (places.length === 0) return meanings.slice(0, 1).map((one) => (one.kind === 'module' ? { ...one, file } : one));
    const seen = places.filter(({ slot }) => slot.own);
    const ahead =
      isType && seen.length > 0 ? [] : places.filter(({ slot }) => slot.traits?.includes(DEFINED_ELSEWHERE));
    const all = [...seen, ...besideTheirHeaders(this.behind(ahead, key, seen.length === 0), ahead)];
    const distinct = [...new Map(all.map((place) => [place.slot, place])).values()];
    if (isType)
      return distinct.length > 0 ? this.best(file, distinct).slice(0, 1) : this.undefinedType(file, view, key);
    const overloads = hasOverloads ? [...groupBy(distinct, signaturesOf).values()] : [distinct];
    return overloads.flatMap((variants) => this.best(file, variants));
  }

  /** A template may have only specializations. Any other struct that the project only names is a library's. */
  private undefinedType(file: SourceFile, view: View, key: string): readonly Meaning[] {
    const special = this.definitions(key + SPECIALIZED).filter((place) => view.paths.has(pathOf(place)));
    return special.length === 0 ? [libraryOf(file, '', key)] : special.length === 1 ? special : NONE;
  }

  private definitions(key: string): Found[] {
    const { names } = this;
    return names.marked(cppMark.defines(key)).flatMap(({ file, id }) => {
      const meaning = names.meaningOf(file, id);
      return meaning?.kind === 'place' ? meaning : [];
    });
  }

  /** The definitions that include one of the declarations. With `isNeeded` else any, if one lies nearest. */
  private behind(declarations: Found[], key: string, isNeeded: boolean): readonly Found[] {
    if (declarations.length === 0) return NONE;
    const all = this.definitions(key);
    if (isNeeded && all.length <= 1) return all;
    const homes = unique(declarations.map(pathOf));
    const agreeing = all.filter(({ file }) => homes.some((home) => this.views.of(file).paths.has(home)));
    if (agreeing.length > 0 || !isNeeded) return agreeing;
    const nearest = this.best(declarations[0]!.file, all);
    return nearest.length === 1 ? nearest : NONE;
  }

  /** Of the definitions of one thing, those that are likely to be linked with a file. */
  private best(asker: SourceFile, all: readonly Found[]): readonly Found[] {
    if (all.length <= 1) return all;
    const { project } = this.names;
    const isProgram = ({ file }: Found): boolean =>
      project.markedPaths(cppMark.defines(slotName('value', '', 'main'))).includes(file.path);
    let left = preferring(all, ({ file }) => file === asker);
    left = preferring(left, (place) => !isProgram(place));
    left = preferring(left, ({ file }) => !file.isTest);
    return closestTo(asker.path, left, pathOf);
  }
}
