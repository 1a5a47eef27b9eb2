// The linker's first question: which declaration, and which type, does an expression denote?
// It follows the language's own checker, so an annotation outranks the value behind it.
import type { Expr, ExprId, ExprOf, FunctionExpr, LocalExpr, ParameterExpr, Slot } from '../../model/expressions';
import { GLOBAL, type Meaning, type Names } from '../names';
import type { SourceFile } from '../source-file';
import type { FileAnswers, Tracker } from '../tracker';
import { Annotations } from './annotations';
import { addedMember } from './augmentations';
import { builtIn, modelOf } from './library';
import { basesOf, type Property, propertiesOf, propertyOfMeaning, typeOfProperties } from './members';
import { parameterTypeOf, resultOfCall, signaturesOf } from './signatures';
import { awaited, indexedBy, itemOf, outOf, partsOf } from './structure';
import { intersection, LIBRARY, literalType, NOTHING, OTHER, STRING, type Type, union, UNKNOWN } from './type';

const MOST_ITEMS = 16;

export class Types {
  readonly annotations = new Annotations(this);
  private readonly ofExprs: FileAnswers<Expr, Type> = new Map();
  private readonly ofSlots: FileAnswers<Slot, Type> = new Map();
  private readonly results: FileAnswers<FunctionExpr, Type> = new Map();
  private readonly members: FileAnswers<Expr, Property[]> = new Map();

  constructor(
    readonly names: Names,
    readonly tracker: Tracker,
  ) {}

  /** The declarations that a name, an import or a member refers to. */
  declarationsOf(file: SourceFile, id: ExprId): Property[] {
    const expr = file.expr(id);
    if (expr.kind !== 'member') return propertyOfMeaning(this, this.names.meaningOf(file, id));
    return this.tracker.askOf(this.members, file.path, expr, [], () => {
      const receiver = this.typeOf(file, expr.object);
      return addedMember(this, file, receiver, expr.name) ?? propertiesOf(this, receiver, expr.name);
    });
  }

  typeOf(file: SourceFile, id: ExprId): Type {
    const expr = file.expr(id);
    switch (expr.kind) {
      case 'unknown':
        return UNKNOWN;
      case 'literal':
        return literalType(expr.value);
      case 'primitive':
        return expr.name === 'string' ? STRING : OTHER;
      case 'template':
      case 'kindOf':
        return STRING;
      case 'not':
      case 'equals':
        return OTHER;
      case 'pattern':
      case 'tag':
        return LIBRARY;
      case 'object':
        return { kind: 'structure', file, expr, bindings: undefined };
      case 'function':
      case 'class':
        return { kind: expr.kind, file, expr, bindings: undefined } as Type;
      case 'name':
      case 'import':
      case 'member':
        return typeOfProperties(this, this.declarationsOf(file, id));
      default:
        return this.tracker.askOf(this.ofExprs, file.path, expr, UNKNOWN, () => this.compute(file, expr));
    }
  }

  /** A list that is written in place keeps the type of each item. */
  typeOfArgument(file: SourceFile, id: ExprId): Type {
    const expr = file.expr(id);
    const isFixed =
      expr.kind === 'array' &&
      expr.items.length <= MOST_ITEMS &&
      expr.items.every((item) => file.expr(item).kind !== 'spread');
    return isFixed
      ? { kind: 'tuple', parts: expr.items.map((item) => this.typeOfArgument(file, item)) }
      : this.typeOf(file, id);
  }

  typeOfMeaning(meaning: Meaning): Type {
    if (meaning.kind === 'place') return this.typeOfSlot(meaning.file, meaning.slot);
    if (meaning.kind === 'module') return meaning;
    const place = modelOf(meaning);
    const model = place && this.typeOfSlot(place.file, place.slot);
    if (model && meaning.module === GLOBAL && model.kind !== 'unknown') return model;
    return { kind: 'library', module: meaning.module, name: meaning.name, model, mayBeOurs: meaning.isMissing };
  }

  typeOfSlot(file: SourceFile, slot: Slot): Type {
    return this.tracker.askOf(this.ofSlots, file.path, slot, UNKNOWN, () => {
      const own = this.declaredTypeOf(file, slot);
      if (!slot.attached) return own ?? UNKNOWN;
      const attached: Type = { kind: 'attached', file, slots: slot.attached };
      // An assignment adds a member to a function or in a script; elsewhere it only writes one that the type has.
      const isExtensible =
        slot.attached.some((member) => member.own) || own?.kind === 'function' || /\.[cm]?jsx?$/.test(file.path);
      return !own ? attached : isExtensible ? intersection([own, attached]) : own;
    });
  }

