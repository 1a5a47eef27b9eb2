// What a file sees through its includes.
import { posix } from 'node:path';
import { cppMark, type CppScope, isHeader, qualified } from '../../../languages/cpp/keys';
import { append, NONE } from '../../../model/collections';
import { isTestFile } from '../../../model/test-files';
import type { Names } from '../../names';
import type { SourceFile } from '../../source-file';
import type { Question } from '../../tracker';
import { closestTo, includedFiles } from './includes';

export interface View {
  /** The file, and all that it includes at any depth. */
  paths: Set<string>;
  namespaces: Set<string>;
  /** By namespace, those that it has `using namespace` for. */
  usings: Map<string, string[]>;
}

function emptyView(): View {
  return { paths: new Set(), namespaces: new Set(['std', 'std::ranges']), usings: new Map() };
}

/** A namespace and those around it, up to the global one, which is empty. */
export function outwardsFrom(namespace: string): string[] {
  const all = [namespace];
  while (namespace) all.push((namespace = namespace.slice(0, Math.max(0, namespace.lastIndexOf('::')))));
  return all;
}

/** Two namespaces that use each other are one under two names, and so are the namesakes inside them. */
function joinInnerNamespaces({ namespaces, usings }: View): void {
  for (const [one, others] of [...usings]) {
    for (const other of others.filter((each) => usings.get(each)?.includes(one))) {
      for (const inner of namespaces) {
        const twin = inner.startsWith(`${one}::`) && other + inner.slice(one.length);
        if (twin && namespaces.has(twin)) append(usings, inner, twin);
      }
    }
  }
}

export class Views {
  private readonly includes: Question<SourceFile, '#', readonly string[]> = {
    fallback: NONE,
    compute: ({ path }) => {
      const { project } = this.names;
      const { includes = [] } = project.scopeOf<CppScope>(project.file(path)) ?? {};
      return includes.flatMap((specifier) => includedFiles(project, path, specifier));
    },
  };
  private readonly views: Question<SourceFile, '#', View> = {
    fallback: emptyView(),
    compute: (file) => this.compute(file),
  };
  private readonly includers: Question<SourceFile, '#', string | undefined> = {
    fallback: undefined,
    compute: ({ path }) => {
      const { project } = this.names;
      const all = project
        .markedPaths(cppMark.includes(posix.basename(path)))
        .filter((other) => isHeader(path) || !isTestFile(other));
      return closestTo(path, all, (other) => other).find((other) =>
        this.includedBy(project.file(other)).includes(path),
      );
    },
  };

  constructor(private readonly names: Names) {}

  of(file: SourceFile): View {
    return this.names.tracker.ask(this.views, file, '#');
  }

  /** A file may rely on what was included before it, though not on the stand-ins of a test. */
  includerOf(file: SourceFile): SourceFile | undefined {
    const path = this.names.tracker.ask(this.includers, file, '#');
    return path === undefined ? undefined : this.names.project.file(path);
  }

  private includedBy(file: SourceFile): readonly string[] {
    return this.names.tracker.ask(this.includes, file, '#');
  }

  private compute(start: SourceFile): View {
    const { project } = this.names;
    const view = emptyView();
    const usings: CppScope['usings'] = [];
    for (const path of view.paths.add(start.path)) {
      const file = project.file(path);
      for (const included of this.includedBy(file)) view.paths.add(included);
      const scope = project.scopeOf<CppScope>(file);
      for (const namespace of scope?.namespaces ?? NONE) view.namespaces.add(namespace);
      usings.push(...(scope?.usings ?? NONE));
    }
    for (const [within, written] of usings) {
      const bases = written.startsWith('::') ? [''] : outwardsFrom(within);
      const used = bases
        .flatMap((base) => [base, ...(view.usings.get(base) ?? NONE)])
        .map((base) => qualified(base, written.replace(/^::/, '')))
        .find((namespace) => view.namespaces.has(namespace));
      if (used !== undefined && !view.usings.get(within)?.includes(used)) append(view.usings, within, used);
    }
    joinInnerNamespaces(view);
    return view;
  }
}
