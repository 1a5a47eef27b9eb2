// The minimal APIs of ASP.NET: `MapGet` and its kin, groups, and builders that are handed to the project's own methods.
import type { Place, SourceFile } from '../../link/source-file';
import { basesOf, placesOf, propertiesOf } from '../../link/types/members';
import { declaredType } from '../../link/types/type';
import { argumentsOfCall } from '../../link/values/calls';
import { argumentFor } from '../../link/values/parameters';
import type { Lazy } from '../../link/values/value';
import { type CallExpr, type ExprId, type ExprOf, UNKNOWN_EXPR } from '../../model/expressions';
import { classOf, type Output, pathsOf, targetsOf } from '../framework';
import {
  builderOf,
  builderOfParameter,
  type Callee,
  calleesOf,
  groupMadeBy,
  overloadsOf,
  type RouteBuilder,
} from './route-builders';
import { pathOfTemplate } from './templates';

const VERBS = /^Map(Get|Post|Put|Patch|Delete)$/;
const MAPS = /^Map(Get|Post|Put|Patch|Delete|Methods|Group|)$/;

function mount(out: Output, { key, origin }: RouteBuilder, child: RouteBuilder, path = ''): void {
  out.claim({ kind: 'router-mount', router: key, origin, child: child.key, path, source: out.source, handlers: [] });
}

/** Each is a string, or a constant such as `HttpMethods.Get`. */
function methodsIn({ linker: { values } }: Output, list: Lazy | undefined): string[] {
  const methods = values
    .flatten(list)
    .flatMap((option) => (option.value.kind === 'library' ? option.value.name : values.strings([option])));
  return methods.length > 0 ? methods.map((method) => method.toUpperCase()) : ['ROUTE'];
}

function serve(out: Output, builder: RouteBuilder, path: string, verb: string, args: Lazy[]): void {
  const at = verb === 'Methods' ? 2 : 1;
  const handler = argumentFor(args, at, 'handler') ?? argumentFor(args, at, 'requestDelegate');
  const handlers = out.linker.values
    .of(handler)
    .flatMap(({ value, place }) =>
      value.kind === 'function' && !place && value.file === out.file && value.expr.sites
        ? out.handler(value.expr.sites)
        : [],
    );
  const methods = verb === 'Methods' ? methodsIn(out, argumentFor(args, 1, 'httpMethods')) : [verb || 'ROUTE'];
  const common = { router: builder.key, origin: builder.origin, path, source: out.source, handlers };
  for (const method of methods)
    out.claim({ kind: 'router-endpoint', ...common, method: method.toUpperCase(), targets: targetsOf(out, handler) });
}

/** Mappers have a `Map` too, and that of middleware takes a function of one parameter. */
function mapsAnyMethod({ file, linker }: Output, args: Lazy[]): boolean {
  const [handler] = args.length === 2 ? linker.values.of(args[1]) : [];
  if (handler?.value.kind !== 'function' || handler.value.file !== file) return false;
  const { parameters, expected } = handler.value.expr;
  const first = parameters.length === 1 ? file.expr(parameters[0]!) : undefined;
  const type = first?.kind === 'parameter' ? linker.types.typeOf(file, parameters[0]!) : undefined;
  const isBranch =
    first && (expected !== undefined || (type?.kind === 'library' && type.name === 'IApplicationBuilder'));
  return !isBranch && linker.values.strings(args[0]).length > 0;
}

/** Its callee, if that is `MapGet` or one of its kin. */
function mapping({ linker: { types } }: Output, file: SourceFile, call: CallExpr): ExprOf<'member'> | undefined {
  const callee = file.expr(types.chosen(file, call.callee));
  return callee.kind === 'member' && MAPS.test(callee.name) ? callee : undefined;
}

