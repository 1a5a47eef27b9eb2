// The linker's second question: which constant values can an expression have?
// Outside any call the answers are memoised for the project; inside one, only for the question at hand.
import type { Expr, ExprId, ExprOf, LocalExpr, Slot } from '../../model/expressions';
import type { Meaning, Names } from '../names';
import { slotsNamed, type SourceFile } from '../source-file';
import type { FileAnswers, Tracker } from '../tracker';
import { placesOf } from '../types/members';
import type { Types } from '../types/types';
import { declaredMethods } from './callees';
import { evaluateCall, resultOf, withSpreadsOpened } from './calls';
import { branch, equality, kindName, logical, negation } from './conditions';
import { indexOf, memberOf } from './members';
import { distinct, each } from './options';
import { anyItem, parameterValue } from './parameters';
import { concatenate } from './text';
import { libraryExport, valuesOfType } from './typed-values';
import {
  ABSENT,
  type Frame,
  isAbsent,
  type Lazy,
  type LibraryCall,
  literalValue,
  only,
  type Options,
  stringOf,
  UNKNOWN_VALUE,
  type Value,
} from './value';

/** The module of built-in elements. */
export const MARKUP = 'markup';

function isUnknown(options: Options): boolean {
  return options.every(({ value }) => value.kind === 'unknown');
}

/** What frameworks know of their libraries. */
export interface LibraryModels {
  result(call: LibraryCall): Options | undefined;
  callbackArgument(call: LibraryCall, property?: string): Options | undefined;
}

