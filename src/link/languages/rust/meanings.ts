// What a name in the code and an import stand for, also where no declaration is found.
import { isCapitalised, keyIn, splitKey } from '../../../languages/rust/scope';
import type { Meaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { libraryOf, missing } from '../rules';
import { moduleAt, scopeOf } from './module-tree';
import { globTarget, OUTER, stepsOf } from './paths';

const PRELUDE = new Set(
  `Option Some None Result Ok Err String Vec Box Clone Copy Default Drop Send Sync Sized Unpin Fn FnMut FnOnce AsyncFn
  AsyncFnMut AsyncFnOnce From Into TryFrom TryInto AsRef AsMut ToOwned ToString PartialEq Eq PartialOrd Ord Iterator
  IntoIterator FromIterator Extend DoubleEndedIterator ExactSizeIterator Future IntoFuture`.split(/\s+/),
);

/** What a module of the project lacks comes from a library that it passes on, or else from code that we do not see. */
function lackedBy(names: Names, file: SourceFile, owner: Meaning, name: string): Meaning {
  if (owner.kind !== 'module') return missing(file, '', name);
  const library = scopeOf(names, owner.file)
    .usesByKey.get(keyIn(owner.space ?? '', '*'))
    ?.map((glob) => globTarget(names, owner.file, keyIn(glob.module, glob.path)))
    .find((target) => target?.kind === 'library');
  // The file tells it from its namesakes, so that an `impl` can be found for it.
  return library ? names.memberOf(library, name)! : missing(file, owner.file.path, name);
}

export function meaningOfPath(names: Names, file: SourceFile, key: string): Meaning {
  const [space, path] = splitKey(key);
  const module = moduleAt(file, space);
  const steps = stepsOf(names, module, path, false);
  const [found, owner, name] = [steps.at(-1), steps.at(-2), path.slice(path.lastIndexOf(':') + 1)];
  if (found || owner) return found ?? lackedBy(names, file, owner!, name);
  const { usesByKey, callsMacros } = scopeOf(names, file);
  const used = usesByKey.get(key)?.find((use) => use.path.includes(OUTER));
  if (used) return meaningOfPath(names, file, keyIn(space, used.path));
  const mayBeGenerated = callsMacros && isCapitalised(name) && !PRELUDE.has(name);
  return mayBeGenerated ? lackedBy(names, file, module, name) : libraryOf(file, '', name);
}

/** The file of the last module that a `use` or a `mod` names. */
export function importedBy(names: Names, file: SourceFile, key: string): Meaning {
  const [space, path] = splitKey(key);
  const steps = stepsOf(names, moduleAt(file, space), path + OUTER, true);
  const end = steps.findLast((step) => step !== undefined)!;
  if (end.kind === 'library' && end.isMissing) return end;
  const module = steps.findLast((step) => step?.kind === 'module');
  const isCutShort = end.kind === 'module' && steps.length < path.replace(/^::/, '').split(OUTER).length;
  const lost = isCutShort ? lackedBy(names, file, end, path) : undefined;
  if (lost?.kind === 'library' && lost.isMissing) return lost;
  return module ? moduleAt(module.file) : end;
}
