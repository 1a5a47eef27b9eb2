// The controllers of ASP.NET and the endpoints of their actions.
import { has, isStatic } from '../../link/languages/csharp/traits';
import type { Linker } from '../../link/linker';
import type { Place } from '../../link/source-file';
import type { Addition } from '../../link/types/additions';
import { basesOf } from '../../link/types/members';
import { declaredType, type Type } from '../../link/types/type';
import { argumentFor } from '../../link/values/parameters';
import { classOf, type Output, packageApp, pathsOf } from '../framework';
import { joinPaths } from '../paths';
import { type Attribute, attributesOf } from './attributes';
import { conventionalTemplates } from './conventions';
import { pathOfTemplate, type RouteValues } from './templates';

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const LONGEST_CHAIN = 16;

interface Controller {
  name: string;
  /** The class and its bases, each as its parts. */
  levels: Addition[][];
  /** Of each level. */
  attributes: Attribute[][];
}

/** A template, if it has one, and the methods that it takes. None stands for all. */
interface Selector {
  template?: string;
  methods: string[];
}

function hierarchyOf({ types }: Linker, start: Addition): { levels: Addition[][]; libraryBases: string[] } {
  const levels: Addition[][] = [];
  let type: Type | undefined = declaredType('structure', start.file, start.expr);
  let bases: Type[] = [];
  while (type?.kind === 'structure' && type.expr.kind === 'class' && levels.length < LONGEST_CHAIN) {
    const parts = types.additions.to(type);
    levels.push(parts.length > 0 ? [...parts] : [{ file: type.file, expr: type.expr }]);
    bases = basesOf(types, type);
    type = bases.find(
      (base) =>
        base.kind === 'structure' &&
        base.expr.kind === 'class' &&
        base.file.facts.declarations[base.expr.node]!.kind === 'class',
    );
  }
  return { levels, libraryBases: bases.flatMap((base) => (base.kind === 'library' && base.name) || []) };
}

/** Of a partial class, only the main part is one. */
export function controllerAt(linker: Linker, place: Place): Controller | undefined {
  const { file, slot } = place;
  const expr = classOf(place);
  const { name, kind } = file.facts.declarations[slot.node]!;
  if (!expr || kind !== 'class' || has(slot, 'abstract') || expr.typeParameters) return undefined;
  const isMain = expr.addsTo === undefined || linker.types.additions.targetsOf({ file, expr })[0]?.expr === expr;
  if (!isMain || !has(slot, 'public')) return undefined;
  const { levels, libraryBases } = hierarchyOf(linker, { file, expr });
  const attributes = levels.map((parts) =>
    parts.flatMap((part) => attributesOf(linker, part.file, part.expr.decorators)[0]!),
  );
  const bears = (pattern: RegExp): boolean => attributes.flat().some((attribute) => pattern.test(attribute.name));
  const hasVerb = (): boolean =>
    expr.members.some(({ decorators }) =>
      attributesOf(linker, file, decorators).some((list) => list.some((attribute) => VERB.test(attribute.name))),
    );
  // A library's base class may itself extend `ControllerBase`.
  const isController =
    bears(/^(Api)?Controller$/) ||
    libraryBases.some((base) => /(^|\.)Controller(Base)?$/.test(base)) ||
    ((name.endsWith('Controller') || libraryBases.length > 0) && (bears(/^Route$/) || hasVerb()));
  return isController && !bears(/^NonController$/) ? { name, levels, attributes } : undefined;
}

/** Undefined where a template is not known. One that only names methods restricts the `[Route]`s beside it. */
function selectorsOf(out: Output, attributes: readonly Attribute[]): Selector[] | undefined {
  const { values } = out.linker;
  const given: Selector[] = [];
  for (const { name, args } of attributes) {
    const verb = VERB.exec(name)?.[1];
    const isList = name === 'AcceptVerbs';
    if (!verb && !isList && name !== 'Route') continue;
    const templates = pathsOf(out, isList ? argumentFor(args, undefined, 'Route') : argumentFor(args, 0, 'template'));
    if (!templates) return undefined;
    const methods = isList ? args.flatMap((argument) => values.strings(argument)) : verb ? [verb] : [];
    given.push({ template: templates[0], methods: methods.map((method) => method.toUpperCase()) });
  }
  const routed = given.filter(({ template }) => template !== undefined);
  const methods = given.flatMap((selector) => (selector.template === undefined ? selector.methods : []));
  if (routed.some((selector) => selector.methods.length === 0))
    return routed.map((selector) => (selector.methods.length === 0 ? { ...selector, methods } : selector));
  return routed.length === 0 || methods.length > 0 ? [...routed, { methods }] : routed;
}

