// A rough assignability test, for overloads and conditional types. Where it cannot tell, it says so.
import type { ExprOf } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { Inference } from './inference';
import { builtInArguments } from './library';
import { propertiesOf, typeOfProperties } from './members';
import { partsOf } from './structure';
import { bind, type Bindings, type Type, union, UNKNOWN } from './type';
import type { Types } from './types';

type Sort = 'string' | 'other' | 'function' | 'list' | 'promise' | 'object';

function sortOf(type: Type): Sort | undefined {
  if (type.kind === 'primitive') return type.name;
  if (type.kind === 'function') return 'function';
  if (type.kind === 'tuple' || builtInArguments(type, 'Array')) return 'list';
  if (builtInArguments(type, 'Promise')) return 'promise';
  if (type.kind !== 'structure') return undefined;
  const { expr } = type;
  return expr.kind === 'shape' && (expr.signatures || expr.constructs || expr.extends || expr.members.length === 0)
    ? undefined
    : 'object';
}

/** Compares the members that tell the alternatives of a union apart. */
function tagsFit(types: Types, actual: Type, target: Type & { kind: 'structure' }): boolean | undefined {
  let verdict: boolean | undefined;
  for (const { name, type } of target.expr.kind === 'shape' ? target.expr.members : []) {
    if (type === undefined || target.file.expr(type).kind !== 'literal') continue;
    const properties = propertiesOf(types, actual, name);
    verdict =
      properties.length > 0
        ? fits(types, typeOfProperties(types, properties), types.annotations.evaluate(target.file, type))
        : undefined;
    if (verdict === false) break;
  }
  return verdict;
}

function partFits(types: Types, actual: Type, target: Type): boolean | undefined {
  const [from, to] = [sortOf(actual), sortOf(target)];
  // `other` covers the type `object` too, and a string or a list may have what an object type asks for.
  if (!from || !to || (to === 'other' && from !== 'string' && from !== 'other')) return undefined;
  if (from !== to)
    return to === 'object' && from !== 'other' && from !== 'function' && from !== 'string' ? undefined : false;
  if (actual.kind === 'primitive' && target.kind === 'primitive') {
    return target.value === undefined
      ? from === 'string' || undefined
      : actual.value === undefined
        ? undefined
        : actual.value === target.value;
  }
  if (from !== 'object') return true;
  return target.kind === 'structure' && actual.kind === 'structure' && actual.expr !== target.expr
    ? tagsFit(types, actual, target)
    : true;
}

export function fits(types: Types, actual: Type, target: Type): boolean | undefined {
  const targets = partsOf(types, target);
  const verdicts = partsOf(types, actual).map((part) => {
    const each = targets.map((other) => types.tracker.step(undefined, () => partFits(types, part, other)));
    return each.includes(true) || (each.includes(undefined) ? undefined : false);
  });
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
}

export function evaluateConditional(
  types: Types,
  file: SourceFile,
  expr: ExprOf<'conditionalType'>,
  bindings: Bindings,
): Type {
  const { annotations } = types;
  const subject = file.expr(expr.check);
  const pattern = annotations.evaluate(file, expr.pattern, bindings);
  const parameters = expr.inferred.map((id) => file.expr(id));
  const decide = (check: Type): Type => {
    const inner = subject.kind === 'typeParameter' ? bind(subject, check, bindings) : bindings;
    const inference = new Inference(types, parameters);
    inference.match(pattern, check);
    const inferred = inference.results();
    const verdict = inferred.length > 0 && !inferred.includes(undefined) ? true : fits(types, check, pattern);
    const then = (): Type =>
      annotations.evaluate(file, expr.then, annotations.bindAll(file, expr.inferred, inferred, inner));
    const otherwise = (): Type => annotations.evaluate(file, expr.otherwise, inner);
    if (verdict !== undefined) return verdict ? then() : otherwise();
    return inferred.length > 0 && check.kind !== 'unknown' ? otherwise() : union([then(), otherwise()]);
  };
  const check = annotations.evaluate(file, expr.check, bindings);
  const parts = subject.kind === 'typeParameter' ? partsOf(types, check) : [check];
  return parts.length > 0 ? union(parts.map(decide)) : decide(UNKNOWN);
}
