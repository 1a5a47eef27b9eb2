// Which overload a call reaches, and what it yields.
import { CONSTRUCTOR, searchOf, SEES_BASES } from '../../../languages/cpp/keys';
import type { CallExpr, ExprOf } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { accepts } from '../../types/calls';
import { isLibraryTable } from '../../types/library';
import { basesOf, placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { instancesOf, parameterTypeOf, signaturesOf } from '../../types/signatures';
import { constraintOf, partsOf } from '../../types/structure';
import { LIBRARY, type Signature, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { inNamespaces, namespacesOf } from './arguments';
import { operatorOf, resultOfMember, resultOfOperator } from './operators';

export function resultOf(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  if (call.form === 'operator') return resultOfOperator(types, file, call);
  const callee = file.expr(call.callee);
  const [place] = callee.kind === 'member' || callee.kind === 'firstOf' ? types.declarationsOf(file, call.callee) : [];
  const type = types.typeOf(file, call.callee);
  // An alias of a type is called to make one.
  if (place?.slot?.declares && place.slot.type !== undefined) return type;
  const [part] = partsOf(types, type);
  if (part?.kind === 'class')
    return call.typeArguments || !part.expr.typeParameters ? undefined : instancesOf(types, part);
  return part?.kind === 'structure' && !isLibraryTable(part.file)
    ? resultOfMember(types, part, 'operator()')
    : undefined;
}

/** Higher is better, and 0 is too many arguments. A definition lacks its default arguments, and arguments may be converted. */
function fitness(types: Types, signature: Signature, file: SourceFile, call: CallExpr): number {
  const spare = signature.expr.parameters.length - call.args.length;
  const sure = call.args.filter((id, index) =>
    isSubtype(types, types.typeOf(file, id), parameterTypeOf(types, signature, index)),
  );
  const rank = accepts(types, signature, file, call) ? 3 : spare === 0 ? 2 : spare > 0 ? 1 : 0;
  return rank && rank + sure.length / (call.args.length + 1);
}

/** The overloads that `using Base::name;` keeps from being hidden. */
function usedOfBases(types: Types, receiver: Type, name: string): Property[] {
  return partsOf(types, receiver.kind === 'parameter' ? constraintOf(types, receiver) : receiver).flatMap((part) => {
    if (part.kind !== 'structure' || part.expr.kind !== 'class') return [];
    const slot = types.names.classMember(part.file, part.expr, name, false);
    const bases = slot?.traits?.includes(SEES_BASES) ? basesOf(types, part) : [];
    return bases.flatMap((base) => propertiesOf(types, base, name)).filter((property) => property.slot);
  });
}

export function calleeOf(
  types: Types,
  file: SourceFile,
  call: CallExpr,
  given: readonly Property[],
): readonly Property[] | undefined {
  if (call.form === 'operator') return operatorOf(types, file, call, given);
  const { name, object } = file.expr(types.chosen(file, call.callee)) as ExprOf<'member'>;
  const places = placesOf(given);
  if (name === CONSTRUCTOR) return given;
  // `Count total;` runs nothing.
  if (call.form === 'new')
    return places.some(({ file: home, slot }) => home.facts.declarations[slot.node]?.kind === 'class')
      ? given
      : [{ type: LIBRARY }];
  const scope = file.expr(object);
  const isBare = scope.kind === 'import' && searchOf(scope.specifier)?.[0] === 'value' && !file.path.endsWith('.c');
  const args = isBare && places.length === 0 ? call.args.map((id) => types.typeOf(file, id)) : [];
  const further = inNamespaces(types, file, namespacesOf(types, args), name);
  const inherited =
    scope.kind === 'import' || places.length === 0 ? [] : usedOfBases(types, types.typeOf(file, object), name);
  const found = further.length > 0 ? further : inherited.length > 0 ? [...given, ...inherited] : given;
  if (placesOf(found).length === 0) return found;
  const signatures = found.map((property) => signaturesOf(types, typeOfProperties(types, [property])));
  if (found.length === 1 && signatures[0]!.some(({ expr }) => expr.parameters.length >= call.args.length)) return found;
  if (signatures.some((list) => list.length === 0)) return found;
  const scores = signatures.map((list) => Math.max(...list.map((signature) => fitness(types, signature, file, call))));
  const best = Math.max(...scores);
  return best > 0 ? found.filter((_, index) => scores[index] === best) : undefined;
}
