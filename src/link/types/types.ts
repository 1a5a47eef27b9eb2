// The linker's first question: which declaration, and which type, does an expression denote?
// It follows the language's own checker, so an annotation outranks the value behind it.
import { NONE } from '../../model/collections';
import {
  type CallExpr,
  type Expr,
  type ExprId,
  type ExprOf,
  type FunctionExpr,
  type LocalExpr,
  type ParameterExpr,
  type Slot,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import { GLOBAL, type Meaning, type Names } from '../names';
import type { SourceFile } from '../source-file';
import type { Question, Tracker } from '../tracker';
import { Additions } from './additions';
import { Annotations } from './annotations';
import { addedMember } from './augmentations';
import { calleeAmongOverloads, memberByRules } from './by-rules';
import { resultOfCall } from './calls';
import { builtIn, modelOf } from './library';
import { basesOf, placesOf, propertiesOf, type Property, propertyOfMeaning, typeOfProperties } from './members';
import { parameterTypeOf, signaturesOf } from './signatures';
import { awaited, indexedBy, itemOf, outOf, partsOf } from './structure';
import {
  declaredType,
  intersection,
  LIBRARY,
  libraryType,
  literalType,
  NOTHING,
  OTHER,
  STRING,
  type Type,
  union,
  UNKNOWN,
} from './type';

const MOST_ITEMS = 16;

function isAnnotated(expr: Expr): boolean {
  return (expr.kind === 'local' || expr.kind === 'parameter') && expr.type !== undefined;
}

export class Types {
  readonly annotations = new Annotations(this);
  readonly additions = new Additions(this);
  private readonly ofExprs: Question<SourceFile, ExprId, Type> = {
    fallback: UNKNOWN,
    compute: (file, id) => this.compute(file, file.expr(id)),
  };
  private readonly ofSlots: Question<SourceFile, Slot, Type> = {
    fallback: UNKNOWN,
    compute: (file, slot) => this.ofSlot(file, slot),
  };
  private readonly results: Question<SourceFile, ExprId, Type> = {
    fallback: NOTHING,
    compute: (file, id) => {
      const expr = file.expr(id) as FunctionExpr;
      const result = expr.returns
        ? union(expr.returns.map((returned) => this.typeOfArgument(file, returned.expr)))
        : UNKNOWN;
      return expr.async ? builtIn('Promise', { kind: 'awaited', of: result }) : result;
    },
  };
  private readonly members: Question<SourceFile, ExprId, readonly Property[]> = {
    fallback: NONE,
    compute: (file, id) => {
      const { object, name } = file.expr(id) as ExprOf<'member'>;
      const receiver = this.typeOf(file, object);
      if (!file.isScript) return memberByRules(this, file, receiver, name);
      return addedMember(this, file, receiver, name) ?? propertiesOf(this, receiver, name);
    },
  };
  private readonly choices: Question<SourceFile, ExprId, ExprId> = {
    fallback: UNKNOWN_EXPR,
    compute: (file, id) => {
      const { options } = file.expr(id) as ExprOf<'firstOf'>;
      const isDeclared = (option: ExprId): boolean =>
        this.declarationsOf(file, option).some(({ slot, type }) => slot ?? type.kind === 'module');
      return this.chosen(file, options.slice(0, -1).find(isDeclared) ?? options.at(-1)!);
    },
  };
  private readonly overloaded: Question<SourceFile, ExprId, readonly Property[]> = {
    fallback: NONE,
    compute: (file, id) => calleeAmongOverloads(this, file, file.expr(id) as CallExpr),
  };

  constructor(
    readonly names: Names,
    readonly tracker: Tracker,
  ) {}

  /** The option that holds of a `firstOf`. Any other expression is itself. */
  chosen(file: SourceFile, id: ExprId): ExprId {
    return !file.isScript && file.expr(id).kind === 'firstOf' ? this.tracker.ask(this.choices, file, id) : id;
  }

  /** As that of `Names`, and in other languages than TypeScript also for what a class inherits. */
  meaningOf(file: SourceFile, given: ExprId): Meaning | undefined {
    const id = this.chosen(file, given);
    const expr = file.expr(id);
    if (file.isScript || expr.kind !== 'member') return this.names.meaningOf(file, id);
    const owner = this.tracker.step(undefined, () => this.meaningOf(file, expr.object));
    const named = owner && this.names.memberOf(owner, expr.name);
    const [place] = named ? [] : placesOf(this.declarationsOf(file, id));
    return named ?? (place && { kind: 'place', file: place.file, slot: place.slot });
  }

  /** The declarations that a call reaches, where those of its callee's name may take other arguments. */
  overloadOf(file: SourceFile, call: CallExpr): readonly Property[] | undefined {
    const mayDiffer =
      this.names.rulesOf(file)?.hasOverloads && file.expr(this.chosen(file, call.callee)).kind === 'member';
    return mayDiffer ? this.tracker.ask(this.overloaded, file, file.idOf(call)) : undefined;
  }

  typeOfCallee(file: SourceFile, call: CallExpr): Type {
    const overload = file.isScript ? undefined : this.overloadOf(file, call);
    return overload ? typeOfProperties(this, overload) : this.typeOf(file, call.callee);
  }

  /** The declarations that a name, an import or a member refers to. */
  declarationsOf(file: SourceFile, given: ExprId): readonly Property[] {
    const id = this.chosen(file, given);
    return file.expr(id).kind === 'member'
      ? this.tracker.ask(this.members, file, id)
      : propertyOfMeaning(this, this.names.meaningOf(file, id));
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
        return declaredType('structure', file, expr);
      case 'function':
      case 'class':
        return declaredType(expr.kind, file, expr) as Type;
      case 'name':
      case 'import': {
        const meaning = this.names.meaningOf(file, id);
        return meaning ? this.typeOfMeaning(meaning) : UNKNOWN;
      }
      case 'firstOf':
        return this.typeOf(file, this.chosen(file, id));
      case 'member':
        return typeOfProperties(this, this.tracker.ask(this.members, file, id));
      default:
        return this.tracker.ask(this.ofExprs, file, id);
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
    const place = modelOf(meaning, this.names.rules);
    const model = place && this.typeOfSlot(place.file, place.slot);
    if (model && meaning.module === GLOBAL && model.kind !== 'unknown') return model;
    return libraryType(meaning.module, meaning.isMissing, meaning.name, undefined, model);
  }

  typeOfSlot(file: SourceFile, slot: Slot): Type {
    return this.tracker.ask(this.ofSlots, file, slot);
  }

  /** What a function returns, in terms of its type parameters. */
  resultOf(file: SourceFile, expr: FunctionExpr): Type {
    return expr.returnType === undefined
      ? this.tracker.ask(this.results, file, file.idOf(expr))
      : this.annotations.evaluate(file, expr.returnType);
  }

  private ofSlot(file: SourceFile, slot: Slot): Type {
    const own = this.declaredTypeOf(file, slot);
    if (!slot.attached) return own ?? UNKNOWN;
    const attached: Type = { kind: 'attached', file, slots: slot.attached };
    // An assignment adds a member to a function or in a script; elsewhere it only writes one that the type has.
    const isExtensible =
      slot.attached.some((member) => member.own) || own?.kind === 'function' || /\.[cm]?jsx?$/.test(file.path);
    return !own ? attached : isExtensible ? intersection([own, attached]) : own;
  }

  private declaredTypeOf(file: SourceFile, slot: Slot): Type | undefined {
    const stated = slot.type === undefined ? undefined : this.annotations.evaluate(file, slot.type);
    // SvelteKit's generated types say what a `load` function is given, and not what it returns.
    if (stated && !(stated.kind === 'library' && stated.module === './$types' && slot.value)) return stated;
    if (slot.overloads) return intersection(slot.overloads.map((id) => this.typeOf(file, id)));
    if (slot.getter) return this.resultOf(file, file.expr(slot.value!) as FunctionExpr);
    const initial = slot.value === undefined ? undefined : this.typeOf(file, slot.value);
    if (initial?.kind === 'class' && slot.declares)
      return declaredType('class', initial.file, initial.expr, initial.bindings, true);
    return slot.assigned && (!initial || initial.kind === 'nothing')
      ? union(slot.assigned.map((id) => this.typeOf(file, id)))
      : initial;
  }

  private compute(file: SourceFile, expr: Expr): Type {
    switch (expr.kind) {
      case 'call':
        return this.names.rulesOf(file)?.result?.(this, file, expr) ?? resultOfCall(this, file, expr);
      case 'local':
        return this.ofLocal(file, expr);
      case 'parameter':
        return this.ofParameter(file, expr);
      case 'this':
      case 'super':
        return this.ofReceiver(file, expr);
      case 'index':
        return indexedBy(this, this.typeOf(file, expr.object), this.typeOf(file, expr.key));
      case 'item':
      case 'spread':
        return itemOf(this, this.typeOf(file, expr.of));
      case 'await':
        return awaited(this, this.typeOf(file, expr.of));
      case 'promise':
        return builtIn('Promise', this.typeOf(file, expr.of));
      case 'array':
        return this.ofArray(file, expr.items);
      case 'conditional':
        return union([this.typeOf(file, expr.then), this.typeOf(file, expr.otherwise)]);
      case 'logical':
        return expr.operator === '&&'
          ? this.typeOf(file, expr.right)
          : union([this.typeOf(file, expr.left), this.typeOf(file, expr.right)]);
      default:
        return UNKNOWN;
    }
  }

  private ofArray(file: SourceFile, items: readonly ExprId[]): Type {
    // In a long list of literals, the first stand for the rest.
    if (items.slice(MOST_ITEMS).some((item) => /^(name|call)$/.test(file.expr(item).kind)))
      this.tracker.past('list items', undefined);
    return builtIn('Array', union(items.slice(0, MOST_ITEMS).map((id) => this.typeOf(file, id))));
  }

  private ofLocal(file: SourceFile, { type, value, origin, states, attached }: LocalExpr): Type {
    if (attached && type === undefined)
      return intersection([this.typeOf(file, value!), { kind: 'attached', file, slots: attached }]);
    if (type !== undefined) {
      const declared = this.annotations.evaluate(file, type);
      // `x as any` silences the checker and changes nothing of what is called.
      return declared.kind === 'unknown' && value !== undefined ? this.typeOf(file, value) : declared;
    }
    const isRetyped = this.names.rulesOf(file)?.isDynamic && origin !== undefined && !isAnnotated(file.expr(origin));
    const kept = origin === undefined || isRetyped ? NOTHING : this.typeOf(file, origin);
    if (kept.kind !== 'nothing' && kept.kind !== 'unknown') return kept;
    if (states)
      return union(
        states
          .filter((id) => id !== origin || isRetyped)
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
    if (expr.kind === 'class' && expr.addsTo !== undefined) {
      const target = this.annotations.evaluate(file, expr.addsTo);
      if (receiver.kind === 'this') return target;
      return intersection(
        partsOf(this, target).flatMap((part) => (part.kind === 'structure' ? basesOf(this, part) : [])),
      );
    }
    if (receiver.kind === 'super' && !file.isScript)
      return intersection(basesOf(this, declaredType('structure', file, expr)));
    if (receiver.kind === 'this')
      return receiver.static ? this.typeOf(file, receiver.owner) : { kind: 'parameter', file, expr };
    if (receiver.static && expr.kind === 'class' && expr.base !== undefined) return this.typeOf(file, expr.base);
    return basesOf(this, declaredType('structure', file, expr))[0] ?? UNKNOWN;
  }
}
