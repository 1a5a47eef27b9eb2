// Which library may call a method, though no code of the project does.
import type { Slot } from '../model/expressions';
import type { FileOutput } from './file-output';
import type { SourceFile } from './source-file';
import { basesOf } from './types/members';
import { partsOf } from './types/structure';
import type { Type } from './types/type';
import type { Types } from './types/types';

type Output = FileOutput<unknown>;

/** Libraries whose calls of a class's members a plugin draws as edges. */
const DRAWN_BY_PLUGINS = /^(react|preact|global)$/;

function shownName({ isScript, language }: SourceFile, module: string): string {
  return isScript ? module : module.slice(module.indexOf(':') + 1) || language;
}

/** A library may call a method of a class that extends or implements one of its types, or that it decorates. */
export function callingLibrary({ file, linker }: Output, member: Slot, contracts: Type[]): string | undefined {
  // Nothing depends on a test, whoever runs it.
  if (file.isTest && !file.isScript) return undefined;
  const rules = linker.names.rulesOf(file);
  if (rules?.calledByRuntime?.test(member.name)) return file.language;
  const decorators = member.decorators?.map((id) => linker.types.typeOf(file, id)) ?? [];
  const parts = [...decorators, ...contracts].flatMap((type) => partsOf(linker.types, type));
  // An interface such as `OnModuleInit` is named after its one method.
  const mayAskFor = (name = ''): boolean =>
    !/^(On|After|Before)[A-Z]/.test(name) ||
    member.name.toLowerCase().endsWith(name.toLowerCase()) ||
    decorators.length > 0;
  return parts.flatMap((part) =>
    part.kind === 'library' &&
    !DRAWN_BY_PLUGINS.test(part.module) &&
    mayAskFor(part.name) &&
    (rules?.isCalledBy?.(part, member) ?? true)
      ? shownName(file, part.module)
      : [],
  )[0];
}

/** The types outside the project from which these descend. */
export function rootsOf(types: Types, contracts: Type[]): Type[] {
  return contracts.flatMap((type) =>
    type.kind === 'structure' ? types.tracker.step([], () => rootsOf(types, basesOf(types, type))) : type,
  );
}