export class Values {
  readonly names: Names;
  readonly tracker: Tracker;
  private readonly memoised: FileAnswers<Expr, Options> = new Map();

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
      case 'class':
        return only({ kind: expr.kind, file, expr, frame } as Value);
      case 'name':
      case 'import':
        frame = undefined;
    }
    if (!frame)
      return this.tracker.askOf(this.memoised, file.path, expr, UNKNOWN_VALUE, () =>
        this.compute(file, id, expr, undefined),
      );
    const known = this.tracker.scratch(frame, () => new Map<Expr, Options>());
    let options = known.get(expr);
    if (!options) {
      known.set(expr, UNKNOWN_VALUE);
      known.set(expr, (options = this.tracker.step(UNKNOWN_VALUE, () => this.compute(file, id, expr, frame))));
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
    const sources = [...(slot.value === undefined ? [] : [slot.value]), ...(slot.assigned ?? [])];
    const given = distinct(sources.flatMap((id) => this.evaluate(file, id, frame)));
    let options = slot.assigned ? given.filter(({ value }) => !isAbsent(value)) : given;
    if (self)
      options = options.map((option) =>
        option.value.kind === 'function' ? { ...option, value: { ...option.value, self } } : option,
      );
    if (slot.getter) options = each(options, (getter) => resultOf(this, getter, []));
    if (isUnknown(options) && slot.type !== undefined)
      options = valuesOfType(this.types, this.types.typeOfSlot(file, slot)) ?? options;
    if (options.length === 0) options = UNKNOWN_VALUE;
    return slot.own ? options.map((option) => ({ ...option, place: { file, slot } })) : options;
  }

  private compute(file: SourceFile, id: ExprId, expr: Expr, frame: Frame | undefined): Options {
    const of = (inner: ExprId): Options => this.evaluate(file, inner, frame);
    switch (expr.kind) {
      case 'name':
      case 'import':
        return this.ofMeaning(this.names.meaningOf(file, id));
      case 'object':
        return only({ kind: 'object', file, expr, frame });
      case 'member':
        return this.ofMember(file, id, expr, frame);
      case 'index':
        return each(of(expr.object), (object) => each(of(expr.key), (key) => indexOf(this, object, key)));
      case 'call':
        return this.orTyped(file, id, evaluateCall(this, file, expr, frame));
      case 'local':
        return this.ofLocal(file, id, expr, frame);
      case 'parameter':
        return this.orTyped(file, id, parameterValue(this, file, expr, frame));
      case 'template':
        return expr.sum &&
          expr.parts.some((part) => file.expr(part).kind === 'literal' && of(part)[0]!.value.kind === 'constant')
          ? UNKNOWN_VALUE
          : concatenate(expr.parts.map((part) => () => of(part)));
      case 'array':
        return only({ kind: 'array', items: withSpreadsOpened(this, file, expr.items, frame) });
      case 'item':
        return anyItem(this, { file, id: expr.of, frame });
      case 'await':
      case 'promise':
        return of(expr.of);
      case 'conditional':
        return branch(
          this,
          file,
          expr.test,
          frame,
          () => of(expr.then),
          () => of(expr.otherwise),
        );
      case 'logical':
        return logical(this, file, expr, frame);
      case 'not':
        return each(of(expr.of), negation);
      case 'kindOf':
        return each(of(expr.of), kindName);
      case 'equals':
        return each(of(expr.left), (left) => each(of(expr.right), (right) => equality(left, right)));
      case 'this':
      case 'super':
        return this.ofReceiver(file, expr, frame);
      default:
        return UNKNOWN_VALUE;
    }
  }

  private orTyped(file: SourceFile, id: ExprId, options: Options): Options {
    return (isUnknown(options) && valuesOfType(this.types, this.types.typeOf(file, id))) || options;
  }

  private ofMember(
    file: SourceFile,
    id: ExprId,
    { object, name }: ExprOf<'member'>,
    frame: Frame | undefined,
  ): Options {
    const options = each(this.evaluate(file, object, frame), (value, { place }) => {
      const [attached] = slotsNamed(place?.slot.attached ?? [], name);
      if (!place || !attached) return memberOf(this, value, name);
      const added = this.ofSlot(place.file, attached);
      return value.kind === 'object'
        ? distinct([...memberOf(this, value, name).filter((own) => !isAbsent(own.value)), ...added])
        : added;
    });
    if (!options.every(({ value }) => value.kind === 'unknown' || value.kind === 'library')) return options;
    const methods = declaredMethods(this, file, id);
    if (methods.length > 0) return methods;
    // An object that a library hands on, such as a request's context, holds the clients that it was made with.
    const places = isUnknown(options) ? placesOf(this.types.declarationsOf(file, id)) : [];
    const named = places.filter(
      ({ file: home, slot }) => slot.value !== undefined && home.expr(slot.value).kind === 'name',
    );
    const clients = named
      .flatMap((place) => this.ofSlot(place.file, place.slot))
      .filter(({ value }) => value.kind === 'library' && value.call);
    return clients.length > 0 ? clients : this.orTyped(file, id, options);
  }

  private ofLocal(file: SourceFile, id: ExprId, { value, states, type }: LocalExpr, frame: Frame | undefined): Options {
    if (!states) {
      if (value === undefined) return ABSENT;
      const options = this.evaluate(file, value, frame);
      return type === undefined ? options : this.orTyped(file, id, options);
    }
    const given = distinct(states.flatMap((state) => this.evaluate(file, state, frame))).filter(
      (option) => !isAbsent(option.value),
    );
    return this.orTyped(file, id, given.length > 0 ? given : UNKNOWN_VALUE);
  }

  private ofReceiver(file: SourceFile, receiver: ExprOf<'this' | 'super'>, innermost: Frame | undefined): Options {
    const expr = file.expr(receiver.owner);
    const instanceOf = (value: Value): Options =>
      value.kind === 'class' && !receiver.static ? only({ ...value, kind: 'instance' }) : only(value);
    if (receiver.kind === 'super')
      return expr.kind === 'class' && expr.base !== undefined
        ? each(this.evaluate(file, expr.base), instanceOf)
        : UNKNOWN_VALUE;
    for (let frame = innermost; frame; frame = frame.parent) if (frame.self) return only(frame.self);
    return each(this.evaluate(file, receiver.owner), instanceOf);
  }
}
