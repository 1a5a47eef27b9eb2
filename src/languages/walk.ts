// The state of a walk over one file's syntax, and the steps that are the same in every language.
import { type CallExpr, type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../model/expressions';
import type { FactsBuilder } from './facts-builder';
import { Locals } from './locals';

/** Yields the type that the context demands of an expression. It is lazy since few expressions need it. */
export type Expectation = ((() => ExprId) & { isStated?: true }) | undefined;

/** The expectation that an annotation makes. */
export function stated(type: ExprId | undefined): Expectation {
  return type === undefined ? undefined : Object.assign(() => type, { isStated: true as const });
}

export interface OpenFunction {
  expr: FunctionExpr;
  parameterBit: number;
  expectedResult: Expectation;
  /** The tests of the enclosing branches. */
  tests: ExprId[];
  /** Tests that hold because the code would else have left already. */
  passed: ExprId[];
}

const MOST_TESTS_OF_A_CALL = 6;

export class Walk {
  readonly locals: Locals;
  /** From the outermost to the present one. */
  readonly functions: OpenFunction[] = [];
  /** Steps that need all top-level names to be known. */
  readonly atEnd: (() => void)[] = [];

  constructor(readonly builder: FactsBuilder) {
    this.locals = new Locals(builder);
  }

  /** Lowers code that runs only if `test` holds. */
  inBranch(test: ExprId, lower: () => void): void {
    const tests = this.functions.at(-1)?.tests;
    tests?.push(test);
    this.locals.inBranch(test, lower);
    tests?.pop();
  }

  /** Lowers code that may run any number of times, or not at all. */
  perhaps(lower: () => void): void {
    this.inBranch(UNKNOWN_EXPR, () => this.locals.inBlock(lower));
  }

  /** Lowers the body of a function. `expected` is what the context demands of the function. */
  inBody(expr: FunctionExpr, expected: Expectation, lower: () => void): void {
    const { returnType } = expr;
    const expectedResult =
      returnType === undefined
        ? expected && ((): ExprId => this.builder.add({ kind: 'returnOf', of: expected() }))
        : stated(returnType);
    expr.returns = [];
    this.functions.push({ expr, parameterBit: this.locals.parameterBit, expectedResult, tests: [], passed: [] });
    lower();
    this.functions.pop();
  }

  addReturn(expr: ExprId): void {
    const open = this.functions.at(-1);
    open?.expr.returns!.push(open.tests.length > 0 ? { expr, when: [...open.tests] } : { expr });
  }

  /** Adds a call and its site. `lowerArguments` gets what the callee expects at each position, or under a name. */
  addCall(
    call: CallExpr,
    lowerArguments: (expectedAt: (index: number, name?: string) => Expectation) => ExprId[],
  ): ExprId {
    const { builder } = this;
    const id = builder.add(call);
    const firstSite = builder.facts.sites.length;
    const mentions = this.locals.mentionsOf(() => {
      call.args = lowerArguments(
        (index, name) => () => builder.shared(`${id}@${name ?? index}`, { kind: 'argumentOf', call: id, index, name }),
      );
    });
    call.siteCount = builder.facts.sites.length - firstSite || undefined;
    builder.site('call', id, call.line);
    const present = this.functions.at(-1);
    if (!present) call.isEager = true;
    if (!present || mentions === 0) return id;
    const tests = [...present.passed, ...present.tests]
      .filter((test) => test !== UNKNOWN_EXPR)
      .slice(-MOST_TESTS_OF_A_CALL);
    const when = tests.length > 0 ? tests : undefined;
    (present.expr.forwards ??= []).push({ expr: id, when });
    for (const { expr, parameterBit } of this.functions.slice(0, -1)) {
      if (mentions & parameterBit) (expr.forwards ??= []).push({ expr: id, when, isNested: true });
    }
    return id;
  }
}