  /** What a function returns, in terms of its type parameters. */
  resultOf(file: SourceFile, expr: FunctionExpr): Type {
    if (expr.returnType !== undefined) return this.annotations.evaluate(file, expr.returnType);
    return this.tracker.askOf(this.results, file.path, expr, NOTHING, () => {
      const result = expr.returns
        ? union(expr.returns.map((returned) => this.typeOfArgument(file, returned.expr)))
        : UNKNOWN;
      return expr.async ? builtIn('Promise', { kind: 'awaited', of: result }) : result;
    });
  }

  private declaredTypeOf(file: SourceFile, slot: Slot): Type | undefined {
    if (slot.type !== undefined) return this.annotations.evaluate(file, slot.type);
    if (slot.overloads) return intersection(slot.overloads.map((id) => this.typeOf(file, id)));
    if (slot.getter) return this.resultOf(file, file.expr(slot.value!) as FunctionExpr);
    const initial = slot.value === undefined ? undefined : this.typeOf(file, slot.value);
    if (initial?.kind === 'class' && slot.declares) return { ...initial, isClosed: true };
    return slot.assigned && (!initial || initial.kind === 'nothing')
      ? union(slot.assigned.map((id) => this.typeOf(file, id)))
      : initial;
  }

  private compute(file: SourceFile, expr: Expr): Type {
    const of = (id: ExprId): Type => this.typeOf(file, id);
    switch (expr.kind) {
      case 'call':
        return resultOfCall(this, file, expr);
      case 'local':
        return this.ofLocal(file, expr);
      case 'parameter':
        return this.ofParameter(file, expr);
      case 'this':
      case 'super':
        return this.ofReceiver(file, expr);
      case 'index':
        return indexedBy(this, of(expr.object), of(expr.key));
      case 'item':
      case 'spread':
        return itemOf(this, of(expr.of));
      case 'await':
        return awaited(this, of(expr.of));
      case 'promise':
        return builtIn('Promise', of(expr.of));
      case 'array':
        // In a long list of literals, the first stand for the rest.
        if (expr.items.slice(MOST_ITEMS).some((item) => /^(name|call)$/.test(file.expr(item).kind)))
          this.tracker.past('list items', undefined);
        return builtIn('Array', union(expr.items.slice(0, MOST_ITEMS).map(of)));
      case 'conditional':
        return union([of(expr.then), of(expr.otherwise)]);
      case 'logical':
        return expr.operator === '&&' ? of(expr.right) : union([of(expr.left), of(expr.right)]);
      default:
        return UNKNOWN;
    }
  }

  private ofLocal(file: SourceFile, { type, value, origin, states, attached }: LocalExpr): Type {
    if (attached && type === undefined)
      return intersection([this.typeOf(file, value!), { kind: 'attached', file, slots: attached }]);
    if (type !== undefined) {
      const declared = this.annotations.evaluate(file, type);
      // `x as any` silences the checker and changes nothing of what is called.
      return declared.kind === 'unknown' && value !== undefined ? this.typeOf(file, value) : declared;
    }
    const kept = origin === undefined ? NOTHING : this.typeOf(file, origin);
    if (kept.kind !== 'nothing' && kept.kind !== 'unknown') return kept;
    if (states)
      return union(
        states
          .filter((id) => id !== origin)
          .slice(0, MOST_ITEMS)
          .map((id) => this.typeOf(file, id)),
      );
    return value === undefined ? NOTHING : this.typeOf(file, value);
  }

  private ofParameter(file: SourceFile, { type, function: owner, index, fallback, rest }: ParameterExpr): Type {
    if (type !== undefined) return this.annotations.evaluate(file, type);
    if (rest) return builtIn('Array', UNKNOWN);
    const { expected } = file.expr(owner) as FunctionExpr;
    const context = expected === undefined ? UNKNOWN : this.annotations.evaluate(file, expected);
    const signatures = signaturesOf(this, context);
    const signature = signatures.find(({ expr }) => expr.parameters.length > index) ?? signatures[0];
    if (signature) return parameterTypeOf(this, signature, index);
    const libraries = partsOf(this, context).filter((part) => part.kind === 'library');
    return libraries.length > 0
      ? union(libraries.map((library) => outOf(this, library)))
      : fallback === undefined
        ? UNKNOWN
        : this.typeOf(file, fallback);
  }

  private ofReceiver(file: SourceFile, receiver: ExprOf<'this' | 'super'>): Type {
    const expr = file.expr(receiver.owner);
    if (expr.kind !== 'class' && expr.kind !== 'shape')
      return receiver.kind === 'this' ? this.typeOf(file, receiver.owner) : UNKNOWN;
    if (receiver.kind === 'this')
      return receiver.static ? this.typeOf(file, receiver.owner) : { kind: 'parameter', file, expr };
    if (receiver.static && expr.kind === 'class' && expr.base !== undefined) return this.typeOf(file, expr.base);
    return basesOf(this, { kind: 'structure', file, expr, bindings: undefined })[0] ?? UNKNOWN;
  }
}
