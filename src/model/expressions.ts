// The small language that every front end lowers to. Expressions refer to each other by their index in one file's table.

export type ExprId = number;

/** Index 0 of every table. */
export const UNKNOWN_EXPR: ExprId = 0;

/** A run of a file's sites, from the first to just past the last. */
export type SiteRange = readonly [start: number, end: number];

/** A named place: a top-level name, or a member of a class, an object, a type or a namespace. */
export interface Slot {
  /** `...` for a spread, and empty where `key` computes the name. */
  name: string;
  key?: ExprId;
  /** The declaration that this is, if `own`, or else the nearest one around it. */
  node: number;
  own?: true;
  /** An imported name stands for this expression and is nothing by itself. */
  alias?: ExprId;
  value?: ExprId;
  /** The annotation. */
  type?: ExprId;
  /** What the name means in a type position: classes, shapes and aliases, which merge. */
  declares?: ExprId[];
  /** Signatures that hide the one of `value`. */
  overloads?: ExprId[];
  /** Values that are assigned elsewhere. */
  assigned?: ExprId[];
  /** Members that are added after the declaration: `Tabs.Panel = …`, or a namespace of the same name. */
  attached?: Slot[];
  decorators?: ExprId[];
  static?: true;
  /** What only the rules and frameworks of its language read, such as `virtual`. */
  traits?: string[];
  /** `value` is a function that yields the member. */
  getter?: true;
  /** On a property that holds code, so that a framework can make it a node or an endpoint's handler. */
  span?: { line: number; endLine: number; sites: SiteRange };
}

/** Holds where all of `when` are truthy. */
export interface Guarded {
  expr: ExprId;
  when?: ExprId[];
}

export interface Forward extends Guarded {
  /** It stands in a function inside this one. */
  isNested?: true;
}

export interface FunctionExpr {
  kind: 'function';
  parameters: ExprId[];
  typeParameters?: ExprId[];
  returnType?: ExprId;
  /** The type that its first argument has where it returns true. */
  asserts?: ExprId;
  /** In source order. Absent for a signature without a body. */
  returns?: Guarded[];
  /** The calls in the body, nested callbacks included, that draw on parameters or on the receiver. */
  forwards?: Forward[];
  /** The type that its context demands, which types parameters that have no annotation. */
  expected?: ExprId;
  async?: true;
  /** It contains markup. */
  renders?: true;
  sites?: SiteRange;
}

export interface ClassExpr {
  kind: 'class';
  node: number;
  members: Slot[];
  typeParameters?: ExprId[];
  /** A value, since a base class may be computed. */
  base?: ExprId;
  baseArguments?: ExprId[];
  implements?: ExprId[];
  /** In place of `base` and `implements` where members are looked up: all the types that it inherits from, in order. */
  bases?: ExprId[];
  /** Set on an interface for which a lambda may be given: its own method that the lambda stands for, if it has one. */
  signatures?: ExprId[];
  /** It is no class of its own, and adds its members and bases to this type. */
  addsTo?: ExprId;
  /** Its only instances are its constants. The last argument of each is written for that one alone. */
  isEnum?: true;
  initializer?: ExprId;
  /** Its further constructors. */
  otherInitializers?: ExprId[];
  /** The initializer's call of its base's. */
  baseCall?: ExprId;
  decorators?: ExprId[];
}

/** An interface or an object type. */
export interface ShapeExpr {
  kind: 'shape';
  members: Slot[];
  typeParameters?: ExprId[];
  extends?: ExprId[];
  signatures?: ExprId[];
  constructs?: ExprId[];
  indexType?: ExprId;
}

export interface CallExpr {
  kind: 'call';
  callee: ExprId;
  /** An element has one: its properties, with `children`. */
  args: ExprId[];
  typeArguments?: ExprId[];
  /** An `operator` is most often built in, so it is not counted among the calls. */
  form?: 'new' | 'element' | 'operator';
  /** The type that its context demands, where that can tell something. */
  expected?: ExprId;
  /** How many sites its arguments hold. They come just before its own. */
  siteCount?: number;
  /** It stands in no function. */
  isEager?: true;
  line: number;
}