/** The public methods, inherited ones too. An override without a route takes that of the method that it overrides. */
function actionsOf(linker: Linker, { levels }: Controller): { method: Place; overloads: Attribute[][] }[] {
  const actions = new Map<string, { method: Place; overloads: Attribute[][]; isOpen: boolean }>();
  const hasRoute = (overloads: Attribute[][]): boolean =>
    overloads.flat().some(({ name }) => VERB.test(name) || /^(Route|AcceptVerbs|NonAction)$/.test(name));
  levels.flat().forEach(({ file, expr }, level) => {
    for (const slot of linker.names.classMembers(file, expr)) {
      const isMethod = slot.own && file.facts.declarations[slot.node]!.kind === 'method';
      if (!isMethod || isStatic(slot) || !has(slot, 'public') || slot.name === 'Dispose') continue;
      const overloads = attributesOf(linker, file, slot.decorators);
      const isOpen = has(slot, 'override');
      const heir = actions.get(slot.name);
      if (!heir?.isOpen)
        actions.set(heir ? `${slot.name} ${level}` : slot.name, { method: { file, slot }, overloads, isOpen });
      else Object.assign(heir, { isOpen }, hasRoute(heir.overloads) ? {} : { overloads });
    }
  });
  // What overrides a library's method, such as `OnActionExecuting`, is no action by itself.
  return [...actions.values()].filter(({ isOpen, overloads }) => !isOpen || hasRoute(overloads));
}

function templatesOf(out: Output, prefixes: readonly string[], own: string | undefined, values: RouteValues): string[] {
  if (own !== undefined && (prefixes.length === 0 || /^~?\//.test(own))) return [own];
  return prefixes.length > 0 ? prefixes.map((prefix) => `${prefix}/${own ?? ''}`) : conventionalTemplates(out, values);
}

export function claimActions(out: Output, controller: Controller): void {
  const { linker } = out;
  const textOf = (attributes: readonly Attribute[], name: string): string | undefined =>
    linker.values.strings(attributes.find((attribute) => attribute.name === name)?.args[0])[0];
  const routes = controller.attributes.find((list) => list.some(({ name }) => name === 'Route')) ?? [];
  const prefixes = selectorsOf(out, routes)?.flatMap(({ template }) => template ?? []);
  const app = packageApp(out);
  for (const { method: action, overloads } of actionsOf(linker, controller)) {
    const source = out.sourceIn(action.file, action.file.facts.declarations[action.slot.node]!.line);
    const targets = [{ id: linker.nodeOf(action).id, source }];
    const hasHelper = action.slot.traits!.some((trait) => trait === 'private' || trait === 'protected');
    for (const attributes of overloads) {
      if (attributes.some(({ name }) => name === 'NonAction') || (hasHelper && attributes.length === 0)) continue;
      const selectors = selectorsOf(out, attributes);
      if (!prefixes || !selectors) out.unresolved('limit', 'routers');
      const values = {
        area: textOf([...attributes, ...controller.attributes.flat()], 'Area'),
        controller: controller.name.replace(/Controller$/, ''),
        action: textOf(attributes, 'ActionName') ?? action.slot.name.replace(/Async$/, ''),
      };
      for (const selector of (prefixes && selectors) ?? []) {
        for (const template of templatesOf(out, prefixes!, selector.template, values)) {
          const path = joinPaths(pathOfTemplate(template, values));
          for (const method of selector.methods.length > 0 ? selector.methods : ['ROUTE'])
            out.claim({ kind: 'endpoint', app, framework: 'aspnet', method, path, source, targets });
        }
      }
    }
  }
}
