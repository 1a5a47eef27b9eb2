// What a path names: through modules, `use`, globs and crates.
import { posix } from 'node:path';
import { EXPORTED_MACROS, isCapitalised, keyIn, MACRO, PRIVATE, splitKey } from '../../../languages/rust/scope';
import { mark } from '../../../model/offers';
import type { Meaning, ModuleMeaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { libraryOf, missing } from '../rules';
import { crateByFolder, cratesOf } from './crates';
import {
  ancestryOf,
  declaredBy,
  fileAt,
  includedBy,
  includerOf,
  isSame,
  moduleAt,
  parentOf,
  rootOf,
  scopeOf,
} from './module-tree';
import { question } from './questions';

/** Ends a name that a path goes on after. A module hides no function of its name. */
export const OUTER = '::';
/** Begins a name that is asked for by a glob from outside, which takes only what is public. */
const FROM_OUTSIDE = '+';
const RUNTIME = /^(std|core|alloc)$/;

function ownItem(
  names: Names,
  { file, space = '' }: ModuleMeaning,
  name: string,
  isOutside: boolean,
): Meaning | undefined {
  const isOuter = name.endsWith(OUTER);
  const key = keyIn(space, isOuter ? name.slice(0, -OUTER.length) : name);
  names.tracker.read(file.keys.name(key));
  const slot = file.slots.get(key);
  if (slot && (!isOuter || slot.declares) && !(isOutside && slot.traits?.includes(PRIVATE)))
    return { kind: 'place', file, slot };
  const items = isOuter || isCapitalised(name) ? scopeOf(names, file).modulesByKey.get(key) : undefined;
  const visible = items?.filter(({ isPublic }) => isPublic ?? !isOutside) ?? [];
  for (const item of visible) {
    const module = declaredBy(names, file, item);
    if (module) return module;
  }
  return visible.length > 0 ? missing(file, key) : undefined;
}

function usedItem(names: Names, module: ModuleMeaning, name: string, isOutside: boolean): Meaning | undefined {
  const bare = name.replace(/(::|!)$/, '');
  let library: Meaning | undefined;
  for (const { path, isPublic } of scopeOf(names, module.file).usesByKey.get(keyIn(module.space ?? '', bare)) ?? []) {
    // In `use anyhow::anyhow`, the head is not what the `use` brings.
    const isOwnHead = name.endsWith(OUTER) ? path.startsWith(name) : path === bare && !name.endsWith(MACRO);
    if ((isOutside && !isPublic) || isOwnHead) continue;
    const found =
      path === bare
        ? name.endsWith(MACRO)
          ? macroInText(names, module, name)
          : crateNamed(names, module.file, bare)
        : follow(names, module, path + name.slice(bare.length), true);
    if (found?.kind === 'library') library ??= found;
    else if (found) return found;
  }
  return library;
}

export const globTarget = question<Meaning | undefined>(undefined, (names, file, key) => {
  const [space, path] = splitKey(key);
  return follow(names, moduleAt(file, space), path + OUTER, true);
});

function globbedItem(
  names: Names,
  { file, space = '' }: ModuleMeaning,
  name: string,
  isOutside: boolean,
): Meaning | undefined {
  let library: Meaning | undefined;
  for (const { path, isPublic } of scopeOf(names, file).usesByKey.get(keyIn(space, '*')) ?? []) {
    // A glob does not bring the head of its own path.
    const isOwnHead = name.endsWith(OUTER) && `${path}${OUTER}`.startsWith(name);
    const target = (isOutside && !isPublic) || isOwnHead ? undefined : globTarget(names, file, keyIn(space, path));
    if (target?.kind === 'place') {
      const variant = names.memberOf(target, name);
      if (variant) return variant;
    } else if (target?.kind === 'module') {
      const isAround = !isOutside && ancestryOf(names, moduleAt(file, space)).some((outer) => isSame(outer, target));
      const found = itemIn(names, target, isAround ? name : FROM_OUTSIDE + name);
      if (found?.kind === 'library') library ??= found;
      else if (found) return found;
    }
  }
  return library;
}

function includedItem(names: Names, module: ModuleMeaning, name: string, isOutside: boolean): Meaning | undefined {
  for (const part of includedBy(names, module)) {
    const found = ownItem(names, part, name, isOutside) ?? usedItem(names, part, name, isOutside);
    if (found) return found;
  }
  const includer = includerOf(names, module);
  return includer && itemIn(names, includer, name);
}

const items = question<Meaning | undefined>(undefined, (names, file, key) => {
  const [space, asked] = splitKey(key);
  const isOutside = asked.startsWith(FROM_OUTSIDE);
  const [module, name] = [moduleAt(file, space), isOutside ? asked.slice(1) : asked];
  return (
    ownItem(names, module, name, isOutside) ??
    usedItem(names, module, name, isOutside) ??
    includedItem(names, module, name, isOutside) ??
    (name.endsWith(MACRO) && !parentOf(names, module) ? exportedMacro(names, module, name) : undefined) ??
    globbedItem(names, module, name, isOutside)
  );
});

export function itemIn(names: Names, { file, space = '' }: ModuleMeaning, name: string): Meaning | undefined {
  return items(names, file, keyIn(space, name));
}

function exportedMacro(names: Names, root: ModuleMeaning, name: string): Meaning | undefined {
  const marked = names.marked(mark.inSpace('rust', EXPORTED_MACROS, name));
  const own = marked.find(({ file }) => isSame(rootOf(names, file), root));
  return own && names.meaningOf(own.file, own.id);
}

/** One that a module defines, or that `#[macro_use]` brings up from its modules and crates. */
const macrosOf = question<Meaning | undefined>(undefined, (names, file, key) => {
  const [space, name] = splitKey(key);
  let found = ownItem(names, moduleAt(file, space), name, false);
  const { modules, macroCrates } = scopeOf(names, file);
  for (const item of modules) {
    const inner = !found && item.sharesMacros && splitKey(item.key)[0] === space && declaredBy(names, file, item);
    if (inner) found = macrosOf(names, inner.file, keyIn(inner.space ?? '', name));
  }
  for (const crate of space ? [] : macroCrates) {
    const root = crateNamed(names, file, crate);
    if (root?.kind === 'module') found ??= itemIn(names, root, name);
  }
  return found;
});

/** A macro is in scope in the text that follows it, and so in the modules that are declared there. */
function macroInText(names: Names, module: ModuleMeaning, name: string): Meaning | undefined {
  for (const { file, space = '' } of ancestryOf(names, module)) {
    const found = macrosOf(names, file, keyIn(space, name));
    if (found) return found;
  }
  return undefined;
}

function crateNamed(names: Names, file: SourceFile, name: string): Meaning | undefined {
  const crates = cratesOf(names, file);
  const path = crates.has(name) ? crates.get(name) : crateByFolder(names, file, name);
  if (path === undefined && !crates.has(name)) return undefined;
  const root = path === undefined ? undefined : fileAt(names, path);
  return root ? moduleAt(root) : libraryOf(file, RUNTIME.test(name) ? '' : name);
}

function headOf(names: Names, module: ModuleMeaning, head: string, isOfUse: boolean): Meaning | undefined {
  const { file } = module;
  if (!head.endsWith(OUTER))
    return itemIn(names, module, head) ?? (head.endsWith(MACRO) ? macroInText(names, module, head) : undefined);
  const name = head.slice(0, -OUTER.length);
  if (name === 'crate') return rootOf(names, file);
  if (name === 'self') return module;
  if (name === 'super') return parentOf(names, includerOf(names, module) ?? module) ?? missing(file, name);
  const crate = crateNamed(names, file, name);
  // A glob may not hide a crate from a `use`, and not asking keeps globs from depending on each other.
  const local =
    isOfUse && crate
      ? (ownItem(names, module, head, false) ?? usedItem(names, module, head, false))
      : itemIn(names, module, head);
  // The root has the names of `extern crate`, and in the 2015 edition a `use` begins there.
  const root = rootOf(names, file);
  return (
    local ??
    crate ??
    (isOfUse ? ownItem(names, root, head, false) : undefined) ??
    usedItem(names, root, head, false) ??
    libraryOf(file, name)
  );
}

/** A macro may declare a module, whose file then lies where its name says. */
function undeclaredModule(names: Names, { file, space }: ModuleMeaning, name: string): Meaning | undefined {
  if (space !== undefined || !name.endsWith(OUTER) || !scopeOf(names, file).callsMacros) return undefined;
  const stem = posix.join(file.path.replace(/(^|\/)(mod|lib|main)\.rs$|\.rs$/, ''), name.slice(0, -OUTER.length));
  const child = fileAt(names, `${stem}.rs`) ?? fileAt(names, `${stem}/mod.rs`);
  return child && moduleAt(child);
}

/** Each meaning along a path, as far as it is found. A path that ends in `::` names a module or a type. */
export function stepsOf(names: Names, module: ModuleMeaning, path: string, isOfUse: boolean): (Meaning | undefined)[] {
  const isAbsolute = path.startsWith(OUTER);
  const [head = '', ...rest] = path.slice(isAbsolute ? OUTER.length : 0).split(/(?<=::)/);
  const crate = isAbsolute ? crateNamed(names, module.file, head.replace(OUTER, '')) : undefined;
  const steps = [
    crate ??
      (isAbsolute
        ? (ownItem(names, rootOf(names, module.file), head, false) ?? libraryOf(module.file, head.replace(OUTER, '')))
        : headOf(names, module, head, isOfUse)),
  ];
  for (const name of rest) {
    const owner = steps.at(-1);
    if (!owner) break;
    if (owner.kind !== 'module') steps.push(names.memberOf(owner, name.replace(OUTER, '')));
    else
      steps.push(
        name === `super${OUTER}`
          ? parentOf(names, owner)
          : (itemIn(names, owner, name) ?? undeclaredModule(names, owner, name)),
      );
  }
  return steps;
}

export function follow(names: Names, module: ModuleMeaning, path: string, isOfUse: boolean): Meaning | undefined {
  return stepsOf(names, module, path, isOfUse).at(-1);
}
