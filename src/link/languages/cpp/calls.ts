// Which overload a call reaches, and what the operators yield that lead from a pointer or a container to its items.
import { CONSTRUCTOR, LOOP_ITEM, searchOf, spaceOf } from '../../../languages/cpp/keys';
import type { CallExpr, ExprOf } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { builtInArguments, isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, propertyOfMeaning, typeOfProperties } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { accepts, instancesOf, parameterTypeOf, returnTypeOf, signaturesOf } from '../../types/signatures';
import { outOf, partsOf } from '../../types/structure';
import { LIBRARY, type Signature, type Type, union, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { Lookup } from './lookup';

const DEREFERENCES = new Set(['operator->', 'operator*', 'operator[]', LOOP_ITEM]);

function resultOfMember(types: Types, type: Type, name: string): Type | undefined {
  const [signature] = signaturesOf(types, typeOfProperties(types, propertiesOf(types, type, name)));
  return signature && returnTypeOf(types, signature);
}

function dereferenced(types: Types, type: Type, operator: string): Type {
  const ofPart = (part: Type): Type => {
    const [item] = builtInArguments(part, 'Array') ?? [];
    if (item || part.kind === 'function' || part.kind === 'primitive') return item ?? part;
    const result = resultOfMember(types, part, operator === LOOP_ITEM ? 'begin' : operator);
    if (!result) return part.kind === 'library' ? outOf(types, part) : UNKNOWN;
    if (operator === LOOP_ITEM) return dereferenced(types, result, 'operator*');
    return operator === 'operator->' ? dereferenced(types, result, operator) : result;
  };
  return types.tracker.step(UNKNOWN, () => union(partsOf(types, type).map(ofPart)));
}

export function resultOf(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const callee = file.expr(call.callee);
  if (callee.kind === 'member' && DEREFERENCES.has(callee.name))
    return dereferenced(types, types.typeOf(file, callee.object), callee.name);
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

/** A function is also looked for in the namespaces of its arguments' classes. */
function byArguments(types: Types, file: SourceFile, call: CallExpr, name: string): Property[] {
  const namespaces = call.args.flatMap((id) => {
    const given = types.typeOf(file, id);
    return partsOf(types, builtInArguments(given, 'Array')?.[0] ?? given).flatMap((part) => {
      const slot = part.kind === 'structure' && part.expr.kind === 'class' && part.file.topLevelSlot(part.expr.node);
      return (slot && /^\w+ (.+)::/.exec(slot.name)?.[1]) || [];
    });
  });
  return [...new Set(namespaces)]
    .flatMap((namespace) => Lookup.of(types.names).find(file, spaceOf('inside', namespace), name))
    .flatMap((meaning) => (meaning.kind === 'place' ? propertyOfMeaning(types, meaning) : []));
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

export function calleeOf(
  types: Types,
  file: SourceFile,
  call: CallExpr,
  given: readonly Property[],
): readonly Property[] | undefined {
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
  const further = isBare && places.length === 0 ? byArguments(types, file, call, name) : [];
  const found = further.length > 0 ? further : given;
  if (placesOf(found).length === 0) return found;
  const signatures = found.map((property) => signaturesOf(types, typeOfProperties(types, [property])));
  if (found.length === 1 && signatures[0]!.some(({ expr }) => expr.parameters.length >= call.args.length)) return found;
  if (signatures.some((list) => list.length === 0)) return found;
  const scores = signatures.map((list) => Math.max(...list.map((signature) => fitness(types, signature, file, call))));
  const best = Math.max(...scores);
  return best > 0 ? found.filter((_, index) => scores[index] === best) : undefined;
}
