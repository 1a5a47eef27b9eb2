// A library is a file with its parts. Its code sees its own names, and those that its imports export.
import { dartMark, type Directive, type FileScope, STAND_INS, TOP_LEVEL } from '../../../languages/dart/scope';
import { append } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { Meaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import type { Question } from '../../tracker';
import { libraryOf, missing } from '../rules';
import { NAMES_OF_PACKAGES, plainRiverpodName } from './packages';
import { GENERATED } from './uris';

/** The directives with `show` or `hide` on one way to a file. */
type Way = readonly Directive[];

/** The ways to each file by its path, and to each package by its module. */
type Reach = Map<string, Way[]>;

interface Library {
  /** Its own file first, and generated parts last. */
  files: SourceFile[];
  imports: { directive: Directive; reach: Reach }[];
  prefixes: Set<string | undefined>;
}

/** Ways multiply where barrels filter each other's names. */
const MOST_WAYS = 8;

function scopeOf({ project }: Names, file: SourceFile): FileScope {
  return project.scopeOf<FileScope>(file) ?? { imports: [], exports: [], parts: [] };
}

function fileOf(names: Names, importer: SourceFile, uri: string): SourceFile | undefined {
  const module = names.module(importer, uri);
  return module?.kind === 'module' ? module.file : undefined;
}

function partsOf(names: Names, file: SourceFile): SourceFile[] {
  const parts = scopeOf(names, file).parts.flatMap((uri) => fileOf(names, file, uri) ?? []);
  return parts.sort((a, b) => Number(GENERATED.test(a.path)) - Number(GENERATED.test(b.path)));
}

function lets({ show, hide }: Directive, name: string): boolean {
  return (show?.includes(name) ?? true) && !hide?.includes(name);
}

function findReach(names: Names, start: SourceFile): Reach {
  const reach: Reach = new Map();
  const queue: [SourceFile, Way][] = [[start, []]];
  for (const [file, way] of queue) {
    const known = reach.get(file.path) ?? [];
    if (known.length >= MOST_WAYS || known.some((other) => other.every((filter) => way.includes(filter)))) continue;
    for (const { path } of [file, ...partsOf(names, file)]) append(reach, path, way);
    for (const directive of scopeOf(names, file).exports) {
      const module = names.module(file, directive.uri);
      const further = directive.show || directive.hide ? [...way, directive] : way;
      if (module?.kind === 'module') queue.push([module.file, further]);
      else if (module?.kind === 'library') append(reach, module.module, further);
    }
  }
  return reach;
}

class Libraries {
  private readonly reaches: Question<SourceFile, 'exports', Reach> = {
    fallback: new Map(),
    compute: (file) => findReach(this.names, file),
  };
  private readonly libraries: Question<SourceFile, 'library', Library> = {
    fallback: { files: [], imports: [], prefixes: new Set() },
    compute: (file) => this.find(file),
  };

  constructor(private readonly names: Names) {}

  of(file: SourceFile): Library {
    return this.names.tracker.ask(this.libraries, file, 'library');
  }

  private find(file: SourceFile): Library {
    const { names } = this;
    const { partOf } = scopeOf(names, file);
    const [holder] = partOf === '' ? names.project.markedPaths(dartMark.hasPart(file.path)) : [];
    const main = (partOf ? fileOf(names, file, partOf) : holder && names.project.file(holder)) || file;
    const imports = scopeOf(names, main).imports.map((directive) => {
      const module = names.module(main, directive.uri);
      const reach: Reach =
        module?.kind === 'module'
          ? names.tracker.ask(this.reaches, module.file, 'exports')
          : new Map(module?.kind === 'library' ? [[module.module, [[]]]] : []);
      return { directive, reach };
    });
    const prefixes = new Set(imports.map(({ directive }) => directive.prefix));
    return { files: [main, ...partsOf(names, main)], imports, prefixes };
  }
}

const librariesByLinker = new WeakMap<Names, Libraries>();

export function libraryAround(names: Names, file: SourceFile): Library {
  if (!librariesByLinker.has(names)) librariesByLinker.set(names, new Libraries(names));
  return librariesByLinker.get(names)!.of(file);
}

/** Whether an import brings a name from a file or a package. With `prefix` null, under any prefix. */
export function brings({ imports }: Library, source: string, name: string, prefix?: string | null): boolean {
  return imports.some(
    ({ directive, reach }) =>
      (prefix === null || directive.prefix === prefix) &&
      lets(directive, name) &&
      reach.get(source)?.some((way) => way.every((filter) => lets(filter, name))),
  );
}

/** Whether a file sees the extensions of a package, such as `context.go`. */
export function importsPackage(names: Names, file: SourceFile, family: string): boolean {
  return libraryAround(names, file).imports.some(({ reach }) => reach.has(`dart:${family}`));
}

/** What the first of the files that publish a name in a space, and that pass a test, means by it. */
function published(names: Names, space: string, name: string, isSeen: (path: string) => boolean): Meaning | undefined {
  const key = mark.inSpace('dart', space, name);
  const paths = names.project.markedPaths(key).filter(isSeen);
  const path = paths.find((one) => !GENERATED.test(one)) ?? paths[0];
  const home = path === undefined ? undefined : names.project.file(path);
  return home && names.meaningOf(home, home.marked(key)[0]!);
}

export function importedName(names: Names, file: SourceFile, name: string, prefix?: string): Meaning {
  const library = libraryAround(names, file);
  const isBrought = (source: string): boolean => brings(library, source, name, prefix);
  const isOwn = (path: string): boolean => !prefix && library.files.some((own) => own.path === path);
  const isPrivate = name.startsWith('_');
  const declared =
    (isPrivate ? undefined : published(names, TOP_LEVEL, name, isBrought)) ??
    published(names, STAND_INS, name, (path) => isOwn(path) || (!isPrivate && isBrought(path)));
  if (declared || isPrivate) return declared ?? missing(file, 'generated', name);
  const known = NAMES_OF_PACKAGES.find(([family, pattern]) => pattern.test(name) && isBrought(`dart:${family}`));
  return libraryOf(file, known?.[0] ?? '', known?.[0] === 'riverpod' ? plainRiverpodName(name) : name);
}

export function freeName(names: Names, file: SourceFile, name: string): Meaning {
  const { files, prefixes } = libraryAround(names, file);
  for (const other of files) {
    if (other === file) continue;
    names.tracker.read(other.keys.name(name));
    const slot = other.slots.get(name);
    if (slot) return { kind: 'place', file: other, slot };
  }
  if (prefixes.has(name)) return { kind: 'module', file, space: `as ${name}` };
  return importedName(names, file, name);
}
