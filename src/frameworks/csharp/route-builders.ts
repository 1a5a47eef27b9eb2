// Which route builder an expression is: an app, a group, or a parameter that callers fill.
import { ROOT } from '../../languages/csharp/scope';
import type { Place, SourceFile } from '../../link/source-file';
import { placesOf } from '../../link/types/members';
import {
  type CallExpr,
  type ExprId,
  type FunctionExpr,
  type ParameterExpr,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import { classOf, type Output } from '../framework';
import type { RouterEndpoint } from '../routers/claims';
import { parameterKey } from '../routers/identity';

const BUILDER = /(^|\.)(IEndpointRouteBuilder|RouteGroupBuilder|WebApplication)$/;

export interface RouteBuilder {
  key: string;
  /** Absent where it counts only once something is mounted above it. */
  origin: RouterEndpoint['origin'];
  /** Set where it is a parameter. */
  parameter?: ParameterExpr;
}

/** A function of the project, with the arguments that a call gives it. An extension's receiver comes first. */
export interface Callee {
  file: SourceFile;
  expr: FunctionExpr;
  args: readonly ExprId[];
}

function builderIn({ linker }: Output, file: SourceFile, key: string, mayHavePrefix: boolean): RouteBuilder {
  const folder = linker.project.packageOf(file.path);
  return { key, origin: { framework: 'aspnet', app: { id: folder, folder }, mayHavePrefix } };
}

export function groupMadeBy(out: Output, file: SourceFile, call: CallExpr): RouteBuilder {
  return { key: `${file.path}@${file.idOf(call)}`, origin: undefined };
}

/** Undefined unless the parameter is declared as a builder. */
export function builderOfParameter(out: Output, file: SourceFile, id: ExprId): RouteBuilder | undefined {
  const parameter = file.expr(id) as ParameterExpr;
  const type = parameter.type === undefined ? undefined : out.linker.types.annotations.evaluate(file, parameter.type);
  if (type?.kind !== 'library' || !BUILDER.test(type.name ?? '')) return undefined;
  const key = parameterKey(out, file, file.expr(parameter.function) as FunctionExpr, parameter.index);
  // A group has a prefix, so its paths are not known unless some caller is.
  if (type.name!.endsWith('RouteGroupBuilder')) return { key, origin: undefined, parameter };
  return { ...builderIn(out, file, key, !type.name!.endsWith('WebApplication')), parameter };
}

export function overloadsOf({ file, slot }: Place): FunctionExpr[] {
  const exprs = (slot.overloads ?? [slot.value ?? UNKNOWN_EXPR]).map((id) => file.expr(id));
  return exprs.filter((expr) => expr.kind === 'function');
}

/** The static method behind an extension. */
function staticFormOf(out: Output, { file, slot }: Place): Place | undefined {
  const holder = file.slots.get(ROOT + slot.traits?.[0]);
  const expr = holder && classOf({ file, slot: holder });
  const method = expr && out.linker.names.classMember(file, expr, slot.name, true);
  return method && { file, slot: method };
}

/** None for a call of a library. */
export function calleesOf(out: Output, file: SourceFile, call: CallExpr): Callee[] {
  const { types } = out.linker;
  const callee = file.expr(types.chosen(file, call.callee));
  const local = callee.kind === 'local' ? file.expr(callee.value ?? UNKNOWN_EXPR) : undefined;
  if (local?.kind === 'function') return [{ file, expr: local, args: call.args }];
  const [place] = placesOf(types.overloadOf(file, call) ?? types.declarationsOf(file, call.callee));
  if (!place) return [];
  const method = callee.kind === 'member' ? staticFormOf(out, place) : undefined;
  const args = callee.kind === 'member' && method ? [callee.object, ...call.args] : call.args;
  const all = overloadsOf(method ?? place);
  const fitting = all.filter(({ parameters }) => parameters.length === args.length);
  return (fitting.length > 0 ? fitting : all).map((expr) => ({ file: place.file, expr, args }));
}

function builderOfCall(out: Output, file: SourceFile, call: CallExpr): RouteBuilder | undefined {
  const [ours] = calleesOf(out, file, call);
  if (ours) {
    out.linker.project.readPositions(ours.file);
    const returned = builderOf(out, ours.file, ours.expr.returns?.[0]?.expr ?? UNKNOWN_EXPR);
    const { parameter } = returned;
    const isPassedOn = parameter && ours.file.expr(parameter.function) === ours.expr;
    return isPassedOn ? builderOf(out, file, ours.args[parameter.index] ?? UNKNOWN_EXPR) : returned;
  }
  const callee = file.expr(out.linker.types.chosen(file, call.callee));
  if (callee.kind !== 'member') return undefined;
  if (callee.name === 'MapGroup') return groupMadeBy(out, file, call);
  // Whatever else a library does to a builder, such as `RequireAuthorization`, keeps its prefix.
  return /^(Build|Create)$/.test(callee.name) ? appIn(out, file) : builderOf(out, file, callee.object);
}

function appIn(out: Output, file: SourceFile): RouteBuilder {
  return builderIn(out, file, `${file.path}#app`, false);
}

function knownBuilder(out: Output, file: SourceFile, id: ExprId): RouteBuilder | undefined {
  const expr = file.expr(id);
  if (expr.kind === 'local') return builderOf(out, file, expr.value ?? expr.states?.at(-1) ?? UNKNOWN_EXPR);
  if (expr.kind === 'conditional') return builderOf(out, file, expr.then);
  if (expr.kind === 'logical') return builderOf(out, file, expr.left);
  if (expr.kind === 'call') return builderOfCall(out, file, expr);
  if (expr.kind !== 'parameter') return undefined;
  // That of a lambda, as `UseEndpoints` takes one.
  return expr.type === undefined ? appIn(out, file) : builderOfParameter(out, file, id);
}

/** One that cannot be traced may lie under any prefix. */
export function builderOf(out: Output, file: SourceFile, id: ExprId): RouteBuilder {
  const known = out.linker.tracker.step(undefined, () => knownBuilder(out, file, id));
  return known ?? builderIn(out, file, `${file.path}#unknown`, true);
}
