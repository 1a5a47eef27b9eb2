// Which files a file sees: those of its own project and of the projects that it refers to, directly or not.
import { posix } from 'node:path';
import {
  type FileScope,
  HAS_GLOBAL_USINGS,
  namespaceMark,
  type ProjectFile,
  type Using,
} from '../../../languages/csharp/scope';
import { groupBy } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { Names } from '../../names';
import { foldersUpFrom } from '../../project';
import type { ProjectQuestion } from '../../tracker';
import { implicitUsings, WEB_SDK } from './implicit-usings';

const WITHOUT_PROJECT: ProjectFile = { references: [], linked: [], usings: implicitUsings(WEB_SDK) };

/** In place of the path of a project file, for sources that lie in no project. They see all and are seen by all. */
const NO_PROJECT = '';

function nameOf(reference: string): string {
  return posix
    .basename(reference)
    .replace(/^.*\)|\.csproj$/gi, '')
    .toLowerCase();
}

export class Projects {
  private readonly ofFolders: ProjectQuestion<string, string> = {
    fallback: NO_PROJECT,
    compute: (_, folder) => this.names.project.manifestOf('csharp', `${folder}/-`) ?? NO_PROJECT,
  };
  private readonly byName: ProjectQuestion<'*', Map<string, string[]>> = {
    fallback: new Map(),
    compute: () => groupBy(this.names.project.markedPaths(mark.manifest('csharp')), nameOf),
  };
  private readonly settings: ProjectQuestion<string, ProjectFile> = {
    fallback: { references: [], linked: [], usings: [] },
    compute: (_, path) => this.read(path),
  };
  private readonly reach: ProjectQuestion<string, { projects: Set<string>; linked: string[] }> = {
    fallback: { projects: new Set(), linked: [] },
    compute: (_, start) => {
      const projects = new Set([start]);
      const linked: string[] = [];
      for (const project of projects) {
        const settings = this.names.tracker.askProject(this.settings, project);
        for (const reference of settings.references) projects.add(this.of(reference));
        linked.push(...settings.linked);
      }
      return { projects: projects.add(NO_PROJECT), linked };
    },
  };
  private readonly usings: ProjectQuestion<string, Using[]> = {
    fallback: [],
    compute: (_, own) => {
      const { project, tracker } = this.names;
      const { usings, linked } = own === NO_PROJECT ? WITHOUT_PROJECT : tracker.askProject(this.settings, own);
      const declared = project
        .markedPaths(HAS_GLOBAL_USINGS)
        .filter((path) => this.of(path) === own || linked.some((start) => path.startsWith(start)))
        .flatMap((path) => project.scopeOf<FileScope>(project.file(path))?.globalUsings ?? []);
      return [...declared, ...usings];
    },
  };
  /** The question is a project and a namespace, on two lines. */
  private readonly namespaces: ProjectQuestion<string, boolean> = {
    fallback: false,
    compute: (_, question) => {
      const [own, namespace] = question.split('\n') as [string, string];
      return this.names.project.markedPaths(namespaceMark(namespace)).some((path) => this.sees(own, path));
    },
  };

  constructor(private readonly names: Names) {}

  /** The project of a file. */
  of(path: string): string {
    return this.names.tracker.askProject(this.ofFolders, posix.dirname(path));
  }

  sees(own: string, path: string): boolean {
    if (own === NO_PROJECT) return true;
    const { projects, linked } = this.names.tracker.askProject(this.reach, own);
    return projects.has(this.of(path)) || linked.some((start) => path.startsWith(start));
  }

  seesNamespace(own: string, namespace: string): boolean {
    const isDeclared = this.names.project.markedPaths(namespaceMark(namespace)).length > 0;
    return isDeclared && this.names.tracker.askProject(this.namespaces, `${own}\n${namespace}`);
  }

  globalUsings(own: string): Using[] {
    return this.names.tracker.askProject(this.usings, own);
  }

  /** With what the `Directory.Build` files above it add, and with paths from the root. */
  private read(path: string): ProjectFile {
    const { project, tracker } = this.names;
    const byName = tracker.askProject(this.byName, '*');
    const shared = foldersUpFrom(posix.dirname(path)).flatMap((folder) =>
      ['props', 'targets'].map((extension) => posix.join(folder, `Directory.Build.${extension}`)),
    );
    const all: ProjectFile = { references: [], linked: [], usings: [] };
    for (const each of [path, ...shared]) {
      const given = project.config(each) as ProjectFile | undefined;
      const fromRoot = (relative: string): string => posix.join(each, '..', relative);
      for (const reference of given?.references ?? []) {
        // A path may hold a property, and a package may be built from a project here: the name then finds it.
        const named = byName.get(nameOf(reference)) ?? [];
        all.references.push(...(named.includes(fromRoot(reference)) ? [fromRoot(reference)] : named));
      }
      all.linked.push(...(given?.linked.map(fromRoot) ?? []));
      all.usings.push(...(given?.usings ?? []));
      all.sdk ??= given?.sdk;
      all.hasImplicitUsings ??= given?.hasImplicitUsings;
    }
    // A file that is imported may enable them.
    if (all.hasImplicitUsings !== false) all.usings.push(...implicitUsings(all.sdk));
    return all;
  }
}
