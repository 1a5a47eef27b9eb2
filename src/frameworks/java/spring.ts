// The endpoints of Spring MVC and WebFlux: the annotated methods of controllers, inherited ones too.
import type { Linker } from '../../link/linker';
import type { Place, SourceFile } from '../../link/source-file';
import { isLibraryTable } from '../../link/types/library';
import { basesOf } from '../../link/types/members';
import { declaredType } from '../../link/types/type';
import type { ClassExpr, FunctionExpr } from '../../model/expressions';
import { classOf, type Framework, type Output } from '../framework';
import { joinPaths } from '../paths';
import { type Annotation, elementOf, springAnnotations } from './annotations';
import { applicationsOf, filledIn } from './application';

const CONTROLLER = /^(Rest|RepositoryRest|BasePathAware)?Controller$/;
const MAPPING = /^(?:(Get|Post|Put|Patch|Delete)(?:Mapping|Exchange)|RequestMapping|HttpExchange)$/;

interface Level {
  file: SourceFile;
  expr: ClassExpr;
}

interface Handler {
  mapping: Annotation;
  /** The method that runs, which may override the one that has the mapping. */
  target: Place;
}

/** A class and the project's types that it inherits from, the nearest first. */
function levelsOf({ types }: Linker, own: Level): Level[] {
  const levels = [own];
  for (const { file, expr } of levels) {
    for (const base of basesOf(types, declaredType('structure', file, expr))) {
      if (base.kind !== 'structure' || base.expr.kind !== 'class' || isLibraryTable(base.file)) continue;
      if (!levels.some((level) => level.expr === base.expr)) levels.push({ file: base.file, expr: base.expr });
    }
  }
  return levels;
}

function annotationsOf(linker: Linker, levels: readonly Level[]): Annotation[] {
  return levels.flatMap(({ file, expr }) => springAnnotations(linker, file, expr.decorators));
}

/** Undefined unless it is a controller. Spring makes a bean only of a class that is annotated itself. */
function controllerLevels(linker: Linker, place: Place): Level[] | undefined {
  const expr = classOf(place);
  if (!expr?.decorators || place.slot.traits?.includes('abstract')) return undefined;
  if (springAnnotations(linker, place.file, expr.decorators).length === 0) return undefined;
  const levels = levelsOf(linker, { file: place.file, expr });
  return annotationsOf(linker, levels).some(({ name }) => CONTROLLER.test(name)) ? levels : undefined;
}

function handlersOf(linker: Linker, levels: readonly Level[]): Handler[] {
  const members = levels.flatMap(({ file, expr }) =>
    linker.names.classMembers(file, expr).map((slot) => ({ file, slot })),
  );
  const bodies = new Map<string, Place>();
  const keyOf = ({ file, slot }: Place, id: number): string =>
    `${slot.name} ${(file.expr(id) as FunctionExpr).parameters?.length}`;
  for (const member of members.toReversed()) {
    const { file, slot } = member;
    for (const id of slot.overloads ?? (slot.value === undefined ? [] : [slot.value]))
      if (slot.own && (file.expr(id) as FunctionExpr).returns) bodies.set(keyOf(member, id), member);
  }
  const mappedBy = new Map<string, Place>();
  return members.flatMap((member) =>
    springAnnotations(linker, member.file, member.slot.decorators).flatMap((mapping) => {
      if (!MAPPING.test(mapping.name)) return [];
      const key = keyOf(member, mapping.uses[0]!.call.args[0]!);
      // The mapping of an override replaces the one that it would inherit.
      if (!mappedBy.has(key)) mappedBy.set(key, member);
      return mappedBy.get(key) === member ? { mapping, target: bodies.get(key) ?? member } : [];
    }),
  );
}

/** A mapping without a path adds no segment. */
function pathsOf(linker: Linker, mapping: Annotation | undefined): string[] | undefined {
  const paths = mapping ? elementOf(linker, mapping, ['value', 'path', 'url']) : [];
  return paths?.length === 0 ? [''] : paths;
}

function methodsOf(linker: Linker, mapping: Annotation | undefined): string[] {
  const own = mapping && MAPPING.exec(mapping.name)![1];
  return own ? [own.toUpperCase()] : ((mapping && elementOf(linker, mapping, ['method'], true)) ?? []);
}

/** `{id:\d+}` is `:id`, and `*` takes one segment. */
function spelled(path: string): string {
  return path.replace(/\{([\w-]+)(?::(?:[^{}]|\{[^{}]*\})*)?\}/g, ':$1').replace(/(?<=^|\/)\*(?=\/|$)/g, ':param');
}

function claimEndpoints(out: Output, levels: readonly Level[]): void {
  const { linker } = out;
  const shared = annotationsOf(linker, levels).find(({ name }) => MAPPING.test(name));
  const bases = pathsOf(linker, shared);
  const applications = applicationsOf(out);
  for (const { mapping, target } of handlersOf(linker, levels)) {
    linker.tracker.renewAllowance();
    const { file, call } = mapping.uses[0]!;
    const source = file === out.file ? { file: file.path, line: call.line } : out.source;
    const targets = [{ id: linker.nodeOf(target).id, source }];
    const listed = [...new Set([...methodsOf(linker, mapping), ...methodsOf(linker, shared)])];
    const own = pathsOf(linker, mapping);
    const written = own && bases?.flatMap((base) => own.map((path) => `${base}/${path}`));
    for (const { app, settings, prefix } of applications) {
      const paths = written?.map((path) => filledIn(path, settings));
      if (!paths || paths.includes(undefined)) {
        const message = `the path of the handler ${target.slot.name} is not a constant, so its endpoint is left out`;
        out.part.problems.push({ ...source, message });
        continue;
      }
      const common = {
        kind: 'endpoint',
        framework: 'spring',
        app,
        source,
        mayHavePrefix: prefix === undefined || undefined,
      } as const;
      for (const method of listed.length > 0 ? listed : ['ROUTE'])
        for (const path of paths)
          out.claim({ ...common, targets, method, path: joinPaths(prefix ?? '', spelled(path!)) });
    }
  }
}

/** A static class inside another may be one too. */
function claimControllers(out: Output, place: Place): void {
  const levels = controllerLevels(out.linker, place);
  if (levels) claimEndpoints(out, levels);
  for (const slot of classOf(place)?.members ?? [])
    if (slot.declares) claimControllers(out, { file: place.file, slot });
}

export const spring: Framework = {
  languages: ['java'],

  classify: (place, linker) => controllerLevels(linker, place) && { type: 'controller', framework: 'spring' },

  declaration(place, out) {
    if (!out.file.isTest) claimControllers(out, place);
  },
};
