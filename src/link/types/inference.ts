// Works type parameters out by laying a declared type over an actual one.
import type { Expr } from '../../model/expressions';
import { builtInArguments, isLibraryTable } from './library';
import { basesOf, propertiesOf, typeOfProperties } from './members';
import { instancesOf, parameterTypeOf, returnTypeOf, signaturesOf } from './signatures';
import { indexedBy, itemOf, partsOf } from './structure';
import { argumentsOf, boundTo, type Signature, STRING, type Structure, type Type, UNKNOWN } from './type';
import type { Types } from './types';

const DEEPEST_MATCH = 5;

export class Inference {
  private readonly found = new Map<Expr, Type>();

  constructor(
    private readonly types: Types,
    private readonly parameters: readonly Expr[],
  ) {}

  results(): (Type | undefined)[] {
    return this.parameters.map((parameter) => this.found.get(parameter));
  }

  /** The first candidate for a parameter wins. */
  match(pattern: Type, actual: Type, depth = 0): void {
    if (
      depth > DEEPEST_MATCH ||
      actual.kind === 'nothing' ||
      this.found.size === this.parameters.length ||
      !this.mentions(pattern)
    )
      return;
    this.types.tracker.step(undefined, () => {
      if (pattern.kind === 'parameter') {
        if (!this.found.has(pattern.expr) && actual.kind !== 'unknown' && !this.isEmpty(actual))
          this.found.set(pattern.expr, actual);
      } else if (pattern.kind === 'deferred') this.matchDeferred(pattern, actual, depth);
      else if (pattern.kind === 'union') this.matchUnion(pattern.parts, actual, depth);
      else if (pattern.kind === 'intersection') for (const part of pattern.parts) this.match(part, actual, depth);
      else if (pattern.kind === 'awaited' || pattern.kind === 'omitted') this.match(pattern.of, actual, depth);
      else for (const part of partsOf(this.types, actual)) this.matchPart(pattern, part, depth + 1);
    });
  }

  /** `[]` and `null` say nothing of what will be held later. */
  private isEmpty(type: Type): boolean {
    return type.kind === 'tuple' ? type.parts.length === 0 : builtInArguments(type, 'Array')?.[0]?.kind === 'nothing';
  }

  /** Errs towards yes. */
  private mentions(type: Type, depth = 0): boolean {
    const inner = (part: Type): boolean => depth > DEEPEST_MATCH || this.mentions(part, depth + 1);
    if (type.kind === 'parameter') return this.parameters.includes(type.expr);
    if ('parts' in type) return type.parts.some(inner);
    if ('of' in type) return inner(type.of);
    if (type.kind === 'library') return type.args?.some(inner) ?? false;
    if (!('bindings' in type)) return false;
    for (let binding = type.bindings; binding; binding = binding.next) if (inner(binding.type)) return true;
    return !type.isClosed;
  }

  private matchDeferred(pattern: Type & { kind: 'deferred' }, actual: Type, depth: number): void {
    if (actual.kind === 'deferred' && actual.expr === pattern.expr) {
      for (let binding = pattern.bindings; binding; binding = binding.next)
        this.match(binding.type, boundTo(actual.bindings, binding.key) ?? UNKNOWN, depth + 1);
    } else if (pattern.expr.kind === 'alias') this.match(this.types.annotations.expand(pattern), actual, depth + 0.5);
  }

  /** In `T | (() => T)`, a bare parameter takes only what the other alternatives do not. */
  private matchUnion(parts: Type[], actual: Type, depth: number): void {
    for (const isBare of [false, true])
      for (const part of parts) if ((part.kind === 'parameter') === isBare) this.match(part, actual, depth);
  }

