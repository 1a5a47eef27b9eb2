// What a call comes to: which signature applies, its type arguments, and so what it expects and returns.
import { NONE } from '../../model/collections';
import type { CallExpr, ExprId, ExprOf, ParameterExpr } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { fits } from './conditional-types';
import { Inference } from './inference';
import { isLibraryTable } from './library';
import { isSubtype } from './nominal';
import { fitsBetter } from './ranking';
import { type Callee, calleesOf, instanceOf, parameterTypeOf, returnTypeOf, signaturesOf } from './signatures';
import { holdsOurs, itemOf, outOf, partsOf } from './structure';
import { type Bindings, instantiate, LIBRARY, libraryType, type Signature, type Type, union, UNKNOWN } from './type';
import type { Types } from './types';

/** Whether an argument's own type depends on what is expected of it. */
export function isContextSensitive(file: SourceFile, id: ExprId): boolean {
  const expr = file.expr(id);
  if (expr.kind === 'function')
    return (
      expr.expected !== undefined || (expr.returns?.some((result) => isContextSensitive(file, result.expr)) ?? false)
    );
  if (expr.kind === 'array') return expr.items.some((item) => isContextSensitive(file, item));
  if (expr.kind === 'conditional')
    return isContextSensitive(file, expr.then) || isContextSensitive(file, expr.otherwise);
  return (
    expr.kind === 'object' && expr.members.some(({ value }) => value !== undefined && isContextSensitive(file, value))
  );
}

/** The position of the parameter of a name, or -1. */
function positionOf({ file, expr }: Signature, name: string): number {
  return expr.parameters.findIndex((id) => (file.expr(id) as ParameterExpr).name === name);
}

/** The arguments by the positions of their parameters. Where some are given by name, it may have holes. */
export function argumentsFor(signature: Signature, file: SourceFile, { args }: CallExpr): readonly ExprId[] {
  const last = file.isScript || args.length === 0 ? undefined : file.expr(args.at(-1)!);
  if (last?.kind !== 'object' || !last.named) return args;
  const placed = args.slice(0, -1);
  for (const { name, value } of last.members) {
    const position = positionOf(signature, name);
    if (position >= 0) placed[position] = value!;
  }
  return placed;
}

export function accepts(types: Types, signature: Signature, file: SourceFile, call: CallExpr): boolean {
  const args = argumentsFor(signature, file, call);
  const parameters = signature.expr.parameters.map((id) => signature.file.expr(id) as ParameterExpr);
  const required = parameters.filter(
    ({ optional, rest, fallback }) => !optional && !rest && fallback === undefined,
  ).length;
  if (args.length < required || (args.length > parameters.length && !parameters.at(-1)?.rest)) return false;
  if ((call.typeArguments?.length ?? 0) > (signature.expr.typeParameters?.length ?? 0)) return false;
  const test = file.isScript || isLibraryTable(signature.file) ? fits : isSubtype;
  return args.every(
    (id, index) => test(types, types.typeOf(file, id), parameterTypeOf(types, signature, index)) !== false,
  );
}

function choose(types: Types, type: Type, file: SourceFile, call: CallExpr): Callee | undefined {
  const callable = calleesOf(types, type, call.form === 'new');
  const callees =
    callable.length === 0 && (call.form === 'element' || !file.isScript) ? calleesOf(types, type, true) : callable;
  if (callees.length <= 1) return callees[0];
  const isTaken = ({ signature }: Callee): boolean => !signature || accepts(types, signature, file, call);
  const isRanked =
    types.names.rulesOf(file)?.hasOverloads &&
    callees.every(({ signature }) => signature && !isLibraryTable(signature.file));
  if (!isRanked) return callees.find(isTaken) ?? callees[0];
  const [first = callees[0]!, ...others] = callees.filter(isTaken);
  return others.reduce(
    (best, other) => (fitsBetter(types, other.signature!, best.signature!, file, call) ? other : best),
    first,
  );
}

/** The callee's type arguments, as given or as the arguments imply. With `before`, callbacks from there on are left out. */
function typeArgumentsOf(
  types: Types,
  { signature, of }: Callee,
  file: SourceFile,
  call: CallExpr,
  before = Infinity,
): (Type | undefined)[] {
  const given = call.typeArguments?.map((id) => types.annotations.evaluate(file, id));
  const owner = of ?? signature!;
  // The table's signatures may have further parameters, which no caller can give.
  if (given && (given.length >= (owner.expr.typeParameters?.length ?? 0) || !isLibraryTable(owner.file))) return given;
  const parameters = owner.expr.typeParameters?.map((id) => owner.file.expr(id));
  if (!parameters || !signature) return [];
  const inference = new Inference(types, parameters);
  // What the table's wrappers are given is what their context wants of them.
  if (before < Infinity && call.expected !== undefined && isLibraryTable(owner.file) && !of)
    inference.match(returnTypeOf(types, signature), types.annotations.evaluate(file, call.expected));
  const args = argumentsFor(signature, file, call);
  const isLate = args.map((id) => isContextSensitive(file, id));
  for (const late of [false, true]) {
    args.forEach((id, index) => {
      if (isLate[index] !== late || index === before || (late && index > before)) return;
      const argument = file.expr(id);
      const type =
        argument.kind === 'spread' ? itemOf(types, types.typeOf(file, argument.of)) : types.typeOfArgument(file, id);
      inference.match(parameterTypeOf(types, signature, index), type);
    });
  }
  return inference.results().map((type, index) => given?.[index] ?? type);
}

