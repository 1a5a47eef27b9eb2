// The linker's second question: which constant values can an expression have?
// Outside any call the answers are memoised for the project; inside one, only for the question at hand.
import { flatMap, NONE } from '../../model/collections';
import type { Expr, ExprId, ExprOf, LocalExpr, Slot } from '../../model/expressions';
import type { Meaning, Names } from '../names';
import { type Place, slotsNamed, type SourceFile } from '../source-file';
import type { Question, Tracker } from '../tracker';
import { placesOf } from '../types/members';
import type { Types } from '../types/types';
import { findCallees, methodsAmong } from './callees';
import { evaluateCall, resultOf, withSpreadsOpened } from './calls';
import { branch, equality, kindName, logical, negation } from './conditions';
import { indexOf, memberOf } from './members';
import { areAllUnknown, distinct, each } from './options';
import { anyItem, parameterValue } from './parameters';
import { concatenate } from './text';
import { libraryExport, valuesOfType } from './typed-values';
import {
  ABSENT,
  type Frame,
  instanceOf,
  isAbsent,
  type Lazy,
  type LibraryCall,
  literalValue,
  only,
  type Option,
  optionOf,
  type Options,
  stringOf,
  UNKNOWN_VALUE,
  type Value,
} from './value';

/** The module of built-in elements. */
export const MARKUP = 'markup';

function withReceiver(option: Option, self: Value): Option {
  const { value, place, when } = option;
  if (value.kind !== 'function') return option;
  const { file, expr, frame, args } = value;
  return optionOf({ kind: 'function', file, expr, frame, self, args }, place, when);
}

/** What frameworks know of their libraries. */
export interface LibraryModels {
  result(call: LibraryCall): Options | undefined;
  callbackArgument(call: LibraryCall, property?: string): Options | undefined;
}

export class Values {
  readonly names: Names;
  readonly tracker: Tracker;
  private readonly memoised: Question<SourceFile, ExprId, Options> = {
    fallback: UNKNOWN_VALUE,
    compute: (file, id) => this.compute(file, id, file.expr(id), undefined),
  };
  /** What a call may reach, with the parameters of the functions around it unknown. */
  readonly callees: Question<SourceFile, ExprId, Options> = {
    fallback: UNKNOWN_VALUE,
    compute: (file, id) => findCallees(this, file, id, undefined),
  };

  constructor(
    readonly types: Types,
    readonly libraries: LibraryModels,
  ) {
    this.names = types.names;
    this.tracker = types.tracker;
  }

  of(lazy: Lazy | undefined): Options {
    return !lazy ? ABSENT : 'id' in lazy ? this.evaluate(lazy.file, lazy.id, lazy.frame) : lazy;
  }

  member(lazy: Lazy | undefined, name: string): Options {
    return each(this.of(lazy), (value) => memberOf(this, value, name));
  }

  /** Those of its values that are strings and wholly known. */
  strings(lazy: Lazy | undefined): string[] {
    return this.of(lazy).flatMap(({ value }) => stringOf(value) ?? []);
  }

  /** The items of a list, and of the lists in it; a value that is no list counts as its only item. */
  flatten(lazy: Lazy | undefined): Options {
    return this.of(lazy).flatMap((option) => {
      const { value } = option;
      if (value.kind !== 'array') return isAbsent(value) ? [] : option;
      return this.tracker.step(UNKNOWN_VALUE, () => value.items.flatMap((item) => this.flatten(item)));
    });
  }