export interface ParameterExpr {
  kind: 'parameter';
  function: ExprId;
  index: number;
  name: string;
  type?: ExprId;
  fallback?: ExprId;
  rest?: true;
  optional?: true;
  decorators?: ExprId[];
}

/** A local name, or one state of a local that is reassigned. */
export interface LocalExpr {
  kind: 'local';
  value?: ExprId;
  type?: ExprId;
  /** The declaration of which this is a later state, and whose type it keeps. */
  origin?: ExprId;
  /** As a callback sees it: any of the values that it is ever given. */
  states?: ExprId[];
  /** Members that a local function is given after its declaration. */
  attached?: Slot[];
  /** It only renames a member or an export, so a call of it is a call of that. */
  transparent?: true;
}

export interface ObjectExpr {
  kind: 'object';
  members: Slot[];
  line: number;
  /** It is the last argument of a call, and holds those that are given by name. */
  named?: true;
}

export type ValueExpr =
  | { kind: 'unknown' }
  /** `null` stands for `undefined` too. */
  | { kind: 'literal'; value: string | number | boolean | null }
  /** Some value of a built-in type, or that type. */
  | { kind: 'primitive'; name: 'string' | 'other' }
  | { kind: 'pattern'; source: string; flags: string }
  /** Concatenation. A `sum` is written with `+` and may be arithmetic. */
  | { kind: 'template'; parts: ExprId[]; sum?: true }
  /** A top-level name of the file, or else a global. */
  | { kind: 'name'; name: string }
  /** A bare name that may be a member too: the first of these that the project declares, or else the last. */
  | { kind: 'firstOf'; options: ExprId[] }
  /** An export of a module, or without `name` the module. `required` yields what the module assigns to its exports. */
  | { kind: 'import'; specifier: string; name?: string; required?: true }
  /** A built-in element such as `a`. */
  | { kind: 'tag'; name: string }
  | { kind: 'member'; object: ExprId; name: string }
  | { kind: 'index'; object: ExprId; key: ExprId }
  /** Any item of a collection, as a loop takes it. */
  | { kind: 'item'; of: ExprId }
  | { kind: 'spread'; of: ExprId }
  | { kind: 'await'; of: ExprId }
  | { kind: 'promise'; of: ExprId }
  | { kind: 'not'; of: ExprId }
  /** The name of a value's built-in type. */
  | { kind: 'kindOf'; of: ExprId }
  | { kind: 'equals'; left: ExprId; right: ExprId }
  | { kind: 'logical'; operator: '&&' | '||' | '??'; left: ExprId; right: ExprId }
  | { kind: 'conditional'; test: ExprId; then: ExprId; otherwise: ExprId }
  | { kind: 'array'; items: ExprId[] }
  /** `owner` is a class or an object. */
  | { kind: 'this' | 'super'; owner: ExprId; static?: true }
  | CallExpr
  | ClassExpr
  | FunctionExpr
  | LocalExpr
  | ObjectExpr
  | ParameterExpr;

export type TypeExpr =
  /** `target` is a name, an import, a member of one, or a local that holds the declaration. */
  | { kind: 'typeName'; target: ExprId; args?: ExprId[] }
  | { kind: 'typeParameter'; constraint?: ExprId; fallback?: ExprId }
  | { kind: 'alias'; type: ExprId; typeParameters?: ExprId[] }
  | { kind: 'union' | 'intersection' | 'tuple'; parts: ExprId[] }
  | { kind: 'arrayOf' | 'keyOf' | 'typeOf' | 'instanceOf' | 'returnOf' | 'itemOf'; of: ExprId }
  | { kind: 'indexed'; object: ExprId; key: ExprId }
  | { kind: 'mapped'; parameter: ExprId; keys: ExprId; value: ExprId }
  | { kind: 'conditionalType'; check: ExprId; pattern: ExprId; inferred: ExprId[]; then: ExprId; otherwise: ExprId }
  /** The type of `value` where the call of a type guard has returned true. */
  | { kind: 'guarded'; callee: ExprId; value: ExprId }
  /** The type that a call expects of one of its arguments. */
  | { kind: 'argumentOf'; call: ExprId; index: number; name?: string }
  | ShapeExpr;

export type Expr = ValueExpr | TypeExpr;
export type ExprOf<Kind extends Expr['kind']> = Expr & { kind: Kind };
