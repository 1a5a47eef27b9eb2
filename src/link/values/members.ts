// The value of a member of an object, an instance, a class or a module.
import { flatMap } from '../../model/collections';
import type { CallExpr, ClassExpr, FunctionExpr, Slot } from '../../model/expressions';
import { GLOBAL } from '../names';
import { slotsNamed, type SourceFile } from '../source-file';
import { argumentsOfCall } from './calls';
import { distinct, each } from './options';
import {
  ABSENT,
  type ClassValue,
  type Frame,
  instanceOf,
  type InstanceValue,
  isAbsent,
  type Lazy,
  libraryMember,
  libraryResult,
  libraryValue,
  type LibraryValue,
  literalValue,
  type ObjectValue,
  only,
  type Options,
  stringOf,
  UNKNOWN_VALUE,
  unknownValue,
  type Value,
} from './value';
import type { Values } from './values';

const ENVIRONMENT: Options = only(unknownValue('environment'));
const OPEN: Options = only(unknownValue(undefined, undefined, undefined, true));
const GLOBAL_OBJECTS = new Set(['window', 'globalThis', 'self', 'global']);
const MOST_MEMBERS = 200;

/** Takes the last source that has the member. One that is not known is assumed not to hide an earlier one. */
function lastOf(
  values: Values,
  spreads: readonly Lazy[],
  name: string,
  first: () => Options,
  count = spreads.length,
): Options {
  const last = count > 0 ? ofSpread(values, spreads[count - 1]!, name) : first();
  let before: Options | undefined;
  return each(last, (value, { place }) => {
    const isOpen = value.kind === 'unknown' && value.mayBeAbsent;
    if (!isAbsent(value) && !isOpen) return only(value, place);
    before ??= count > 0 ? lastOf(values, spreads, name, first, count - 1) : ABSENT;
    return isOpen
      ? each(before, (other, option) => (isAbsent(other) ? only(value) : only(other, option.place)))
      : before;
  });
}

function ofSpread(values: Values, source: Lazy, name: string): Options {
  const { tracker } = values;
  return each(values.of(source), (value) => {
    if (value.kind === 'library') return OPEN;
    if (value.kind === 'constant' || value.kind === 'text') return ABSENT;
    if (value.kind === 'unknown') return memberOf(values, value, name);
    // An object may be spread into its own next state, which adds nothing new.
    const known = tracker.notesOn<string, Options>(value);
    if (!known.has(name)) {
      known.set(name, ABSENT);
      known.set(name, tracker.enter() ? tracker.leave(memberOf(values, value, name)) : OPEN);
    }
    return known.get(name)!;
  });
}

function keysOfSlot(values: Values, { file, frame }: ObjectValue, slot: Slot): string[] {
  return slot.key === undefined ? [slot.name] : values.strings({ file, id: slot.key, frame });
}

function ofObject(values: Values, object: ObjectValue, name: string): Options {
  const { file, expr, frame } = object;
  const named = slotsNamed(expr.members, name).at(-1);
  const own = named ?? slotsNamed(expr.members, '').findLast((slot) => keysOfSlot(values, object, slot).includes(name));
  const spreads: Lazy[] = [];
  for (const slot of slotsNamed(expr.members, '...'))
    if (!own || expr.members.indexOf(slot) > expr.members.indexOf(own)) spreads.push({ file, id: slot.value!, frame });
  if (spreads.length === 0) return own ? values.ofSlot(file, own, frame, frame && object) : ABSENT;
  return lastOf(values, spreads, name, () => (own ? values.ofSlot(file, own, frame, frame && object) : ABSENT));
}

function baseOf(values: Values, { file, expr, frame }: ClassValue | InstanceValue): Options {
  return expr.base === undefined ? [] : values.evaluate(file, expr.base, frame);
}

function initializerOf(file: SourceFile, expr: ClassExpr): FunctionExpr | undefined {
  return expr.initializer === undefined ? undefined : (file.expr(expr.initializer) as FunctionExpr);
}

/** `level` is the instance as one of the classes in its chain constructs it. */
function ofInstance(values: Values, self: InstanceValue, level: InstanceValue, name: string): Options {
  const { file, expr, args } = level;
  const isPlain = level === self && !args && !level.frame;
  const frame: Frame | undefined = isPlain
    ? undefined
    : { function: initializerOf(file, expr), args, self, parent: level.frame, caller: undefined };
  const slot = values.names.classMember(file, expr, name, false);
  if (slot && (slot.value !== undefined || slot.assigned))
    return values.ofSlot(file, slot, frame, isPlain ? undefined : self);
  const bases = baseOf(values, level);
  // A subclass may still supply it.
  if (slot || bases.length === 0) return only(unknownValue('parameter', self.file, name));
  const baseCall = expr.baseCall === undefined ? undefined : (file.expr(expr.baseCall) as CallExpr);
  const baseArgs = baseCall ? argumentsOfCall(values, file, baseCall, frame) : args;
  return each(bases, (base) => {
    if (base.kind === 'library') return only(libraryMember(libraryResult(base), name));
    if (base.kind !== 'class') return UNKNOWN_VALUE;
    return values.tracker.step(UNKNOWN_VALUE, () => ofInstance(values, self, instanceOf(base, baseArgs), name));
  });
}