  evaluate(file: SourceFile, id: ExprId, frame?: Frame): Options {
    const expr = file.expr(id);
    switch (expr.kind) {
      case 'unknown':
      case 'primitive':
        return UNKNOWN_VALUE;
      case 'literal':
        return literalValue(expr.value);
      case 'pattern':
        return only(expr);
      case 'tag':
        return only(libraryExport(MARKUP, expr.name));
      case 'function':
        return only({ kind: 'function', file, expr, frame, self: undefined, args: undefined });
      case 'class':
        return only({ kind: 'class', file, expr, frame });
      case 'firstOf':
        return this.evaluate(file, this.types.chosen(file, id), frame);
      case 'name':
      case 'import':
        frame = undefined;
    }
    if (!frame) return this.tracker.ask(this.memoised, file, id);
    const known = this.tracker.notesOn<Expr, Options>(frame);
    let options = known.get(expr);
    if (!options) {
      known.set(expr, UNKNOWN_VALUE);
      if (!this.tracker.enter()) return UNKNOWN_VALUE;
      known.set(expr, (options = this.tracker.leave(this.compute(file, id, expr, frame))));
    }
    return options;
  }

  ofMeaning(meaning: Meaning | undefined): Options {
    if (meaning?.kind === 'place') return this.ofSlot(meaning.file, meaning.slot);
    return !meaning
      ? UNKNOWN_VALUE
      : only(meaning.kind === 'module' ? meaning : libraryExport(meaning.module, meaning.name));
  }

  /** `self` becomes the receiver of a method. */
  ofSlot(file: SourceFile, slot: Slot, frame?: Frame, self?: Value): Options {
    let options = slot.value === undefined ? NONE : this.evaluate(file, slot.value, frame);
    if (slot.assigned) {
      const assigned = flatMap(slot.assigned, (id) => this.evaluate(file, id, frame));
      options = distinct([...options, ...assigned]).filter(({ value }) => !isAbsent(value));
    } else options = distinct(options);
    if (self) options = options.map((option) => withReceiver(option, self));
    if (slot.getter) options = each(options, (getter) => resultOf(this, getter, []));
    if (slot.type !== undefined && areAllUnknown(options))
      options = valuesOfType(this.types, this.types.typeOfSlot(file, slot)) ?? options;
    if (options.length === 0) options = UNKNOWN_VALUE;
    if (!slot.own) return options;
    const place = { file, slot };
    return options.map(({ value, when }) => optionOf(value, place, when));
  }

  /** The common kinds. It has no closure, which would cost each of its calls an allocation. */
  private compute(file: SourceFile, id: ExprId, expr: Expr, frame: Frame | undefined): Options {
    switch (expr.kind) {
      case 'name':
      case 'import':
        return this.ofMeaning(this.names.meaningOf(file, id));
      case 'object':
        return only({ kind: 'object', file, expr, frame });
      case 'member':
        return this.ofMember(file, id, expr, frame);
      case 'call':
        return this.orTyped(file, id, evaluateCall(this, file, expr, frame));
      case 'local':
        return this.ofLocal(file, id, expr, frame);
      case 'parameter':
        return this.orTyped(file, id, parameterValue(this, file, expr, frame));
      case 'array':
        return only({ kind: 'array', items: withSpreadsOpened(this, file, expr.items, frame) });
      case 'item':
        return anyItem(this, { file, id: expr.of, frame });
      case 'await':
      case 'promise':
        return this.evaluate(file, expr.of, frame);
      case 'logical':
        return logical(this, file, expr, frame);
      case 'not':
        return each(this.evaluate(file, expr.of, frame), negation);
      case 'kindOf':
        return each(this.evaluate(file, expr.of, frame), kindName);
      case 'this':
      case 'super':
        return this.ofReceiver(file, expr, frame);
      default:
        return this.ofCompound(file, expr, frame);
    }
  }

  private ofCompound(file: SourceFile, expr: Expr, frame: Frame | undefined): Options {
    const of = (inner: ExprId): Options => this.evaluate(file, inner, frame);
    switch (expr.kind) {
      case 'index':
        return each(of(expr.object), (object) => each(of(expr.key), (key) => indexOf(this, object, key)));
      case 'template':
        return expr.sum &&
          expr.parts.some((part) => file.expr(part).kind === 'literal' && of(part)[0]!.value.kind === 'constant')
          ? UNKNOWN_VALUE
          : concatenate(expr.parts.map((part) => () => of(part)));
      case 'conditional':
        return branch(this, file, expr.test, frame, (outcome) => of(outcome ? expr.then : expr.otherwise));
      case 'equals':
        return each(of(expr.left), (left) => each(of(expr.right), (right) => equality(left, right)));
      default:
        return UNKNOWN_VALUE;
    }
  }

