// What a top-level name or an export denotes, followed through imports and barrels to its declaration.
import { type ClassExpr, type ExprId, type ExprOf, type Slot } from '../model/expressions';
import { FILE_NODE, OWN_EXPORTS, WHOLE_EXPORT } from '../model/facts';
import { mark } from '../model/offers';
import { type LanguageRules, libraryOf, type RulesByLanguage } from './languages/rules';
import type { ModuleResolver } from './modules/module-resolver';
import { Nuxt } from './modules/nuxt';
import { nearestTo, type Project } from './project';
import { type Place, slotsNamed, type SourceFile } from './source-file';
import type { ProjectQuestion, Question, Tracker } from './tracker';

/** The module of the runtime's own names. */
export const GLOBAL = 'global';

/** `name` is empty for the module itself and for its default export. */
export interface LibraryName {
  kind: 'library';
  module: string;
  name: string;
  /** It should be in the project, and is not. */
  isMissing?: true;
}

/** A file, or a `space` as that file sees it: a package or a namespace, to which many files contribute. */
export interface ModuleMeaning {
  kind: 'module';
  file: SourceFile;
  space?: string;
}

export type Meaning = ({ kind: 'place' } & Place) | ModuleMeaning | LibraryName;

/** Where the exports of `export *` come from. `rest` takes the names that no file of the project has. */
interface PassedOn {
  suppliers: Map<string, string>;
  rest?: LibraryName;
}

const RUNTIME_NAMES =
  /^(Window|Document|Array|String|Object|Number|Promise|Map|Set|Date|Error|NodeJS|JSX|Express|window|process|fetch)$/;

export class Names {
  readonly nuxt = new Nuxt(this);
  private readonly meanings: Question<SourceFile, ExprId, Meaning | undefined> = {
    fallback: undefined,
    compute: (file, id) => {
      const expr = file.expr(id) as ExprOf<'name' | 'import'>;
      return expr.kind === 'name'
        ? this.topLevel(file, expr.name)
        : this.imported(file, expr.specifier, expr.name, expr.required);
    },
  };
  private readonly exports: Question<SourceFile, string, Meaning | undefined> = {
    fallback: undefined,
    compute: (file, name) => this.findExport(file, name),
  };
  private readonly augmentations: ProjectQuestion<string, { file: SourceFile; id: ExprId }[]> = {
    fallback: [],
    compute: (_, module) => this.project.marked(mark.augments(module)),
  };
  private readonly globals: ProjectQuestion<string, { file: SourceFile; id: ExprId }[]> = {
    fallback: [],
    compute: (_, name) => this.project.marked(mark.global(name)),
  };
  private readonly passed: Question<SourceFile, '*', PassedOn> = {
    fallback: { suppliers: new Map() },
    compute: (barrel) => this.findPassedOn(barrel),
  };
  private readonly marks: ProjectQuestion<string, { file: SourceFile; id: ExprId }[]> = {
    fallback: [],
    compute: (_, key) => this.project.marked(key),
  };
  private readonly specifiers: Question<SourceFile, string, Meaning | undefined> = {
    fallback: undefined,
    compute: (file, specifier) => this.rulesOf(file)!.module(this, file, specifier),
  };

  constructor(
    readonly project: Project,
    private readonly modules: ModuleResolver,
    readonly tracker: Tracker,
    readonly rules: RulesByLanguage,
  ) {}

  /** Undefined for TypeScript, whose rules are the linker's own. */
  rulesOf({ language }: SourceFile): LanguageRules | undefined {
    return language === 'script' ? undefined : this.rules[language];
  }

  marked(key: string): { file: SourceFile; id: ExprId }[] {
    return this.tracker.askProject(this.marks, key);
  }