function ofClass(values: Values, self: ClassValue, level: ClassValue, name: string): Options {
  const slot = values.names.classMember(level.file, level.expr, name, true);
  if (slot) return values.ofSlot(level.file, slot, level.frame, level === self ? undefined : self);
  if (name === 'name') return literalValue(level.file.facts.declarations[level.expr.node]?.name ?? '');
  const inherited = each(baseOf(values, level), (base) =>
    base.kind === 'class'
      ? values.tracker.step(UNKNOWN_VALUE, () => ofClass(values, self, base, name))
      : memberOf(values, base, name),
  );
  return inherited.length > 0 ? inherited : UNKNOWN_VALUE;
}

function ofLibrary(library: LibraryValue, name: string): Options {
  if (library.module !== GLOBAL)
    return only(library.path === '' && name === 'default' ? library : libraryMember(library, name));
  if (GLOBAL_OBJECTS.has(library.path)) return only(libraryValue(GLOBAL, name, name));
  const isEnvironment =
    /^(process|import\.meta|Bun)\.env$/.test(library.path) ||
    (/^(document\.)?location$/.test(library.path) && name === 'origin');
  return isEnvironment ? ENVIRONMENT : only(libraryMember(library, name));
}

export function memberOf(values: Values, value: Value, name: string): Options {
  switch (value.kind) {
    case 'unknown':
      return only(unknownValue(value.origin, value.home, name, true));
    case 'library':
      return ofLibrary(value, name);
    case 'object':
      return ofObject(values, value, name);
    case 'record': {
      const field = value.fields.get(name);
      return field ? values.of(field) : lastOf(values, value.sources, name, () => ABSENT);
    }
    case 'instance':
      return ofInstance(values, value, value, name);
    case 'class':
      return ofClass(values, value, value, name);
    case 'module':
      return values.ofMeaning(values.names.memberOf(value, name));
    case 'array':
      return /^\d+$/.test(name) ? values.of(value.items[Number(name)] ?? UNKNOWN_VALUE) : UNKNOWN_VALUE;
    case 'text':
      // A `URL` is held as its text.
      return name === 'href' || name === 'pathname' ? only(value) : UNKNOWN_VALUE;
    default:
      return isAbsent(value) ? ABSENT : UNKNOWN_VALUE;
  }
}

export interface Entry {
  name: string;
  value: Lazy;
  /** Where it is written. */
  file?: SourceFile;
  slot?: Slot;
}

/** The members of an object whose names are known, spreads included; of two with one name, the later. */
export function entriesOf(values: Values, value: Value, seen = new Set<Value>()): Entry[] {
  // A context's value is often spread into its own next state.
  if (seen.has(value)) return [];
  seen.add(value);
  const spread = (source: Lazy): Entry[] =>
    values.tracker.step([], () => values.of(source).flatMap((option) => entriesOf(values, option.value, seen)));
  let entries: Entry[] = [];
  if (value.kind === 'record')
    entries = [...value.sources.flatMap(spread), ...[...value.fields].map(([name, field]) => ({ name, value: field }))];
  else if (value.kind === 'module' && value.space === undefined)
    entries = values.names.exportNames(value.file).map((name) => ({ name, value: memberOf(values, value, name) }));
  else if (value.kind === 'object') {
    const { file, frame } = value;
    entries = value.expr.members.flatMap((slot) => {
      const member = { file, id: slot.value!, frame };
      return slot.name === '...'
        ? spread(member)
        : keysOfSlot(values, value, slot).map((name) => ({ name, value: member, file, slot }));
    });
  }
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

/** `object[key]`: with an unknown key, any of the members. */
export function indexOf(values: Values, object: Value, key: Value): Options {
  const name = key.kind === 'constant' ? String(key.value) : stringOf(key);
  if (name !== undefined) return memberOf(values, object, name);
  if (object.kind === 'unknown') return only(unknownValue(object.origin, object.home, undefined, true));
  const isSmall = object.kind === 'record' || (object.kind === 'object' && object.expr.members.length <= MOST_MEMBERS);
  const members =
    object.kind === 'array'
      ? values.tracker.upTo(MOST_MEMBERS, 'list items', object.items)
      : isSmall
        ? entriesOf(values, object).map((entry) => entry.value)
        : [];
  if (object.kind === 'library' && key.kind === 'unknown' && key.origin) return only({ ...key, name: undefined });
  return members.length === 0 ? UNKNOWN_VALUE : distinct(flatMap(members, (member) => values.of(member)));
}
