// The signatures of a type, and what they take and yield.
import { NONE } from '../../model/collections';
import type { FunctionExpr, ParameterExpr, ShapeExpr } from '../../model/expressions';
import { basesOf, propertiesOf, typeOfProperties } from './members';
import { constraintOf, partsOf } from './structure';
import {
  type Constructor,
  declaredType,
  instantiate,
  libraryType,
  type Signature,
  type Type,
  union,
  UNKNOWN,
} from './type';
import type { Types } from './types';

/** Something that a call can reach. */
export interface Callee {
  /** Absent for a class without a constructor. */
  signature?: Signature;
  /** Set where the call makes an instance of it. */
  of?: Constructor;
}

/** Classes come without their constructors, which cost a walk up their bases. */
function addCallees(types: Types, type: Type, isNew: boolean, callees: Callee[]): Callee[] {
  if (!types.tracker.enter()) return callees;
  for (const part of partsOf(types, type)) {
    if (part.kind === 'function' && !isNew) callees.push({ of: undefined, signature: part });
    else if (part.kind === 'class' && isNew) callees.push({ of: part, signature: undefined });
    else if (part.kind === 'intersection') for (const inner of part.parts) addCallees(types, inner, isNew, callees);
    else if (part.kind === 'parameter') addCallees(types, constraintOf(types, part), isNew, callees);
    else if (part.kind === 'library' && part.model) addCallees(types, part.model, isNew, callees);
    else if (part.kind === 'structure' && (part.expr.kind === 'shape' || (!isNew && 'signatures' in part.expr))) {
      const { file, bindings } = part;
      const expr = part.expr as ShapeExpr;
      for (const id of (isNew ? expr.constructs : expr.signatures) ?? NONE)
        callees.push({
          of: undefined,
          signature: declaredType('function', file, file.expr(id) as FunctionExpr, bindings),
        });
      for (const base of basesOf(types, part)) addCallees(types, base, isNew, callees);
    }
  }
  return types.tracker.leave(callees);
}

export function calleesOf(types: Types, type: Type, isNew: boolean): Callee[] {
  const callees = addCallees(types, type, isNew, []);
  for (const callee of callees) if (callee.of) callee.signature = constructorOf(types, callee.of);
  const of = callees[0]?.of;
  for (const id of of?.expr.otherInitializers ?? NONE)
    callees.push({
      of,
      signature: declaredType('function', of!.file, of!.file.expr(id) as FunctionExpr, of!.bindings),
    });
  return callees;
}

function constructorOf(types: Types, { file, expr, bindings }: Constructor): Signature | undefined {
  if (expr.initializer !== undefined)
    return declaredType('function', file, file.expr(expr.initializer) as FunctionExpr, bindings);
  const [base] = basesOf(types, declaredType('structure', file, expr, bindings)).flatMap((type) =>
    partsOf(types, type),
  );
  const inherited = base?.kind === 'library' && base.model ? partsOf(types, base.model)[0] : base;
  if (inherited?.kind !== 'structure' || inherited.expr.kind !== 'class') return undefined;
  const parent: Constructor = { ...inherited, kind: 'class', expr: inherited.expr };
  return types.tracker.step(undefined, () => constructorOf(types, parent));
}

export function signaturesOf(types: Types, type: Type, isNew = false): Signature[] {
  const signatures: Signature[] = [];
  for (const { signature } of calleesOf(types, type, isNew)) if (signature) signatures.push(signature);
  return signatures;
}

export function returnTypeOf(types: Types, { file, expr, bindings }: Signature): Type {
  return instantiate(types.resultOf(file, expr), bindings);
}

/** The type of the argument at `index`. A parameter without an annotation says nothing. */
export function parameterTypeOf(types: Types, { file, expr, bindings }: Signature, index: number): Type {
  const at = Math.min(index, expr.parameters.length - 1);
  const parameter = at < 0 ? undefined : (file.expr(expr.parameters[at]!) as ParameterExpr);
  if (parameter?.type === undefined || (at < index && !parameter.rest)) return UNKNOWN;
  const type = types.annotations.evaluate(file, parameter.type, bindings);
  return parameter.rest ? typeOfProperties(types, propertiesOf(types, type, String(index - at))) : type;
}

export function instanceOf(types: Types, { signature, of }: Callee, args: readonly (Type | undefined)[]): Type {
  const { file, expr, bindings, isClosed } = of ?? signature!;
  const bound = types.annotations.bindAll(file, expr.typeParameters, args, bindings);
  return expr.kind === 'class'
    ? declaredType('structure', file, expr, bound, isClosed)
    : instantiate(types.resultOf(file, expr), bound);
}

/** What `new` makes of a value of this type. */
export function instancesOf(types: Types, type: Type, args: Type[] = []): Type {
  return union(
    partsOf(types, type).map((part): Type => {
      const made = addCallees(types, part, true, []).map((callee) => instanceOf(types, callee, args));
      if (part.kind === 'library')
        return libraryType(part.module, part.mayBeOurs, part.name, args.length > 0 ? args : undefined, made[0]);
      return made.length > 1 ? { kind: 'intersection', parts: made } : (made[0] ?? UNKNOWN);
    }),
  );
}
