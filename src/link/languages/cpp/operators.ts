// Which function an operator runs, and what it yields.
import { cppMark, type CppScope, LOOP_ITEM } from '../../../languages/cpp/keys';
import { NONE } from '../../../model/collections';
import type { CallExpr, ExprOf } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { accepts } from '../../types/calls';
import { builtInArguments, isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { parameterTypeOf, returnTypeOf, signaturesOf } from '../../types/signatures';
import { constraintOf, outOf, partsOf } from '../../types/structure';
import { type Signature, type Type, union, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { inNamespaces, namespacesOf } from './arguments';

const DEREFERENCES = new Set(['operator->', 'operator*', 'operator[]', LOOP_ITEM]);
const ONLY_AS_MEMBER = /^operator(=|->|\[\]|\(\))$/;
const IN_DOUBT: readonly Property[] = [{ type: UNKNOWN }];

export function resultOfMember(types: Types, type: Type, name: string): Type | undefined {
  const [signature] = signaturesOf(types, typeOfProperties(types, propertiesOf(types, type, name)));
  return signature && returnTypeOf(types, signature);
}

function dereferenced(types: Types, type: Type, operator: string): Type {
  const ofPart = (part: Type): Type => {
    const [item] = builtInArguments(part, 'Array') ?? [];
    if (item || part.kind === 'function' || part.kind === 'primitive') return item ?? part;
    const result = resultOfMember(types, part, operator === LOOP_ITEM ? 'begin' : operator);
    if (!result && part.kind !== 'library') return UNKNOWN;
    // A library's template of one type, used as a pointer, points to that type.
    if (part.kind === 'library' && !result)
      return operator === 'operator->' && part.args?.length === 1 ? part.args[0]! : outOf(types, part);
    if (operator === LOOP_ITEM) return dereferenced(types, result!, 'operator*');
    return operator === 'operator->' ? dereferenced(types, result!, operator) : result!;
  };
  return types.tracker.step(UNKNOWN, () => union(partsOf(types, type).map(ofPart)));
}

export function resultOfOperator(types: Types, file: SourceFile, call: CallExpr): Type {
  const { object, name } = file.expr(call.callee) as ExprOf<'member'>;
  const left = types.typeOf(file, object);
  if (DEREFERENCES.has(name) && (name !== 'operator*' || call.args.length === 0))
    return dereferenced(types, left, name);
  const [signature] = signaturesOf(types, types.typeOfCallee(file, call));
  return signature ? returnTypeOf(types, signature) : left;
}

function isOurClass(types: Types, type: Type): boolean {
  return partsOf(types, type).some((part) => part.kind === 'structure' && !isLibraryTable(part.file));
}

function isUnknown(types: Types, type: Type): boolean {
  return partsOf(types, type.kind === 'parameter' ? constraintOf(types, type) : type).includes(UNKNOWN);
}

/** 0 unless an operand is known to be of a class that it asks for, and 1 if another would have to be converted. */
function fitness(types: Types, signature: Signature, operands: Type[]): number {
  if (signature.expr.parameters.length !== operands.length) return 0;
  const wanted = operands.map((_, index) => parameterTypeOf(types, signature, index));
  const verdicts = operands.map((operand, index) => isSubtype(types, operand, wanted[index]!));
  if (!verdicts.some((verdict, index) => verdict && isOurClass(types, wanted[index]!))) return 0;
  return verdicts.includes(false) ? 1 : 1 + verdicts.filter(Boolean).length;
}

/** None for one that is built in, or a library's. */
export function operatorOf(
  types: Types,
  file: SourceFile,
  call: CallExpr,
  found: readonly Property[],
): readonly Property[] {
  const { project } = types.names;
  const { object, name } = file.expr(call.callee) as ExprOf<'member'>;
  if (project.markedPaths(cppMark.operator(name)).length === 0) return NONE;
  const signaturesIn = (property: Property): Signature[] => signaturesOf(types, typeOfProperties(types, [property]));
  const members = (placesOf(found) as readonly Property[]).filter(
    (member) => member.slot!.own && signaturesIn(member).some(({ expr }) => expr.parameters.length >= call.args.length),
  );
  const fitting = members.filter((member) => signaturesIn(member).some((one) => accepts(types, one, file, call)));
  if (fitting.length > 0) return fitting;
  const operands = [object, ...call.args].map((id) => types.typeOf(file, id));
  if (
    !ONLY_AS_MEMBER.test(name) &&
    operands.some((operand) => operand.kind === 'parameter' || isOurClass(types, operand))
  ) {
    const own = project.scopeOf<CppScope>(file)?.namespaces ?? NONE;
    const free = inNamespaces(types, file, ['', ...own, ...namespacesOf(types, operands)], name);
    const scores = free.map((one) => Math.max(0, ...signaturesIn(one).map((each) => fitness(types, each, operands))));
    const best = Math.max(0, ...scores);
    if (best > 1) return free.filter((_, index) => scores[index] === best);
    if (best === 1 && members.length === 0) return IN_DOUBT;
  }
  return members.length === 0 && isUnknown(types, operands[0]!) ? IN_DOUBT : members;
}
