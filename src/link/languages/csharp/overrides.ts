// Which members stand in for which, and which of them a library can call.
import type { Slot } from '../../../model/expressions';
import type { Place } from '../../source-file';
import { propertiesOf } from '../../types/members';
import type { LibraryType, Type } from '../../types/type';
import type { Types } from '../../types/types';
import { classOf } from './members';
import { has, isStatic } from './traits';

/** The methods of the interfaces that many classes implement beside their own work. */
const ASKED_FOR = new Map([
  ['IDisposable', 'Dispose'],
  ['IAsyncDisposable', 'DisposeAsync'],
  ['ICloneable', 'Clone'],
  ['IComparable', 'CompareTo'],
  ['IEquatable', 'Equals'],
  ['IEnumerable', 'GetEnumerator'],
]);
/** Attributes that only describe a method. The endpoints that call an action have edges of their own. */
const CALLS_NOTHING =
  /^(Http[A-Z]\w+|Route|Authorize|AllowAnonymous|Produces\w*|Consumes|Endpoint\w+|Obsolete|MethodImpl|Pure|SuppressMessage|DoesNotReturn)$/;

export function overrides({ slot }: Place, base: Place, types: Types, bases: readonly Type[]): boolean {
  if (!has(base.slot, 'interface')) return has(slot, 'override');
  const { declarations } = base.file.facts;
  const contract = declarations[declarations[base.slot.node]!.owner]!.name.replace(/.*\./, '');
  if (has(slot, `explicit ${contract}`)) return true;
  // An interface that only the base class names is implemented there, whatever an heir hides.
  const isNamed = bases.some(
    (type) => !classOf(types, type) && propertiesOf(types, type, slot.name).some((each) => each.slot),
  );
  return isNamed && has(slot, 'public') && !has(slot, 'interface');
}

export function isCalledBy({ name = '' }: LibraryType, method: Slot): boolean {
  const base = name.replace(/^.*\.|\$\d+$/g, '');
  if (CALLS_NOTHING.test(base)) return false;
  if (/^Controller(Base)?$/.test(base)) return has(method, 'override');
  if (ASKED_FOR.has(base)) return method.name === ASKED_FOR.get(base);
  // An attribute may have any method called, and so does Unity.
  if (method.decorators?.some(Boolean) || base.endsWith('Behaviour')) return true;
  const isOpen = method.traits!.some((trait) => /^(public|override|explicit .*)$/.test(trait));
  return isOpen && !isStatic(method);
}
