// The members that code in a language other than TypeScript reaches: extensions and overloads too.
import type { CallExpr, ExprOf } from '../../model/expressions';
import { libraryOf } from '../languages/rules';
import type { SourceFile } from '../source-file';
import { accepts } from './calls';
import { builtInArguments, isLibraryTable } from './library';
import { basesOf, placesOf, propertiesOf, type Property, typeOfProperties } from './members';
import { holderOf } from './nominal';
import { certainArguments } from './ranking';
import { signaturesOf } from './signatures';
import { holdsOurs, itemOf } from './structure';
import { argumentsOf, libraryType, type Type, UNKNOWN } from './type';
import type { Types } from './types';

/** The linker holds all lists as TypeScript's. */
export function inOwnTerms(types: Types, file: SourceFile, type: Type): Type {
  const { listType } = types.names.rulesOf(file)!;
  const isList = listType !== undefined && (type.kind === 'tuple' || builtInArguments(type, 'Array'));
  return isList ? types.annotations.ofLibrary(libraryOf(file, '', listType), [itemOf(types, type)]) : type;
}

/** What the table leaves out of `Stream<Order>` may hand out an order too. */
function unlistedMember(types: Types, receiver: Type): Property[] | undefined {
  const holds = receiver.kind === 'structure' && isLibraryTable(receiver.file) && holdsOurs(types, receiver);
  return holds ? [{ type: libraryType('', undefined, undefined, argumentsOf(receiver)) }] : undefined;
}

export function memberByRules(types: Types, file: SourceFile, given: Type, name: string): readonly Property[] {
  const receiver = /^\d+$/.test(name) ? given : inOwnTerms(types, file, given);
  let found = propertiesOf(types, receiver, name);
  if (!found.some(({ slot }) => slot) && receiver.kind !== 'module' && receiver.kind !== 'class') {
    const [extension] = types.additions.extensions(file, receiver, name);
    if (extension) found = [extension];
    else if (found[0]?.type?.kind === 'library') found = unlistedMember(types, receiver) ?? found;
  }
  return types.names.rulesOf(file)!.member?.(types, file, receiver, name, found) ?? found;
}

/** The nearest namesake that takes the call's arguments: in the class or its other parts, in its bases, or among the extensions. */
export function calleeAmongOverloads(types: Types, file: SourceFile, call: CallExpr): readonly Property[] {
  const id = types.chosen(file, call.callee);
  const found = types.declarationsOf(file, id);
  const picked = types.names.rulesOf(file)!.callee?.(types, file, call, found);
  if (picked) return picked;
  const takesArguments = (property: Property): boolean => {
    const signatures = signaturesOf(types, typeOfProperties(types, [property]));
    return signatures.length === 0 || signatures.some((signature) => accepts(types, signature, file, call));
  };
  if (!found.some(({ slot }) => slot)) return found;
  const fitting = found.filter(takesArguments);
  const { object, name } = file.expr(id) as ExprOf<'member'>;
  const above = (property: Property): Property[] => {
    const holder = holderOf(property);
    if (!holder) return [];
    const inherited = basesOf(types, holder).flatMap((base) => propertiesOf(types, base, name));
    const further = inherited.flatMap((next) => [next, ...types.tracker.step([], () => above(next))]);
    return [...types.additions.members(holder, name, holder), ...further];
  };
  if (fitting.length > 0) {
    const isCertain = (property: Property): boolean =>
      signaturesOf(types, typeOfProperties(types, [property])).some(
        (signature) =>
          accepts(types, signature, file, call) && certainArguments(types, signature, file, call) === call.args.length,
      );
    // One that only may take the arguments gives way to an inherited one that is certain to.
    const inherited = call.args.length > 0 && placesOf(fitting).length > 0 ? placesOf(fitting.flatMap(above)) : [];
    const certain = inherited.length > 0 && !fitting.some(isCertain) && (inherited as Property[]).find(isCertain);
    return certain ? [certain] : fitting;
  }
  const receiver = inOwnTerms(types, file, types.typeOf(file, object));
  const others = [...found.flatMap(above), ...types.additions.extensions(file, receiver, name)].filter(takesArguments);
  const other = others.find(({ slot }) => slot) ?? others[0];
  if (other) return [other];
  // An extension that does not take the arguments may only be the namesake of a library's method.
  const own = propertiesOf(types, receiver, name);
  return own.length > 0 && !own.some(({ slot }) => slot) ? [{ type: UNKNOWN }] : found;
}