/** Where both the pattern and the handler are parameters, each caller declares an endpoint. */
function isLeftToCallers(file: SourceFile, call: CallExpr, { name }: ExprOf<'member'>): boolean {
  const pattern = file.expr(call.args[0] ?? UNKNOWN_EXPR);
  const handler = file.expr(call.args.at(-1) ?? UNKNOWN_EXPR);
  return pattern.kind === 'parameter' && handler.kind === 'parameter' && VERBS.test(name);
}

/** A method of the project that only hands its builder, a pattern and a handler on to `MapGet` or its kin. */
function mapThrough(out: Output, { file, expr, args }: Callee): void {
  const given = (id: ExprId): Lazy | undefined => {
    const parameter = file.expr(id);
    if (parameter.kind !== 'parameter' || file.expr(parameter.function) !== expr) return undefined;
    const all = args.map((each) => ({ file: out.file, id: each, frame: undefined }));
    const { index, name, fallback = UNKNOWN_EXPR } = parameter;
    return argumentFor(all, index, name) ?? { file, id: fallback, frame: undefined };
  };
  for (const forward of expr.forwards ?? []) {
    const call = file.expr(forward.expr);
    const callee = call.kind === 'call' && mapping(out, file, call);
    if (!callee || !isLeftToCallers(file, call, callee) || calleesOf(out, file, call).length > 0) continue;
    const [receiver, pattern, handler] = [callee.object, ...call.args].map(given);
    const templates = pathsOf(out, pattern);
    if (!templates || !receiver || !('id' in receiver) || !pattern || !handler)
      return out.unresolved('limit', 'routers');
    const builder = builderOf(out, out.file, receiver.id);
    for (const template of templates)
      serve(out, builder, pathOfTemplate(template), callee.name.slice('Map'.length), [pattern, handler]);
  }
}

function map(out: Output, call: CallExpr, { object, name }: ExprOf<'member'>): void {
  const { file, linker } = out;
  const verb = name.slice('Map'.length);
  const args = argumentsOfCall(linker.values, file, call, undefined);
  if (verb === '' && !mapsAnyMethod(out, args)) return;
  const templates = pathsOf(out, argumentFor(args, 0, verb === 'Group' ? 'prefix' : 'pattern'));
  if (!templates) return out.unresolved('limit', 'routers');
  const builder = builderOf(out, file, object);
  for (const path of templates.map((template) => pathOfTemplate(template))) {
    if (verb === 'Group') mount(out, builder, groupMadeBy(out, file, call), path);
    else serve(out, builder, path, verb, args);
  }
}

export function registerCall(out: Output, call: CallExpr): void {
  const { file } = out;
  const ours = calleesOf(out, file, call);
  for (const target of ours) {
    const { file: home, expr, args } = target;
    expr.parameters.slice(0, args.length).forEach((id, index) => {
      const child = builderOfParameter(out, home, id);
      if (child) mount(out, builderOf(out, file, args[index]!), child);
    });
    if (expr.parameters.length > 2 && builderOfParameter(out, home, expr.parameters[0]!)) mapThrough(out, target);
  }
  const callee = ours.length === 0 && mapping(out, file, call);
  if (callee && !isLeftToCallers(file, call, callee)) map(out, call, callee);
}

/** A builder that is handed to an interface's method, or to an abstract one, reaches those that implement it. */
export function registerImplementations(out: Output, place: Place): void {
  const { file } = place;
  const { types } = out.linker;
  const expr = classOf(place);
  for (const slot of expr?.bases ? expr.members : []) {
    overloadsOf({ file, slot })[0]?.parameters.forEach((id, index) => {
      const child = builderOfParameter(out, file, id);
      const bases = child ? basesOf(types, declaredType('structure', file, expr!)) : [];
      for (const base of bases.flatMap((type) => placesOf(propertiesOf(types, type, slot.name)))) {
        const inherited = overloadsOf(base)[0]?.parameters[index];
        const parent = inherited === undefined ? undefined : builderOfParameter(out, base.file, inherited);
        if (parent) mount(out, parent, child!);
      }
    });
  }
}
