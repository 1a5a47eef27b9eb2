// Where the members of C# differ from what the linker finds by itself.
import { ONLY_TYPE } from '../../../languages/csharp/scope';
import { NONE } from '../../../model/collections';
import type { CallExpr, Slot } from '../../../model/expressions';
import type { Place, SourceFile } from '../../source-file';
import { basesOf, placesOf, propertiesOf, type Property } from '../../types/members';
import { constraintOf, partsOf } from '../../types/structure';
import { LIBRARY, type Structure, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';

const OF_LIBRARY: readonly Property[] = [{ type: LIBRARY }];
const OF_EVERY_OBJECT = /^(ToString|Equals|GetHashCode|GetType|ReferenceEquals|MemberwiseClone|Deconstruct|HasValue)$/;
/** Generic methods of libraries that hand out a value of their one type argument. */
const MAKES_ITS_ARGUMENT =
  /^(Get(Required)?(Keyed)?Service|Resolve|Get|GetValue|GetComponent|GetCustomAttribute|CreateInstance|Map|Adapt|Deserialize(Object)?|(Read|Get)FromJson|ToObject|For|Of|IsType|IsAssignableFrom|ShouldBeOfType)(Async)?$/;

function has(slot: Slot, trait: string): boolean {
  return slot.traits?.includes(trait) ?? false;
}

/** It only implements an interface's member, and cannot be reached through its class. */
function isExplicit({ traits }: Slot): boolean {
  return traits?.[0]?.startsWith('explicit ') ?? false;
}

function classOf(types: Types, receiver: Type): Structure | undefined {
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
  if (found.length === 0 && receiver.kind !== 'module') {
    // A nullable type is held as the type itself, and a delegate as a function.
    if ((name === 'Value' || name === 'Invoke') && receiver.kind !== 'class') return [{ type: receiver }];
    return OF_EVERY_OBJECT.test(name) ? OF_LIBRARY : NONE;
  }
  if (!place || receiver.kind === 'module') return found;
  const { slot } = place;
  if (receiver.kind === 'class') return slot.static || has(slot, 'static') ? found : NONE;
  const owner = (isExplicit(slot) || has(slot, 'interface')) && classOf(types, receiver);
  if (!owner) return found;
  // A class does not inherit the members of its interfaces: some base has this one, or it is an extension.
  const inherited = basesOf(types, owner)
    .flatMap((base) => propertiesOf(types, base, name))
    .filter((property) => !property.slot || !(isExplicit(property.slot) || has(property.slot, 'interface')));
  const others = [...inherited.filter((each) => each.slot), ...types.additions.extensions(file, receiver, name)];
  return [...others, ...inherited, ...(has(slot, 'interface') ? found : [])].slice(0, 1);
}

export function overrides({ slot }: Place, base: Place): boolean {
  if (!has(base.slot, 'interface')) return has(slot, 'override');
  const { declarations } = base.file.facts;
  const contract = declarations[declarations[base.slot.node]!.owner]!.name.replace(/.*\./, '');
  return has(slot, `explicit ${contract}`) || (has(slot, 'public') && !has(slot, 'interface'));
}

export function result(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const callee = call.typeArguments?.length === 1 ? file.expr(types.chosen(file, call.callee)) : undefined;
  if ((callee?.kind !== 'member' && callee?.kind !== 'name') || !MAKES_ITS_ARGUMENT.test(callee.name)) return undefined;
  const found = types.declarationsOf(file, call.callee);
  if (found.length === 0 || found.some(({ type }) => type?.kind !== 'library')) return undefined;
  const made = types.annotations.evaluate(file, call.typeArguments![0]!);
  return callee.name.endsWith('Async') ? types.annotations.ofLibrary(libraryOf(file, '', 'Task$1'), [made]) : made;
}
