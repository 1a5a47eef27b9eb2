// Which interfaces a type satisfies: those of which it has every method, with the same signature.
import { posix } from 'node:path';
import { goMark } from '../../../languages/go/scope';
import type { ClassExpr } from '../../../model/expressions';
import { isNamedAsTest } from '../../../model/test-files';
import type { Project } from '../../project';
import type { Place, SourceFile } from '../../source-file';
import type { Question } from '../../tracker';
import { declaredType, type LibraryType } from '../../types/type';
import type { Types } from '../../types/types';
import { type MethodSet, methodSetOf } from './method-sets';
import { areBuiltTogether, isExported, moduleOf, scopeOf } from './packages';

export interface Implementation {
  method: Place;
  demanded: Place;
  /** The interfaces that this one embeds whose methods are not known. */
  unread: readonly LibraryType[];
}

/** Two programs share no types, and neither do the tests of two folders, or modules of which none requires the other. */
function canMeet(project: Project, a: SourceFile, b: SourceFile): boolean {
  const [first, second] = [scopeOf(project, a), scopeOf(project, b)];
  if (first.package === 'main' && second.package === 'main' && first.space !== second.space) return false;
  if (isNamedAsTest(a.path) && isNamedAsTest(b.path) && posix.dirname(a.path) !== posix.dirname(b.path)) return false;
  if (!areBuiltTogether(project, a, b)) return false;
  const [one, other] = [moduleOf(project, a), moduleOf(project, b)];
  if (!one || !other || one.folder === other.folder) return true;
  const uses = (scope: typeof first, requires: string[], { path }: typeof one): boolean =>
    requires.includes(path) || scope.imports.some((imported) => `${imported}/`.startsWith(`${path}/`));
  return uses(first, one.requires, other) || uses(second, other.requires, one);
}

/** A type parameter stands for any type. */
function isSame(a: string, b: string): boolean {
  const fits = (pattern: string, text: string): boolean =>
    pattern.includes('?') && new RegExp(`^${pattern.replace(/[^\w?]/g, '\\$&').replaceAll('?', '.+')}$`).test(text);
  return a === b || fits(a, b) || fits(b, a);
}

export class Satisfaction {
  private readonly methodSets: Question<SourceFile, ClassExpr, MethodSet | undefined> = {
    fallback: undefined,
    compute: (file, expr) => methodSetOf(this.types, declaredType('structure', file, expr)),
  };
  private readonly implementations: Question<SourceFile, ClassExpr, Implementation[]> = {
    fallback: [],
    compute: (file, expr) => this.find(file, expr),
  };

  constructor(private readonly types: Types) {}

  of(file: SourceFile, expr: ClassExpr): Implementation[] {
    return this.types.tracker.ask(this.implementations, file, expr);
  }

  methodSet(file: SourceFile, expr: ClassExpr): MethodSet | undefined {
    return this.types.tracker.ask(this.methodSets, file, expr);
  }

  private find(file: SourceFile, expr: ClassExpr): Implementation[] {
    const { names, tracker } = this.types;
    const have = this.methodSet(file, expr)?.methods ?? new Map<string, Place[]>();
    return [...have.keys()]
      .flatMap((name) => names.marked(goMark.demands(name)))
      .flatMap(({ file: home, id }) => tracker.metered(() => this.match(file, have, home, home.expr(id) as ClassExpr)));
  }

  private match(file: SourceFile, have: MethodSet['methods'], home: SourceFile, expr: ClassExpr): Implementation[] {
    if (!expr.members.every(({ name, traits }) => !traits || have.has(name))) return [];
    const wanted = this.methodSet(home, expr);
    if (!wanted || !canMeet(this.types.names.project, file, home)) return [];
    const found: Implementation[] = [];
    for (const [name, [demanded]] of wanted.methods) {
      const methods = have.get(name);
      if (!methods || (demanded && !methods.every((method) => this.agrees(method, demanded)))) return [];
      // What it embeds is an interface by itself, and is matched as one.
      if (!demanded || !expr.members.includes(demanded.slot)) continue;
      for (const method of methods) found.push({ method, demanded, unread: wanted.unread });
    }
    return found;
  }

  private agrees(method: Place, demanded: Place): boolean {
    const { project } = this.types.names;
    const [own, other] = [method.slot.traits!, demanded.slot.traits!];
    if (!isExported(method.slot.name) && scopeOf(project, method.file).space !== scopeOf(project, demanded.file).space)
      return false;
    this.types.tracker.read(method.file.keys.name(method.file.facts.declarations[method.slot.node]!.name));
    return (
      own.length === other.length &&
      own.indexOf('->') === other.indexOf('->') &&
      own.every((part, at) => at === 0 || isSame(this.spell(method.file, part), this.spell(demanded.file, other[at]!)))
    );
  }

  /** With each name replaced by what it means. */
  private spell(file: SourceFile, written: string): string {
    const { names, tracker } = this.types;
    return written.replace(/#(\d+)/g, (_, id: string) => {
      const meaning = names.meaningOf(file, Number(id));
      if (meaning?.kind === 'library') return `${meaning.module}.${meaning.name}`;
      if (meaning?.kind !== 'place') return '?';
      const [trait, aliased] = meaning.slot.traits ?? [];
      if (trait === 'alias') return tracker.step('?', () => this.spell(meaning.file, aliased!));
      return `${scopeOf(names.project, meaning.file).space}.${meaning.slot.name}`;
    });
  }
}
