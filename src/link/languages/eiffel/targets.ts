// The targets of the project's ECFs: which libraries they use, and which files they hold.
import { posix } from 'node:path';
import { type Cluster, ecfMark, type EcfScope, type Location, type Target } from '../../../languages/eiffel/terms';
import { NONE, unique } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { Names } from '../../names';
import { foldersUpFrom, nearestTo } from '../../project';
import { askOnce, type Asked } from './asking';

export interface PlacedTarget extends Target {
  ecf: string;
  isLibrary: boolean;
}

export interface Ecf extends EcfScope {
  targets: PlacedTarget[];
}

export interface Holder {
  target: PlacedTarget;
  cluster: Cluster;
}

const ECFS: Asked<Names, string, Ecf> = {
  fallback: { targets: [] },
  compute({ project }, ecf) {
    const scope = project.scopeOf<EcfScope>(project.file(ecf)) ?? { targets: [] };
    const place = (target: Target): PlacedTarget => ({
      ...target,
      ecf,
      isLibrary: target.name === scope.libraryTarget,
    });
    return { ...scope, targets: scope.targets.map(place) };
  },
};

export function ecfAt(names: Names, path: string): Ecf {
  return askOnce(ECFS, names, path);
}

function systemOf(names: Names, ecf: string): string | undefined {
  const { system, redirection } = ecfAt(names, ecf);
  const [next] = redirection && isInProject(redirection) ? ecfsAt(names, ecf, redirection) : [];
  return (next === undefined ? system : ecfAt(names, next).system)?.toLowerCase();
}

/** One of `ecfs` whose path is the end of `tail` is meant only if its name says so: the project is that library. */
function ecfsEndingIn(names: Names, asker: string, tail: string, ecfs: readonly string[], name?: string): string[] {
  const fits = (ecf: string): boolean => {
    const path = ecf.toLowerCase();
    if (`/${path}`.endsWith(`/${tail}`)) return true;
    const system = systemOf(names, ecf);
    const isCalledSo = tail.endsWith(`${system}/${path}`) || (system === name && tail.endsWith(`/${name}.ecf`));
    return isCalledSo && tail.endsWith(`/${path}`);
  };
  const others = ecfs.filter((ecf) => ecf !== asker && fits(ecf));
  return nearestTo(asker, others, (ecf) => ecf).slice(0, 1);
}

export function isInProject({ path, isLoose }: Location): boolean {
  return !isLoose && !path.startsWith('../');
}

/** The ECFs at a location: several, where its file's name holds a variable. */
export function ecfsAt(names: Names, asker: string, at: Location, name?: string): string[] {
  const { path, isLoose } = at;
  const { project } = names;
  const wanted = path.toLowerCase();
  const [before, ...rest] = wanted.split('*');
  if (rest.length > 0 && !isLoose) {
    const fits = (ecf: string): boolean => ecf.startsWith(before!) && ecf.endsWith(rest.at(-1)!);
    return project.markedPaths(mark.manifest('eiffel', posix.dirname(path))).filter((ecf) => fits(ecf.toLowerCase()));
  }
  const namesakes = project.markedPaths(ecfMark.named(posix.basename(path)));
  // A path may leave the project and come back into it.
  return isInProject(at)
    ? namesakes.filter((ecf) => ecf.toLowerCase() === wanted)
    : ecfsEndingIn(names, asker, wanted, namesakes, isLoose ? name?.toLowerCase() : undefined);
}

/** The target of that name at a location, or else the library target. Redirections are followed. */
export function targetsAt(names: Names, asker: string, at: Location, library?: string, name?: string): PlacedTarget[] {
  const paths = new Set(ecfsAt(names, asker, at, library));
  const found: PlacedTarget[] = [];
  for (const path of paths) {
    const { redirection, targets } = ecfAt(names, path);
    if (redirection) for (const next of ecfsAt(names, path, redirection)) paths.add(next);
    found.push(...targets.filter((target) => (name === undefined ? target.isLibrary : target.name === name)));
  }
  return found;
}

export function baseOf(names: Names, { ecf, base }: PlacedTarget): PlacedTarget | undefined {
  if (base?.location) return targetsAt(names, ecf, base.location, undefined, base.name)[0];
  return base && ecfAt(names, ecf).targets.find(({ name }) => name === base.name);
}

/** A target, and then those that it extends. */
export function withBases(names: Names, target: PlacedTarget): PlacedTarget[] {
  const line = new Set([target]);
  for (const heir of line) line.add(baseOf(names, heir) ?? heir);
  return [...line];
}

/** What follows an unknown variable is looked for around the ECF, and the project may be the folder of the system's name. */
function folderOf(names: Names, ecf: string, { path, isLoose }: Cluster): string | undefined {
  if (!isLoose) return path;
  const around = foldersUpFrom(posix.dirname(ecf)).map((folder) => posix.join(folder, path));
  const pieces = path.split('/');
  const at = pieces.lastIndexOf(ecfAt(names, ecf).system ?? '');
  if (at >= 0) around.push(posix.join(ecf, '..', ...pieces.slice(at + 1)));
  return around.find((folder) => folder === '.' || names.project.hasFolder(folder));
}

function holds(cluster: Cluster, folder: string | undefined, path: string): boolean {
  if (folder === undefined) return false;
  const start = folder === '.' ? '' : `${folder.toLowerCase()}/`;
  if (!path.toLowerCase().startsWith(start)) return false;
  const inside = path.slice(start.length);
  if (inside.includes('/') && !cluster.isRecursive) return false;
  const entries = foldersUpFrom(inside).slice(0, -1);
  return !cluster.excludes.some((pattern) => entries.some((entry) => new RegExp(pattern).test(`/${entry}`)));
}

const HOLDERS: Asked<Names, string, readonly Holder[]> = {
  fallback: NONE,
  compute(names, path) {
    const folders = foldersUpFrom(posix.dirname(path));
    const ecfs = unique([...folders, undefined].flatMap((folder) => names.project.markedPaths(ecfMark.covers(folder))));
    const holders = ecfs.flatMap((ecf) =>
      ecfAt(names, ecf).targets.flatMap((target) =>
        target.clusters
          .filter((cluster) => holds(cluster, folderOf(names, ecf, cluster), path))
          .map((cluster) => ({ target, cluster })),
      ),
    );
    return unique([...nearestTo(path, holders, ({ target }) => target.ecf), ...holders]);
  },
};

/** The clusters that a class's file lies in, those of the nearest ECFs first. */
export function holdersOf(names: Names, path: string): readonly Holder[] {
  return askOnce(HOLDERS, names, path);
}
