// The module rules of TypeScript and JavaScript: which file a specifier names.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type Project, SOURCE_EXTENSIONS } from '../project';
import type { SourceFile } from '../source-file';
import type { ProjectQuestion, Question, Tracker } from '../tracker';
import { appAliases } from './app-aliases';
import { CompilerSettings, type Settings } from './compiler-settings';
import { dependencyRange, mappedTargets, type Package, Packages, splitSpecifier } from './packages';

/** `missing` is code of the project that is not there, such as a generated file; `library` covers assets too. */
export type Resolution = { kind: 'file'; path: string } | { kind: 'library' | 'missing' };

const LIBRARY: Resolution = { kind: 'library' };
const MISSING: Resolution = { kind: 'missing' };
const CODE_EXTENSION = /(\.d)?\.([cm]?)([jt])sx?$/i;
const ASSET =
  /\.(s?[ac]ss|less|styl|json5?|ya?ml|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|wav|webm|html|txt|mdx?|wasm|node|sql|g(raph)?ql)$|\?/i;
const OUTPUT_FOLDERS = /^((dist|build|lib|out|es|esm|cjs|umd|types|typings|module|commonjs)\/)+(src\/)?/;
const PACKAGE_NAME = /^(@[\w.-]+\/)?[a-z\d][\w.-]*(\/|:|$)/i;
/** What SvelteKit, Nuxt and unplugin-icons make up at build time. */
const VIRTUAL = /^(\$(app|env)\/|~icons\/|(\$service-worker|#imports|#components|#i18n)$|#(app|vue-router)(\/|$))/;
const ROOTS_OF_ALIAS: Record<string, string[]> = {
  '@': ['src', 'app', '.'],
  '~': ['src', 'app', '.'],
  '@@': ['.'],
  '~~': ['.'],
  '#shared': ['shared'],
  $lib: ['src/lib'],
};

function aliasTargets(
  { paths = [] }: Pick<Settings, 'paths'>,
  specifier: string,
): { targets: string[]; isCatchAll: boolean } | undefined {
  let best: { prefix: string; targets: string[] } | undefined;
  for (const [pattern, targets] of paths) {
    if (pattern === specifier) return { targets, isCatchAll: false };
    const star = pattern.indexOf('*');
    if (star < 0 || (best && best.prefix.length >= star)) continue;
    const [prefix, suffix] = [pattern.slice(0, star), pattern.slice(star + 1)];
    if (specifier.length < pattern.length - 1 || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(star, specifier.length - suffix.length);
    best = { prefix, targets: targets.map((target) => posix.normalize(target.replace('*', () => middle))) };
  }
  return best && { targets: best.targets, isCatchAll: best.prefix === '' };
}

export class ModuleResolver {
  readonly packages: Packages;
  private readonly settings: CompilerSettings;
  private readonly resolutions: Question<SourceFile, string, Resolution> = {
    fallback: MISSING,
    compute: ({ path }, specifier) => {
      const name = specifier.replace(/\?(shared)?worker.*$/, '');
      const found = /^\.\.?(\/|$)/.test(name) ? this.relative(path, name) : this.bare(path, name);
      if (typeof found === 'string') return { kind: 'file', path: found };
      return ASSET.test(specifier) || VIRTUAL.test(specifier) ? LIBRARY : found;
    },
  };
  private readonly sources: ProjectQuestion<string, string | undefined> = {
    fallback: undefined,
    compute: (_, target) => this.findSource(target, false),
  };
  private readonly aliasesOfApps: ProjectQuestion<string, Pick<Settings, 'paths'>> = {
    fallback: {},
    compute: (_, folder) => appAliases(this.project, folder),
  };
  /** About a package's folder and a subpath, with a NUL between them. */
  private readonly entries: ProjectQuestion<string, string | undefined> = {
    fallback: undefined,
    compute: (_, subject) => {
      const cut = subject.indexOf('\0');
      return this.findEntry(this.packages.at(subject.slice(0, cut))!, subject.slice(cut + 1));
    },
  };

  constructor(
    private readonly project: Project,
    private readonly tracker: Tracker,
  ) {
    this.packages = new Packages(project, tracker);
    this.settings = new CompilerSettings(project, this.packages, tracker);
  }

  resolve(importer: SourceFile, specifier: string): Resolution {
    return this.tracker.ask(this.resolutions, importer, specifier);
  }

  private relative(importer: string, specifier: string): string | Resolution {
    const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const target = posix.join(posix.dirname(importer), specifier, isFolder ? 'index' : '');
    const found = this.source(target) ?? this.source(target, true);
    if (found !== undefined) return found;
    const folder = this.packages.at(isFolder ? posix.dirname(target) : target);
    const roots = this.settings.ofSource(importer)?.rootDirs ?? [];
    const root = roots.find((candidate) => target.startsWith(`${candidate}/`));
    const merged = root === undefined ? [] : roots.map((other) => posix.join(other, target.slice(root.length)));
    return (
      (folder && this.entry(folder, '')) ??
      this.firstSource(merged) ??
      (target.includes('node_modules/') ? LIBRARY : MISSING)
    );
  }

  private bare(importer: string, specifier: string): string | Resolution {
    const settings = this.settings.ofSource(importer);
    const alias =
      (settings && aliasTargets(settings, specifier)) ??
      aliasTargets(this.tracker.askProject(this.aliasesOfApps, this.project.packageOf(importer)), specifier);
    const underBase = settings?.baseUrl === undefined ? [] : [posix.join(settings.baseUrl, specifier)];
    const mapped =
      this.firstSource([...(alias?.targets ?? []), ...underBase]) ??
      this.firstSource([...(alias?.targets ?? []), ...(this.hasBaseFolder(settings) ? [] : underBase)], true);
    if (mapped !== undefined && mapped !== importer) return mapped;
    for (const target of alias?.targets ?? []) {
      const aliased = this.packages.at(target.replace(/\/$/, ''));
      const entry = aliased && this.entry(aliased, '');
      if (entry !== undefined) return entry;
    }
    if (specifier.startsWith('#')) return this.mappedImport(importer, specifier);
    const { name, subpath } = splitSpecifier(specifier);
    const own = this.packages.named(importer, name);
    if (own) return this.entry(own, subpath) ?? MISSING;
    if (!PACKAGE_NAME.test(specifier)) return this.byConvention(importer, specifier) ?? MISSING;
    if (alias?.targets.some((target) => target.includes('node_modules')) || isBuiltin(specifier)) return LIBRARY;
    // A name that no manifest lists is an alias, if it matches one or a folder of the project bears it.
    const isAliased =
      (alias && !alias.isCatchAll) || this.project.hasFolder(posix.join(this.project.packageOf(importer), 'src', name));
    return isAliased && !this.packages.around(importer).some(({ manifest }) => dependencyRange(manifest, name))
      ? MISSING
      : LIBRARY;
  }

  /** A library's name must not fall to a file in other letter case, unless the base itself is spelled so. */
  private hasBaseFolder(settings: Settings | undefined): boolean {
    const base = settings?.baseUrl?.replace(/\/$/, '') ?? '.';
    return base === '.' || this.project.hasFolder(base);
  }

  /** Aliases that bundlers and frameworks define without a tsconfig, and that nearly always mean the same. */
  private byConvention(importer: string, specifier: string): string | undefined {
    const [, alias = '', rest = ''] = /^([@~#$][^/]*)(?:\/(.*))?$/.exec(specifier) ?? [];
    const roots = ROOTS_OF_ALIAS[alias] ?? [];
    return this.firstSource(roots.map((root) => posix.join(this.project.packageOf(importer), root, rest)));
  }

  private mappedImport(importer: string, specifier: string): string | Resolution {
    const [own] = this.packages.around(importer);
    const targets = own ? mappedTargets(own, specifier) : [];
    const forwarded = targets.find((target) => !target.startsWith('.') && !target.startsWith('#'));
    return (
      (own && this.builtFrom(own, targets)) ??
      (forwarded === undefined ? (this.byConvention(importer, specifier) ?? MISSING) : this.bare(importer, forwarded))
    );
  }

  private entry(found: Package, subpath: string): string | undefined {
    return this.tracker.askProject(this.entries, `${found.folder}\0${subpath}`);
  }

  private findEntry(found: Package, subpath: string): string | undefined {
    const { source, types, typings, module, main } = found.manifest;
    const fields = [source, types, typings, module, main].filter((field) => typeof field === 'string');
    const targets = [...mappedTargets(found, subpath ? `./${subpath}` : '.'), ...(subpath ? [subpath] : fields)];
    return (
      this.builtFrom(found, targets) ??
      this.firstSource(['src', '.'].map((root) => posix.join(found.folder, root, subpath || 'index')))
    );
  }

  /** The source file behind any of a package's entry files, which may name its output. */
  private builtFrom({ folder }: Package, targets: string[]): string | undefined {
    const outputs = [...new Set(targets.map((target) => posix.join(folder, target.replaceAll('\\', '/'))))];
    const layouts = ['tsconfig.build.json', 'tsconfig.json'].flatMap(
      (name) => this.settings.at(posix.join(folder, name)) ?? [],
    );
    const sources = outputs.flatMap((output) => {
      const configured = layouts.flatMap(({ outDir, rootDir }) =>
        outDir && rootDir && output.startsWith(`${outDir}/`) ? posix.join(rootDir, output.slice(outDir.length)) : [],
      );
      const inside = posix.relative(folder, output);
      const rest = inside.replace(OUTPUT_FOLDERS, '');
      const usual = rest === inside ? [] : [posix.join(folder, 'src', rest), posix.join(folder, rest)];
      // Output that was committed must not hide the source that it is built from.
      return /(?<!\.d)\.[cm]?tsx?$/.test(output)
        ? [output]
        : [...configured, ...usual.slice(0, 1), output, ...usual.slice(1)];
    });
    return this.firstSource(sources) ?? this.firstSource(sources, true);
  }

  private firstSource(targets: readonly string[], ignoreCase = false): string | undefined {
    for (const target of targets) {
      const found = this.source(target, ignoreCase);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private source(target: string, ignoreCase = false): string | undefined {
    return ignoreCase ? this.findSource(target, true) : this.tracker.askProject(this.sources, target);
  }

  private findSource(target: string, ignoreCase: boolean): string | undefined {
    if (/\.(vue|svelte|astro)$/i.test(target)) return this.project.findSource(target, ['', '.ts', '.js'], ignoreCase);
    const [written, declaration, module, language] = CODE_EXTENSION.exec(target) ?? [];
    if (written) {
      const compiledFrom = language === 'j' || declaration ? [`.${module}ts`, '.tsx'] : [];
      const found = this.project.findSource(
        target.slice(0, -written.length),
        [...compiledFrom, written, ...SOURCE_EXTENSIONS],
        ignoreCase,
      );
      if (found !== undefined) return found;
    }
    const stems = [target.replace(/\/$/, ''), posix.join(target, 'index')] as const;
    const withAny = (extensions?: string[]): string | undefined =>
      this.project.findSource(stems[0], extensions, ignoreCase) ??
      this.project.findSource(stems[1], extensions, ignoreCase);
    // Vue CLI and Nuxt let an import leave out `.vue`.
    return withAny() ?? withAny(['.vue']);
  }
}
