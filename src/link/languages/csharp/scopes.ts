// What the name of a type or a namespace means in a file.
import { posix } from 'node:path';
import {
  type Block,
  type FileScope,
  namespacesUpFrom,
  qualify,
  ROOT,
  TYPES,
  type Using,
} from '../../../languages/csharp/scope';
import { groupBy } from '../../../model/collections';
import type { ExprOf } from '../../../model/expressions';
import { mark } from '../../../model/offers';
import type { Meaning, Names } from '../../names';
import { nearestTo } from '../../project';
import type { Place, SourceFile } from '../../source-file';
import type { ProjectQuestion, Question } from '../../tracker';
import { libraryOf } from '../rules';
import { Projects } from './projects';
import { has, isStatic } from './traits';

interface Published {
  file: SourceFile;
  /** Of its slot. */
  name: string;
}

/** What the `using`s of one block bring. */
interface Opened {
  namespaces: Set<string>;
  aliases: Map<string, string>;
  statics: string[];
}

const NOTHING_OPENED: Opened = { namespaces: new Set(), aliases: new Map(), statics: [] };

export function namespaceOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('.'), 0));
}

function preferring<Item>(items: Item[], test: (item: Item) => unknown): Item[] {
  return items.length > 1 && items.some(test) ? items.filter(test) : items;
}

class Scopes {
  readonly projects: Projects;
  /** The top-level types of a name, by their namespaces. */
  private readonly types: ProjectQuestion<string, Map<string, Published[]>> = {
    fallback: new Map(),
    compute: (_, key) => {
      const all = this.names
        .marked(mark.inSpace('csharp', TYPES, key))
        .map(({ file, id }) => ({ file, name: (file.expr(id) as ExprOf<'name'>).name }));
      return groupBy(all, ({ name }) => namespaceOf(name.slice(ROOT.length)));
    },
  };
  private readonly opened: Question<SourceFile, string, Opened> = {
    fallback: NOTHING_OPENED,
    compute: (file, block) => this.open(file, Number(block)),
  };

  constructor(private readonly names: Names) {
    this.projects = new Projects(names);
  }

  /** Without `withUsings`, as a `using` of that block sees it. */
  lookUp(file: SourceFile, start: number, key: string, withUsings = true): Meaning | undefined {
    const blocks = this.blocksOf(file);
    for (let index: number | undefined = start; index !== undefined; index = blocks[index]!.outer) {
      const { namespace, outer } = blocks[index]!;
      const around = outer === undefined ? '' : blocks[outer]!.namespace;
      let found = this.inNamespace(file, namespace, key);
      if (withUsings || index !== start) found ??= this.byUsings(file, index, key);
      // `namespace A.B` stands in `A`.
      for (let above = namespaceOf(namespace); above.length > around.length; above = namespaceOf(above))
        found ??= this.inNamespace(file, above, key);
      if (found) return found;
    }
    return undefined;
  }

  inNamespace(file: SourceFile, namespace: string, key: string): Meaning | undefined {
    const type = this.pick(file, this.typesNamed(key).get(namespace));
    const space = qualify(namespace, key);
    if (type || !this.projects.seesNamespace(this.projects.of(file.path), space)) return type;
    return { kind: 'module', file, space };
  }

  byFullName(file: SourceFile, path: string): Meaning | undefined {
    const owner = namespaceOf(path);
    const key = path.slice(path.lastIndexOf('.') + 1);
    const found = this.inNamespace(file, owner, key);
    const outer = found || !owner ? undefined : this.byFullName(file, owner);
    return outer?.kind === 'place' ? this.names.memberOf(outer, key) : found;
  }

  /** What a `using` in a block names. */
  target(file: SourceFile, block: number, written: string): Meaning {
    const path = written.replace(ROOT, '');
    const [first = '', ...rest] = path.split('.');
    const isFull = block === 0 || path !== written;
    let meaning = isFull ? this.byFullName(file, path) : this.lookUp(file, block, first, false);
    for (const name of isFull ? [] : rest) meaning &&= this.names.memberOf(meaning, name);
    return meaning ?? libraryOf(file, '', path);
  }

  /** A member that some `using static` of the file brings. */
  staticMember(file: SourceFile, name: string): Meaning | undefined {
    for (let block = this.blocksOf(file).length - 1; block >= 0; block--) {
      const member = this.byStatics(file, block, name);
      if (member) return member;
    }
    return undefined;
  }

