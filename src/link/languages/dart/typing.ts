// The types of members and calls that no declaration in the table of library types can express.
import { isTypeName } from '../../../languages/dart/lowering';
import { KNOWN } from '../../../languages/dart/scope';
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { memberByRules } from '../../types/by-rules';
import { resultOfCall } from '../../types/calls';
import { Inference } from '../../types/inference';
import { builtInArguments, isLibraryTable } from '../../types/library';
import { basesOf, placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { holderOf } from '../../types/nominal';
import { returnTypeOf, signaturesOf } from '../../types/signatures';
import { partsOf } from '../../types/structure';
import { argumentsOf, declaredType, libraryType, STRING, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';
import { NO_REAL_MEMBER } from './library-types';

const OF_EVERY_OBJECT = /^(hashCode|runtimeType|noSuchMethod)$/;

function known(types: Types, file: SourceFile, name: string, args: Type[] = []): Type {
  return types.annotations.ofLibrary(libraryOf(file, '', name), args);
}

/** The linker holds strings, numbers, lists and futures as TypeScript's. */
function inOwnTerms(types: Types, file: SourceFile, given: Type): Type | undefined {
  const parts = partsOf(types, given);
  const [type] = parts;
  if (!type) return undefined;
  if (parts.every((part) => part.kind === 'primitive' && part.name === 'string')) return known(types, file, '$String');
  if (parts.every((part) => part.kind === 'primitive' && typeof part.value === 'number'))
    return known(types, file, 'int');
  const [promised, items] = [builtInArguments(type, 'Promise'), builtInArguments(type, 'Array')];
  if (parts.length > 1) {
    // As in `items ?? []`.
    const rest = parts.filter((part) => builtInArguments(part, 'Array')?.[0]?.kind !== 'nothing');
    return rest.length === 1 ? rest[0] : undefined;
  }
  return promised ? known(types, file, '$Future', promised) : items && known(types, file, 'List', items);
}

/** Where the generated file is there, it holds the declaration. */
function generatedMember(types: Types, property: Property, name: string): readonly Property[] {
  const holder = holderOf(property);
  const inherited = holder ? basesOf(types, holder).flatMap((base) => propertiesOf(types, base, name)) : [];
  const declared = inherited.find((one) => placesOf([one]).length > 0);
  return [declared ?? property];
}

/** What `.new` stands for where this type is expected. */
function classesOf(types: Types, expected: Type): Property[] {
  return partsOf(types, expected).map((part): Property => {
    if (part.kind !== 'structure' || part.expr.kind !== 'class' || isLibraryTable(part.file))
      return { type: part.kind === 'library' ? part : UNKNOWN };
    const { file, expr } = part;
    const slot = file.slots.get(file.facts.declarations[expr.node]!.name);
    return slot ? { file, slot, bindings: undefined } : { type: UNKNOWN };
  });
}

export function member(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
  found: readonly Property[],
): readonly Property[] {
  const [first] = found;
  if (first?.slot?.traits?.includes('generated')) return generatedMember(types, first, name);
  if (placesOf(found).length > 0) return found;
  const extension =
    first?.slot && NO_REAL_MEMBER.test(name) ? types.additions.extensions(file, receiver, name)[0] : undefined;
  if (extension?.slot) return [extension];
  if (name === 'new') return classesOf(types, receiver);
  if (name === 'toString') return propertiesOf(types, known(types, file, 'Enum'), name);
  if (OF_EVERY_OBJECT.test(name)) return [{ type: libraryType('dart:') }];
  if (name === 'call' && signaturesOf(types, receiver).length > 0) return [{ type: receiver }];
  const own = inOwnTerms(types, file, receiver);
  return own ? types.tracker.step(found, () => memberByRules(types, file, own, name)) : found;
}

/** The `call` method of a value that is called though it is no function. */
export function callMethodOf(types: Types, file: SourceFile, call: CallExpr): readonly Property[] {
  const callee = types.typeOfCallee(file, call);
  const isInstance = partsOf(types, callee).some((part) => part.kind === 'structure' && !isLibraryTable(part.file));
  return isInstance ? propertiesOf(types, callee, 'call') : [];
}

function isNameless(type: Type): boolean {
  return type.kind === 'library' && type.name === undefined;
}

/** The class of a pattern, with the type arguments that make it a subtype of what is matched. */
function matched(types: Types, file: SourceFile, subject: Type, target: Type): Type {
  const [actual] = partsOf(types, subject);
  if (target.kind === 'library' && target.name && !target.args) {
    const args = actual?.kind === 'structure' ? argumentsOf(actual) : actual?.kind === 'library' ? actual.args : [];
    return /^(Async[A-Z]\w+|MapEntry|List|Map|Set)$/.test(target.name) ? known(types, file, target.name, args) : target;
  }
  if (target.kind !== 'structure' || target.expr.kind !== 'class' || !target.expr.typeParameters) return target;
  const { file: home, expr } = target;
  if (actual?.kind === 'structure' && actual.expr === expr) return actual;
  const inference = new Inference(
    types,
    expr.typeParameters!.map((id) => home.expr(id)),
  );
  for (const base of basesOf(types, declaredType('structure', home, expr))) inference.match(base, subject);
  const args = argumentsOf(target).map((given, index) =>
    given.kind === 'unknown' ? inference.results()[index] : given,
  );
  return declaredType(
    'structure',
    home,
    expr,
    types.annotations.bindAll(home, expr.typeParameters, args, undefined),
    true,
  );
}

/** What the front end asks by a call of its own making. */
function intrinsic(types: Types, file: SourceFile, name: string | undefined, { args }: CallExpr): Type {
  const subject = types.typeOf(file, args[0]!);
  if (name === '$matched') return matched(types, file, subject, types.typeOf(file, args[1]!));
  const parts = partsOf(types, subject);
  if (name === '$resolve' || name === '$replace') return UNKNOWN;
  if (name === '$context') return parts.every(isNameless) ? known(types, file, 'BuildContext') : subject;
  // A library's operator mostly yields the type of its left side.
  const isOurs = parts.some((part) => part.kind === 'structure' && !isLibraryTable(part.file));
  if (isOurs) return types.typeOf(file, args[1]!);
  return parts[0]?.kind === 'primitive' && parts[0].name === 'string' ? STRING : subject;
}

export function result(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const written = file.expr(call.callee);
  if (written.kind === 'import' && written.specifier === KNOWN) return intrinsic(types, file, written.name, call);
  const callee = types.typeOfCallee(file, call);
  // A constructor needs no `new`, so only its name tells it from a function.
  if (callee.kind === 'library' && isTypeName(callee.name ?? '') && types.names.meaningOf(file, call.callee)) {
    const made = resultOfCall(types, file, call);
    const args = call.typeArguments?.map((id) => types.annotations.evaluate(file, id));
    return isNameless(made) && made.kind === 'library'
      ? libraryType(callee.module, made.mayBeOurs, callee.name, args)
      : made;
  }
  const [signature] = signaturesOf(types, typeOfProperties(types, callMethodOf(types, file, call)));
  return signature && returnTypeOf(types, signature);
}
