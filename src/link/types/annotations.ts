// The type that an annotation stands for.
import type { Expr, ExprId, ExprOf } from '../../model/expressions';
import { GLOBAL, type LibraryName } from '../names';
import type { SourceFile } from '../source-file';
import type { Question } from '../tracker';
import { expectedArgument } from './calls';
import { evaluateConditional } from './conditional-types';
import { builtIn, modelOf } from './library';
import { instancesOf, returnTypeOf, signaturesOf } from './signatures';
import { awaited, indexedBy, itemOf, keysOf } from './structure';
import {
  bind,
  type Bindings,
  boundTo,
  declaredType,
  type Deferred,
  instantiate,
  intersection,
  libraryType,
  literalType,
  OTHER,
  STRING,
  type Type,
  union,
  UNKNOWN,
} from './type';
import type { Types } from './types';

/** Operators that the table of library types uses and cannot express. */
const INTRINSICS = new Map<string, (args: Type[]) => Type>([
  ['Omit', ([of = UNKNOWN, keys = UNKNOWN]) => ({ kind: 'omitted', of, keys })],
  ['Awaited', ([of = UNKNOWN]) => ({ kind: 'awaited', of })],
  ['AwaitedEach', ([of = UNKNOWN]) => ({ kind: 'awaited', of, each: true })],
]);

const DECLARES_TYPE = /^(alias|class|shape)$/;

export class Annotations {
  private readonly plain: Question<SourceFile, ExprId, Type> = {
    fallback: UNKNOWN,
    compute: (file, id) => this.compute(file, file.expr(id)),
  };
  private readonly expanded: Question<SourceFile, Expr, Type> = {
    fallback: UNKNOWN,
    compute: (file, expr) => this.workOut(file, expr, undefined),
  };

  constructor(private readonly types: Types) {}

  /** Type parameters that `bindings` lacks stay in the result. */
  evaluate(file: SourceFile, id: ExprId, bindings?: Bindings): Type {
    const expr = file.expr(id);
    switch (expr.kind) {
      case 'literal':
        return literalType(expr.value, true);
      case 'primitive':
        return expr.name === 'string' ? STRING : OTHER;
      case 'typeParameter':
        return boundTo(bindings, expr) ?? { kind: 'parameter', file, expr };
      case 'shape':
        return declaredType('structure', file, expr, bindings);
      case 'function':
      case 'mapped':
        return declaredType(expr.kind, file, expr, bindings) as Type;
      case 'keyOf':
      case 'indexed':
      case 'conditionalType':
      case 'typeOf':
        return declaredType('deferred', file, expr, bindings);
      case 'unknown':
        return UNKNOWN;
      default:
        return instantiate(this.types.tracker.ask(this.plain, file, id), bindings);
    }
  }

  /** One step of working a deferred type out. */
  expand({ file, expr, bindings }: Deferred): Type {
    return bindings ? this.workOut(file, expr, bindings) : this.types.tracker.ask(this.expanded, file, expr);
  }

  private workOut(file: SourceFile, expr: Expr, bindings: Bindings): Type {
    const of = (id: ExprId): Type => this.evaluate(file, id, bindings);
    if (expr.kind === 'alias') return of(expr.type);
    if (expr.kind === 'typeOf') return instantiate(this.types.typeOf(file, expr.of), bindings);
    if (expr.kind === 'keyOf') return keysOf(this.types, of(expr.of));
    if (expr.kind === 'indexed') return indexedBy(this.types, of(expr.object), of(expr.key));
    return expr.kind === 'conditionalType' ? evaluateConditional(this.types, file, expr, bindings) : UNKNOWN;
  }

  /** Binds type parameters to arguments, or else to their defaults. */
  bindAll(
    file: SourceFile,
    parameters: readonly ExprId[] = [],
    args: readonly (Type | undefined)[],
    bindings: Bindings,
  ): Bindings {
    parameters.forEach((id, index) => {
      const parameter = file.expr(id) as ExprOf<'typeParameter'>;
      const fallback = parameter.fallback ?? parameter.constraint;
      bindings = bind(
        parameter,
        args[index] ?? (fallback === undefined ? UNKNOWN : this.evaluate(file, fallback, bindings)),
        bindings,
      );
    });
    return bindings;
  }

  private compute(file: SourceFile, expr: Expr): Type {
    const { types } = this;
    const of = (id: ExprId): Type => this.evaluate(file, id);
    switch (expr.kind) {
      case 'typeName':
        return this.named(file, expr.target, expr.args?.map(of) ?? []);
      case 'union':
        return union(expr.parts.map(of));
      case 'intersection':
      case 'tuple':
        return { kind: expr.kind, parts: expr.parts.map(of) };
      case 'arrayOf':
        return builtIn('Array', of(expr.of));
      case 'itemOf':
        return itemOf(types, of(expr.of));
      case 'instanceOf':
        return instancesOf(types, types.typeOf(file, expr.of));
      case 'returnOf':
        return union(
          signaturesOf(types, of(expr.of)).map((signature) => awaited(types, returnTypeOf(types, signature))),
        );
      case 'guarded': {
        const guard = signaturesOf(types, types.typeOf(file, expr.callee)).find(
          (signature) => signature.expr.asserts !== undefined && !signature.expr.typeParameters,
        );
        return guard ? this.evaluate(guard.file, guard.expr.asserts!, guard.bindings) : types.typeOf(file, expr.value);
      }
      case 'argumentOf':
        return expectedArgument(types, file, file.expr(expr.call) as ExprOf<'call'>, expr.index, expr.name);
      default:
        return UNKNOWN;
    }
  }

  private named(file: SourceFile, target: ExprId, args: Type[]): Type {
    const local = file.expr(target);
    if (local.kind === 'local')
      return local.value === undefined || !DECLARES_TYPE.test(file.expr(local.value).kind)
        ? UNKNOWN
        : this.declared(file, [local.value], args, false);
    const meaning = this.types.meaningOf(file, target);
    if (meaning?.kind === 'library') return this.ofLibrary(meaning, args);
    if (meaning?.kind !== 'place') return UNKNOWN;
    if (meaning.slot.declares) return this.declared(meaning.file, meaning.slot.declares, args, true);
    // A value of the file does not hide a global type of the same name.
    return local.kind === 'name' && meaning.file === file && file.isScript
      ? this.ofLibrary({ kind: 'library', module: GLOBAL, name: local.name }, args)
      : UNKNOWN;
  }

  private declared(file: SourceFile, declarations: ExprId[], args: Type[], isClosed: boolean): Type {
    return intersection(
      declarations.map((id) => {
        const expr = file.expr(id) as ExprOf<'alias' | 'class' | 'shape'>;
        const bindings = this.bindAll(file, expr.typeParameters, args, undefined);
        return expr.kind === 'alias'
          ? declaredType('deferred', file, expr, bindings, isClosed)
          : declaredType('structure', file, expr, bindings, isClosed);
      }),
    );
  }

  ofLibrary(library: LibraryName, args: Type[]): Type {
    const { module, name } = library;
    const intrinsic = module === GLOBAL ? INTRINSICS.get(name) : undefined;
    if (intrinsic) return intrinsic(args);
    const place = modelOf(library, this.types.names.rules);
    const model = place?.slot.declares && this.declared(place.file, place.slot.declares, args, true);
    // An alias such as Python's `Optional` leaves nothing of the library.
    if (model && (module === GLOBAL || (model.kind === 'deferred' && module.includes(':')))) return model;
    return libraryType(module, library.isMissing, name, args.length > 0 ? args : undefined, model);
  }
}