  /** What is published under a name in a space. Of several, the one that lies nearest to `asker`. */
  inSpace(asker: SourceFile, space: string, name: string): Meaning | undefined {
    const all = this.marked(mark.inSpace(asker.language, space, name));
    const [nearest] = all.length > 1 ? nearestTo(asker.path, all, ({ file }) => file.path) : all;
    return nearest && this.meaningOf(nearest.file, nearest.id);
  }

  /** For a name, an import, or a member of a module or a namespace; undefined for any other expression. */
  meaningOf(file: SourceFile, id: ExprId): Meaning | undefined {
    const expr = file.expr(id);
    if (expr.kind === 'name' || expr.kind === 'import') return this.tracker.ask(this.meanings, file, id);
    if (expr.kind !== 'member' || !this.tracker.enter()) return undefined;
    const owner = this.tracker.leave(this.meaningOf(file, expr.object));
    return owner && this.memberOf(owner, expr.name);
  }

  memberOf(owner: Meaning, name: string): Meaning | undefined {
    if (owner.kind === 'module') {
      const { file, space } = owner;
      if (space === undefined) return this.exportOf(file, name);
      return this.inSpace(file, space, name) ?? this.rulesOf(file)!.moduleMember?.(this, owner, name);
    }
    if (owner.kind === 'library') {
      const path = owner.name ? `${owner.name}.${name}` : name === 'default' ? '' : name;
      return { kind: 'library', module: owner.module, name: path, isMissing: owner.isMissing };
    }
    const { file, slot: outer } = owner;
    const type = file.isScript || !outer.declares ? undefined : file.expr(outer.declares[0]!);
    const slot =
      type?.kind === 'class'
        ? this.classMember(file, type, name, true)
        : outer.attached?.find((member) => member.own && member.name === name);
    return slot && { kind: 'place', file, slot };
  }

  exportOf(file: SourceFile, name: string): Meaning | undefined {
    return this.tracker.ask(this.exports, file, name);
  }

  private findExport(file: SourceFile, name: string): Meaning | undefined {
    this.tracker.read(file.keys.export(name));
    const id = file.exports.get(name);
    if (id !== undefined) return this.meaningOf(file, id);
    if (file.isScript) {
      if (name === WHOLE_EXPORT) return undefined;
      const whole = this.exportOf(file, WHOLE_EXPORT);
      if (name === 'default') return whole ?? { kind: 'module', file };
      if (whole) return this.memberOf(whole, name);
    }
    const { suppliers, rest } = this.tracker.askSummarised(this.passed, file, '*', () => file.keys.passedOn(name));
    const supplier = suppliers.get(name);
    if (supplier !== undefined) return this.exportOf(this.project.file(supplier), name);
    this.tracker.read(file.keys.passedOn(''));
    const further = this.rulesOf(file)?.moduleMember?.(this, { kind: 'module', file }, name);
    return further ?? (rest && (file.isScript ? { ...rest, name } : this.memberOf(rest, name)));
  }

  exportNames(file: SourceFile): string[] {
    return [...file.exports.keys(), ...this.passedOn(file).suppliers.keys()];
  }

  /** The nearest `export *` wins; a cycle of barrels adds nothing new. */
  passedOn(barrel: SourceFile): PassedOn {
    return this.tracker.ask(this.passed, barrel, '*');
  }

  private findPassedOn(barrel: SourceFile): PassedOn {
    const passed: PassedOn = { suppliers: new Map() };
    const files = new Set([barrel]);
    for (const file of files) {
      this.tracker.read(file.keys.export('*'));
      for (const name of file === barrel ? [] : file.exports.keys()) {
        const staysHome = file.isScript && (name === 'default' || name === WHOLE_EXPORT);
        if (!staysHome && !passed.suppliers.has(name)) passed.suppliers.set(name, file.path);
      }
      for (const specifier of file.facts.stars) {
        const module = this.module(file, specifier);
        if (module?.kind === 'library') passed.rest ??= module;
        else if (module?.kind === 'module' && module.space === undefined) files.add(module.file);
      }
    }
    return passed;
  }

