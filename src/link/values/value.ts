// Constant values, as far as they can be known without running anything. They are immutable.
import { NONE } from '../../model/collections';
import type { CallExpr, ClassExpr, Expr, ExprId, FunctionExpr, ObjectExpr } from '../../model/expressions';
import type { ModuleMeaning } from '../names';
import type { Place, SourceFile } from '../source-file';
import type { Type } from '../types/type';

/** A value that is not known, and why. */
export interface Unknown {
  kind: 'unknown';
  /** `parameter`: a caller may supply it; `callback`: likewise, but the function is handed to someone else. */
  origin?: 'parameter' | 'callback' | 'environment';
  /** The file of that parameter. */
  home?: SourceFile;
  /** Of the parameter, or of the member that was read last. */
  name?: string;
  /** It is a member of an object that is not known, and may not be there at all. */
  mayBeAbsent?: true;
}

export type TextPart = string | Unknown;

/** One call of a function. Without `args` its parameters are unknown. */
export interface Frame {
  function: FunctionExpr | undefined;
  args?: Lazy[];
  self?: Value;
  /** The frame of the function around this one. */
  parent?: Frame;
  /** The frame in which the call stands. */
  caller?: Frame;
}

interface Written<Kind, Of> {
  kind: Kind;
  file: SourceFile;
  expr: Of;
  frame?: Frame;
}

/** `args` are those that `bind` has fixed. */
export type FunctionValue = Written<'function', FunctionExpr> & { self?: Value; args?: Lazy[] };
export type ClassValue = Written<'class', ClassExpr>;
export type InstanceValue = Written<'instance', ClassExpr> & { args?: Lazy[] };
export type ObjectValue = Written<'object', ObjectExpr>;
export type ElementValue = Written<'element', CallExpr>;

/** Something of a library, known by the way to it: `create().get` of `axios`. Instances are written as calls. */
export interface LibraryValue {
  kind: 'library';
  module: string;
  path: string;
  /** The last name in the path. */
  name: string;
  /** The value of which this is a member, or the result. */
  from?: LibraryValue;
  /** Set on the result of a call that stands in the code. */
  call?: { file: SourceFile; expr: CallExpr; args: Lazy[] };
  /** The calls of the project's functions that handed it out, from the innermost. */
  returnedBy?: { file: SourceFile; expr: CallExpr }[];
  /** Set where the value is known only by its annotation. */
  typeArguments?: Type[];
}

export type LibraryCall = LibraryValue & Required<Pick<LibraryValue, 'from' | 'call'>>;

export interface Constant {
  kind: 'constant';
  value: number | boolean | null;
}

export type Value =
  /** No two strings follow each other. */
  | { kind: 'text'; parts: TextPart[] }
  | Constant
  | { kind: 'pattern'; source: string; flags: string }
  | { kind: 'array'; items: Lazy[] }
  /** An object that no literal spells out: `fields`, over what `sources` hold. */
  | { kind: 'record'; fields: Map<string, Lazy>; sources: Lazy[] }
  | ModuleMeaning
  | ClassValue
  | ElementValue
  | FunctionValue
  | InstanceValue
  | LibraryValue
  | ObjectValue
  | Unknown;

/** The outcome that a test had on the way to a value. */
export interface Guard {
  test: Expr;
  frame: Frame | undefined;
  outcome: boolean;
}

/** One of the values that an expression can have. */
export interface Option {
  value: Value;
  when?: readonly Guard[];
  /** The declaration whose name led to it. */
  place?: Place;
}

export type Options = readonly Option[];

/** An expression that has not been evaluated yet, or the outcome of one that has. */
export type Lazy = { file: SourceFile; id: ExprId; frame?: Frame } | Options;

/** All options have one shape, which V8 reads fastest. */
export function optionOf(value: Value, place?: Place, when?: readonly Guard[]): Option {
  return { value, when, place };
}

export function only(value: Value, place?: Place): Options {
  return [optionOf(value, place)];
}

export function unknownValue(
  origin?: Unknown['origin'],
  home?: SourceFile,
  name?: string,
  mayBeAbsent?: true,
): Unknown {
  return { kind: 'unknown', origin, home, name, mayBeAbsent };
}

export const UNKNOWN_VALUE = only(unknownValue());
export const ABSENT = only({ kind: 'constant', value: null });
export const TRUE = only({ kind: 'constant', value: true });
export const FALSE = only({ kind: 'constant', value: false });

function addParts(text: TextPart[], parts: readonly TextPart[]): TextPart[] {
  for (const part of parts) {
    const last = text.length > 0 ? text[text.length - 1] : undefined;
    if (typeof part === 'string' && typeof last === 'string') text[text.length - 1] = last + part;
    else if (part !== '') text.push(part);
  }
  return text;
}

export function textValue(parts: readonly TextPart[], more: readonly TextPart[] = NONE): Value {
  return { kind: 'text', parts: addParts(addParts([], parts), more) };
}

export function literalValue(value: string | number | boolean | null): Options {
  if (typeof value === 'string') return only({ kind: 'text', parts: value === '' ? [] : [value] });
  return value === null ? ABSENT : typeof value === 'number' ? only({ kind: 'constant', value }) : value ? TRUE : FALSE;
}

/** The string, if all of it is known. */
export function stringOf(value: Value): string | undefined {
  if (value.kind !== 'text' || value.parts.length > 1) return undefined;
  const part = value.parts[0] ?? '';
  return typeof part === 'string' ? part : undefined;
}

/** What a value becomes inside a string. */
export function partsOf(value: Value): TextPart[] {
  if (value.kind === 'text') return value.parts;
  if (value.kind === 'constant' && value.value !== null) return [String(value.value)];
  return [value.kind === 'unknown' ? value : unknownValue()];
}

export function isAbsent(value: Value): boolean {
  return value.kind === 'constant' && value.value === null;
}

export function instanceOf({ file, expr, frame }: ClassValue, args?: Lazy[]): InstanceValue {
  return { kind: 'instance', file, expr, frame, args };
}

export function libraryValue(
  module: string,
  path: string,
  name: string,
  from?: LibraryValue,
  call?: LibraryValue['call'],
  returnedBy?: LibraryValue['returnedBy'],
  typeArguments?: Type[],
): LibraryValue {
  return { kind: 'library', module, path, name, from, call, returnedBy, typeArguments };
}

export function libraryMember(from: LibraryValue, name: string): LibraryValue {
  return libraryValue(from.module, from.path ? `${from.path}.${name}` : name, name, from);
}

export function libraryResult(from: LibraryValue, call?: LibraryValue['call'], typeArguments?: Type[]): LibraryValue {
  return libraryValue(from.module, `${from.path}()`, from.name, from, call, undefined, typeArguments);
}

/** A library value and all that it was reached through, from the last to the first. */
export function lineage(value: LibraryValue): LibraryValue[] {
  const steps: LibraryValue[] = [];
  for (let step: LibraryValue | undefined = value; step; step = step.from) steps.push(step);
  return steps;
}