  /** Whether a file sees the extension methods of the class that has this full name. */
  opens(file: SourceFile, path: string): boolean {
    const namespace = namespaceOf(path);
    return this.blocksOf(file).some((block, index) => {
      const { namespaces, statics } = this.openedBy(file, index);
      const isThatClass = (written: string): boolean => {
        const type = this.target(file, index, written);
        return type.kind === 'place' && type.slot.name === ROOT + path;
      };
      const isAround = ['', ...namespacesUpFrom(block.namespace)].includes(namespace);
      return isAround || namespaces.has(namespace) || statics.some(isThatClass);
    });
  }

  private blocksOf(file: SourceFile): Block[] {
    return this.names.project.scopeOf<FileScope>(file)?.blocks ?? [];
  }

  private typesNamed(key: string): Map<string, Published[]> {
    return this.names.tracker.askProject(this.types, key);
  }

  private openedBy(file: SourceFile, block: number): Opened {
    return this.names.tracker.ask(this.opened, file, String(block));
  }

  private open(file: SourceFile, block: number): Opened {
    const global: Using[] = block === 0 ? this.projects.globalUsings(this.projects.of(file.path)) : [];
    const opened: Opened = { namespaces: new Set(), aliases: new Map(), statics: [] };
    for (const { target, alias, isStatic } of [...global, ...this.blocksOf(file)[block]!.usings]) {
      if (alias) opened.aliases.set(alias, target);
      else if (isStatic) opened.statics.push(target);
      else if (block === 0) opened.namespaces.add(target.replace(ROOT, ''));
      else {
        const meaning = this.target(file, block, target);
        if (meaning.kind === 'module') opened.namespaces.add(meaning.space!);
      }
    }
    return opened;
  }

  private byUsings(file: SourceFile, block: number, key: string): Meaning | undefined {
    const { namespaces, aliases } = this.openedBy(file, block);
    const alias = aliases.get(key);
    if (alias !== undefined) return this.target(file, block, alias);
    const candidates: Published[] = [];
    for (const [namespace, types] of this.typesNamed(key)) if (namespaces.has(namespace)) candidates.push(...types);
    const found = this.pick(file, candidates) ?? this.byStatics(file, block, key);
    return found?.kind === 'place' && found.slot.declares ? found : undefined;
  }

  private byStatics(file: SourceFile, block: number, name: string): Meaning | undefined {
    for (const written of this.openedBy(file, block).statics) {
      const type = this.target(file, block, written);
      const member = type.kind === 'place' ? this.names.memberOf(type, name) : undefined;
      if (member?.kind === 'place' && isStatic(member.slot)) return member;
    }
    return undefined;
  }

  /** Of the parts of a partial type, every file picks the same: the one in the file that bears its name, or else the first. */
  private pick(asker: SourceFile, candidates: readonly Published[] | undefined): Meaning | undefined {
    if (!candidates?.length) return undefined;
    const { projects, names } = this;
    const own = projects.of(asker.path);
    let places = candidates.flatMap(({ file, name }): Place[] => {
      if (!projects.sees(own, file.path)) return [];
      names.tracker.read(file.keys.name(name));
      const place = { file, slot: file.slots.get(name)! };
      return file === asker || !has(place.slot, 'file') ? [place] : [];
    });
    places = preferring(places, (place) => has(place.slot, 'file'));
    places = preferring(places, ({ file }) => projects.of(file.path) === own);
    if (!places.every((place) => has(place.slot, 'partial'))) {
      places = preferring(places, (place) => projects.of(place.file.path) === own || has(place.slot, 'public'));
      places = preferring(places, ({ file }) => file === asker);
      if (places.length > 1) places = nearestTo(asker.path, places, ({ file }) => file.path);
    }
    const [main] = preferring(
      places,
      ({ file, slot }) => /(\w+)(\$\d+)?$/.exec(slot.name)?.[1] === posix.parse(file.path).name,
    );
    return main && { kind: 'place', file: main.file, slot: main.slot };
  }
}

const SCOPES = new WeakMap<Names, Scopes>();

export function scopesOf(names: Names): Scopes {
  if (!SCOPES.has(names)) SCOPES.set(names, new Scopes(names));
  return SCOPES.get(names)!;
}