  /** A class's own member. Members are offered one by one, so an edit of one does not relink the users of the others. */
  classMember(file: SourceFile, owner: ClassExpr, name: string, isStatic: boolean): Slot | undefined {
    this.readClass(file, owner, name);
    const slots = slotsNamed(owner.members, name);
    // Only in TypeScript can a class and its instances have different members of one name.
    return file.isScript ? slots.find((slot) => (slot.static ?? false) === isStatic) : slots[0];
  }

  classMembers(file: SourceFile, owner: ClassExpr): readonly Slot[] {
    this.readClass(file, owner, '*');
    return owner.members;
  }

  /** The interfaces that the project adds to in `declare module`. */
  augmentationsOf(module: string): { file: SourceFile; id: ExprId }[] {
    return this.tracker.askProject(this.augmentations, module);
  }

  /** What the project adds to a global name or interface, nearest to a file first. */
  globalsNamed(name: string, file: SourceFile): Place[] {
    const declared = this.tracker.askProject(this.globals, name);
    if (declared.length === 0) return [];
    const nearest = nearestTo(file.path, declared, (marked) => marked.file.path);
    return [...new Set([...nearest, ...declared])].flatMap((marked) => {
      const meaning = this.meaningOf(marked.file, marked.id);
      return meaning?.kind === 'place' ? meaning : [];
    });
  }

  /** Undefined where an import leads back to itself. */
  module(importer: SourceFile, specifier: string): Meaning | undefined {
    if (!importer.isScript) return this.tracker.ask(this.specifiers, importer, specifier);
    const resolution = this.modules.resolve(importer, specifier);
    if (resolution.kind === 'file') return { kind: 'module', file: this.project.file(resolution.path) };
    const library: LibraryName = { kind: 'library', module: specifier.replace(/^node:/, ''), name: '' };
    return resolution.kind === 'missing' ? { ...library, isMissing: true } : library;
  }

  private readClass(file: SourceFile, owner: ClassExpr, member: string): void {
    if (owner.node !== FILE_NODE)
      this.tracker.read(file.keys.name(`${file.facts.declarations[owner.node]!.name}.${member}`));
  }

  private topLevel(file: SourceFile, name: string): Meaning | undefined {
    this.tracker.read(file.keys.name(name));
    const slot = file.slots.get(name);
    if (slot) return slot.alias === undefined ? { kind: 'place', file, slot } : this.meaningOf(file, slot.alias);
    if (!file.isScript) return this.rulesOf(file)!.freeName?.(this, file, name) ?? libraryOf(file, '', name);
    if (name === OWN_EXPORTS) return this.exportOf(file, WHOLE_EXPORT) ?? { kind: 'module', file };
    // A project's `interface Window` adds to the runtime's and does not replace it.
    const [global] = RUNTIME_NAMES.test(name) ? [] : this.globalsNamed(name, file);
    const isInReach = global && file.path.startsWith(this.project.packageOf(global.file.path).replace(/^\.$/, ''));
    if (isInReach) return { kind: 'place', ...global };
    return this.nuxt.autoImport(file, name) ?? { kind: 'library', module: GLOBAL, name };
  }

  private imported(
    file: SourceFile,
    specifier: string,
    name: string | undefined,
    isRequired = false,
  ): Meaning | undefined {
    const automatic = specifier === '#imports' && name !== undefined && this.nuxt.autoImport(file, name);
    if (automatic) return automatic;
    const module = this.module(file, specifier);
    if (!module) return undefined;
    if (name !== undefined) {
      // A package's own file imports the modules beside it through the package.
      const isOwn = module.kind === 'module' && module.file === file && module.space === undefined;
      return (isOwn && this.rulesOf(file)?.moduleMember?.(this, module, name)) || this.memberOf(module, name);
    }
    return (isRequired && module.kind === 'module' && this.exportOf(module.file, WHOLE_EXPORT)) || module;
  }
}