function outOfLibraryCall(
  types: Types,
  callee: Type & { kind: 'library' },
  file: SourceFile,
  call: CallExpr,
  skipped?: number,
): Type {
  const result = outOf(types, callee);
  if (result.mayBeOurs) return result;
  for (const id of call.typeArguments ?? NONE)
    if (holdsOurs(types, types.annotations.evaluate(file, id))) return libraryType(result.module, true);
  for (let index = 0; index < call.args.length; index++) {
    const id = call.args[index]!;
    const { kind } = file.expr(id);
    // As `spawn` does, it may hand back what a callback returns.
    const given = file.isScript || skipped !== undefined ? UNKNOWN : types.typeOf(file, id);
    if (given.kind === 'function' && holdsOurs(types, returnTypeOf(types, given)))
      return libraryType(result.module, true);
    const isPlain = index !== skipped && kind !== 'function' && kind !== 'object' && kind !== 'literal';
    if (isPlain && holdsOurs(types, types.typeOf(file, id))) return libraryType(result.module, true);
  }
  return result;
}

/** `f.bind(…)` is `f`, and `f.call(…)` returns what `f` does. */
function indirectResult(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const callee = file.expr(call.callee);
  if (
    !file.isScript ||
    callee.kind !== 'member' ||
    (callee.name !== 'bind' && callee.name !== 'call' && callee.name !== 'apply')
  )
    return undefined;
  const target = types.typeOf(file, callee.object);
  const [signature] = signaturesOf(types, target);
  return signature && (callee.name === 'bind' ? target : instanceOf(types, { signature }, []));
}

function resultOfCallee(types: Types, part: Type, file: SourceFile, call: CallExpr): Type {
  if (part.kind === 'unknown') return UNKNOWN;
  const callee = choose(types, part, file, call);
  const result = callee && instanceOf(types, callee, typeArgumentsOf(types, callee, file, call));
  if (part.kind === 'library') {
    if (call.form !== 'new' && !callee?.of) return result ?? outOfLibraryCall(types, part, file, call);
    const args = call.typeArguments?.map((id) => types.annotations.evaluate(file, id));
    return libraryType(part.module, part.mayBeOurs, part.name, args, result);
  }
  // A function with a prototype is constructed as a class is.
  const isOldClass = call.form === 'new' && part.kind === 'intersection';
  return result ?? (isOldClass ? part.parts.find(({ kind }) => kind === 'attached') : undefined) ?? UNKNOWN;
}

export function resultOfCall(types: Types, file: SourceFile, call: CallExpr): Type {
  if (call.form === 'element') return LIBRARY;
  const parts = partsOf(types, types.typeOfCallee(file, call));
  const indirect = indirectResult(types, file, call);
  if (indirect || parts.length === 0) return indirect ?? UNKNOWN;
  if (parts.length === 1) return resultOfCallee(types, parts[0]!, file, call);
  return union(parts.map((part) => resultOfCallee(types, part, file, call)));
}

/** As `expectedArgument`, without working out type arguments. */
export function declaredArgument(types: Types, file: SourceFile, call: CallExpr, index: number): Type {
  const signature = choose(types, types.typeOfCallee(file, call), file, call)?.signature;
  return signature ? parameterTypeOf(types, signature, index) : UNKNOWN;
}

export function expectedArgument(
  types: Types,
  file: SourceFile,
  call: ExprOf<'call'>,
  given: number,
  name?: string,
): Type {
  const isSuper = file.expr(call.callee).kind === 'super';
  const expectedOfPart = (part: Type): Type => {
    const callee =
      isSuper && part.kind === 'structure'
        ? choose(types, { ...part, kind: 'class' } as Type, file, { ...call, form: 'new' })
        : choose(types, part, file, call);
    if (!callee?.signature) return part.kind === 'library' ? outOfLibraryCall(types, part, file, call, given) : UNKNOWN;
    const index = name === undefined ? given : positionOf(callee.signature, name);
    // The table lists only some of the parameters that have names.
    if (index < 0) return part.kind === 'library' ? outOfLibraryCall(types, part, file, call, given) : UNKNOWN;
    const owner = callee.of ?? callee.signature;
    const args = isSuper ? undefined : typeArgumentsOf(types, callee, file, call, index);
    const bindings: Bindings =
      args && types.annotations.bindAll(owner.file, owner.expr.typeParameters, args, undefined);
    return instantiate(parameterTypeOf(types, callee.signature, index), bindings);
  };
  return union(partsOf(types, types.typeOfCallee(file, call)).map(expectedOfPart));
}
