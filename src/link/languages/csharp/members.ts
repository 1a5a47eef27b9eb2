// Where the members of C# differ from what the linker finds by itself.
import { ONLY_TYPE } from '../../../languages/csharp/scope';
import { NONE } from '../../../model/collections';
import type { SourceFile } from '../../source-file';
import { basesOf, placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { holderOf } from '../../types/nominal';
import { parameterTypeOf, signaturesOf } from '../../types/signatures';
import { constraintOf, partsOf } from '../../types/structure';
import { declaredType, LIBRARY, type Structure, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';
import { has, isExplicit, isStatic } from './traits';

const OF_LIBRARY: readonly Property[] = [{ type: LIBRARY }];
const OF_EVERY_OBJECT = /^(Equals|GetHashCode|GetType|ReferenceEquals|MemberwiseClone|Deconstruct|HasValue)$/;

/** What `Deconstruct` puts out at a position. */
function deconstructed(types: Types, receiver: Type, index: number): readonly Property[] {
  const signatures = signaturesOf(types, typeOfProperties(types, propertiesOf(types, receiver, 'Deconstruct')));
  return signatures.length === 1 ? [{ type: parameterTypeOf(types, signatures[0]!, index) }] : NONE;
}

/** What a type has although neither it nor a base declares it. */
function impliedMember(types: Types, file: SourceFile, receiver: Type, name: string): readonly Property[] {
  if (receiver.kind === 'class') {
    const instance = declaredType('structure', receiver.file, receiver.expr, receiver.bindings, receiver.isClosed);
    return types.additions
      .extensions(file, instance, name)
      .filter(({ slot }) => slot && isStatic(slot))
      .slice(0, 1);
  }
  if (/^\d+$/.test(name)) return deconstructed(types, receiver, Number(name));
  if (name !== 'ToString' && !(receiver.kind === 'primitive' && receiver.name === 'string')) return NONE;
  const text = types.annotations.ofLibrary(libraryOf(file, '', 'StringMembers'), []);
  return propertiesOf(types, text, name).filter(({ slot }) => slot);
}

export function classOf(types: Types, receiver: Type): Structure | undefined {
  const [type] = partsOf(types, receiver.kind === 'parameter' ? constraintOf(types, receiver) : receiver);
  const isClass =
    type?.kind === 'structure' &&
    type.expr.kind === 'class' &&
    type.file.facts.declarations[type.expr.node]?.kind === 'class';
  return isClass ? type : undefined;
}

export function member(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
  found: readonly Property[],
): readonly Property[] {
  if (name.endsWith(ONLY_TYPE))
    return propertiesOf(types, receiver, name.slice(0, -ONLY_TYPE.length)).filter(({ slot }) => slot?.declares);
  const [place] = placesOf(found);
  const mayBeImplied = found.every(({ type }) => type?.kind === 'library') && receiver.kind !== 'module';
  const implied = mayBeImplied ? impliedMember(types, file, receiver, name) : NONE;
  if (implied.length > 0) return implied;
  if (found.length === 0 && receiver.kind !== 'module') {
    // A nullable type is held as the type itself, and a delegate can be called as it is.
    if ((name === 'Value' || name === 'Invoke') && receiver.kind !== 'class') return [{ type: receiver }];
    return OF_EVERY_OBJECT.test(name) ? OF_LIBRARY : NONE;
  }
  if (!place || receiver.kind === 'module') return found;
  const { slot } = place;
  const home = has(slot, 'partial') && !slot.declares && slot.value === undefined && holderOf(found[0]!);
  // A partial method is where its body is, unless that is generated.
  const parts = home ? types.additions.members(home, name, receiver) : [];
  const defined = parts.filter((part) => part.slot?.value !== undefined);
  if (defined.length > 0) return defined;
  if (receiver.kind === 'class') return isStatic(slot) ? found : NONE;
  const owner = (isExplicit(slot) || has(slot, 'interface')) && classOf(types, receiver);
  if (!owner) return found;
  // A class does not inherit the members of its interfaces: some base has this one, or it is an extension.
  const inherited = basesOf(types, owner)
    .flatMap((base) => propertiesOf(types, base, name))
    .filter((property) => !property.slot || !(isExplicit(property.slot) || has(property.slot, 'interface')));
  const others = [...inherited.filter((each) => each.slot), ...types.additions.extensions(file, receiver, name)];
  return [...others, ...inherited, ...(has(slot, 'interface') ? found : [])].slice(0, 1);
}