  private matchPart(pattern: Type, actual: Type, depth: number): void {
    if (pattern.kind === 'library') {
      if (pattern.model) this.match(pattern.model, actual, depth - 1);
      else if (actual.kind === 'library' && actual.name === pattern.name)
        this.matchEach(pattern.args ?? [], actual.args ?? [], depth);
    } else if (pattern.kind === 'tuple') {
      pattern.parts.forEach((part, index) =>
        this.match(part, typeOfProperties(this.types, propertiesOf(this.types, actual, String(index))), depth),
      );
    } else if (pattern.kind === 'function') {
      const signature = signaturesOf(this.types, actual).at(-1);
      if (signature)
        this.matchSignature(
          pattern,
          signature,
          returnTypeOf(this.types, pattern),
          () => returnTypeOf(this.types, signature),
          depth,
        );
    } else if (pattern.kind === 'structure') this.matchStructure(pattern, actual, depth);
  }

  private matchEach(patterns: Type[], actuals: Type[], depth: number): void {
    patterns.forEach((pattern, index) => this.match(pattern, actuals[index] ?? UNKNOWN, depth));
  }

  private matchSignature(
    pattern: Signature,
    actual: Signature | undefined,
    result: Type,
    actualResult: () => Type,
    depth: number,
  ): void {
    const { types } = this;
    pattern.expr.parameters.forEach((id, index) => {
      const parameter = pattern.file.expr(id);
      if (!actual || parameter.kind !== 'parameter' || parameter.type === undefined) return;
      const declared = types.annotations.evaluate(pattern.file, parameter.type, pattern.bindings);
      const at = (position: number): Type => parameterTypeOf(types, actual, position);
      this.match(
        declared,
        parameter.rest
          ? { kind: 'tuple', parts: actual.expr.parameters.slice(index).map((_, i) => at(index + i)) }
          : at(index),
        depth,
      );
    });
    const isOpen =
      result.kind === 'parameter'
        ? this.parameters.includes(result.expr) && !this.found.has(result.expr)
        : this.mentions(result);
    if (isOpen && this.found.size < this.parameters.length) this.match(result, actualResult(), depth);
  }

  /** The actual type seen as the pattern's class or interface, if it is or extends it. */
  private asInstanceOf(pattern: Structure, actual: Type): Structure | undefined {
    const inner =
      actual.kind === 'library' && actual.model ? [actual.model] : actual.kind === 'intersection' ? actual.parts : [];
    if (actual.kind === 'structure' && actual.expr === pattern.expr) return actual;
    for (const base of (actual.kind === 'structure' ? basesOf(this.types, actual) : inner).flatMap((type) =>
      partsOf(this.types, type),
    )) {
      const found = this.types.tracker.step(undefined, () => this.asInstanceOf(pattern, base));
      if (found) return found;
    }
    return undefined;
  }

  private matchStructure(pattern: Structure, actual: Type, depth: number): void {
    const { types } = this;
    const { file, expr, bindings } = pattern;
    const [item] = builtInArguments(pattern, 'Array') ?? [];
    if (item) return this.match(item, itemOf(types, actual), depth);
    if (actual.kind === 'function' && !actual.file.isScript)
      return signaturesOf(types, pattern).forEach((signature) => this.matchPart(signature, actual, depth));
    const same = this.asInstanceOf(pattern, actual);
    if (same && argumentsOf(same).length > 0) return this.matchEach(argumentsOf(pattern), argumentsOf(same), depth);
    if (expr.kind !== 'shape' || (isLibraryTable(file) && expr.typeParameters)) return;
    for (const signature of expr.constructs ? signaturesOf(types, pattern, true) : []) {
      this.matchSignature(
        signature,
        signaturesOf(types, actual, true)[0],
        returnTypeOf(types, signature),
        () => instancesOf(types, actual),
        depth,
      );
    }
    for (const signature of expr.signatures ? signaturesOf(types, pattern) : [])
      this.matchPart(signature, actual, depth);
    if (expr.indexType !== undefined)
      this.match(types.annotations.evaluate(file, expr.indexType, bindings), indexedBy(types, actual, STRING), depth);
    for (const slot of expr.members) {
      const declared = typeOfProperties(types, [{ file, slot, bindings }]);
      if (this.mentions(declared))
        this.match(declared, typeOfProperties(types, propertiesOf(types, actual, slot.name)), depth);
    }
  }
}