  private orTyped(file: SourceFile, id: ExprId, options: Options): Options {
    return (areAllUnknown(options) && valuesOfType(this.types, this.types.typeOf(file, id))) || options;
  }

  private ofMember(
    file: SourceFile,
    id: ExprId,
    { object, name }: ExprOf<'member'>,
    frame: Frame | undefined,
  ): Options {
    const options = each(this.evaluate(file, object, frame), (value, { place }) => {
      const attached = place?.slot.attached && slotsNamed(place.slot.attached, name)[0];
      if (!attached) return memberOf(this, value, name);
      const added = this.ofSlot(place.file, attached);
      return value.kind === 'object'
        ? distinct([...memberOf(this, value, name).filter((own) => !isAbsent(own.value)), ...added])
        : added;
    });
    for (const { value } of options) if (value.kind !== 'unknown' && value.kind !== 'library') return options;
    const places = placesOf(this.types.declarationsOf(file, id));
    const receivers = file.isScript || places.length !== 1 ? NONE : this.evaluate(file, object, frame);
    // An extension or a mixin may work its answer out from what the instance was made with.
    if (receivers.length > 0 && receivers.every(({ value }) => value.kind === 'instance' && value.args)) {
      const { file: home, slot } = places[0]!;
      if (slot.getter || (slot.value !== undefined && home.expr(slot.value).kind === 'function'))
        return each(receivers, (self) => this.ofSlot(home, slot, undefined, self));
    }
    const methods = methodsAmong(this, places);
    if (methods.length > 0) return methods;
    const clients = places.length > 0 && areAllUnknown(options) ? this.clientsAmong(places) : NONE;
    return clients.length > 0 ? clients : this.orTyped(file, id, options);
  }

  /** An object that a library hands on, such as a request's context, holds the clients that it was made with. */
  private clientsAmong(places: readonly Place[]): Options {
    return flatMap(places, ({ file, slot }) =>
      slot.value !== undefined && file.expr(slot.value).kind === 'name' ? this.ofSlot(file, slot) : NONE,
    ).filter(({ value }) => value.kind === 'library' && value.call);
  }

  private ofLocal(file: SourceFile, id: ExprId, { value, states, type }: LocalExpr, frame: Frame | undefined): Options {
    if (!states) {
      if (value === undefined) return ABSENT;
      const options = this.evaluate(file, value, frame);
      return type === undefined ? options : this.orTyped(file, id, options);
    }
    const given = distinct(flatMap(states, (state) => this.evaluate(file, state, frame))).filter(
      (option) => !isAbsent(option.value),
    );
    return this.orTyped(file, id, given.length > 0 ? given : UNKNOWN_VALUE);
  }

  private ofReceiver(file: SourceFile, receiver: ExprOf<'this' | 'super'>, innermost: Frame | undefined): Options {
    const expr = file.expr(receiver.owner);
    const made = (value: Value): Options =>
      value.kind === 'class' && !receiver.static ? only(instanceOf(value)) : only(value);
    if (receiver.kind === 'super')
      return expr.kind === 'class' && expr.base !== undefined
        ? each(this.evaluate(file, expr.base), made)
        : UNKNOWN_VALUE;
    for (let frame = innermost; frame; frame = frame.parent) if (frame.self) return only(frame.self);
    if (expr.kind === 'class' && expr.addsTo !== undefined)
      return valuesOfType(this.types, this.types.annotations.evaluate(file, expr.addsTo)) ?? UNKNOWN_VALUE;
    return each(this.evaluate(file, receiver.owner), made);
  }
}
