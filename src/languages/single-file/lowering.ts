// The state of the walk over a component's file, whose code lies in many stretches that are parsed one by one.
import type { ts as TS } from 'ts-morph';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { Locals } from '../locals';
import { bindPattern, declareLocal } from '../typescript/bindings';
import { ts } from '../typescript/compiler';
import { lowerReference, lowerValue } from '../typescript/expressions';
import { Lowering } from '../typescript/lowering';
import { parseFile, type Piece } from '../typescript/parse';
import { boundNames, unwrap } from '../typescript/syntax';
import { lowerType, lowerTypeParameters } from '../typescript/types';
import type { Code } from './code';
import type { Element } from './markup';

class ComponentLocals extends Locals {
  /** What the framework makes of a name that no local bears. */
  implicit: ((name: string) => ExprId | undefined) | undefined;
  /** Those of the scripts, for a template that does not share their values. */
  outerTypes: Locals | undefined;

  override findType(name: string): ExprId | undefined {
    return super.findType(name) ?? this.outerTypes?.findType(name);
  }

  override read(name: string): ExprId {
    return (this.find(name) ? undefined : this.implicit?.(name)) ?? super.read(name);
  }
}

export class ComponentLowering extends Lowering {
  override readonly locals = new ComponentLocals(this.builder);

  /** Only the first is reported, as in other files. */
  syntaxError(message: string, line: number): void {
    if (this.builder.problems.length === 0) this.builder.problem(`syntax error: ${message}`, line);
  }

  parse({ text, line }: Code, extension = 'ts'): Piece[] {
    const { pieces, firstError } = parseFile(`${this.builder.path}.${extension}`, text);
    if (firstError) this.syntaxError(firstError.message, firstError.line + line - 1);
    for (const piece of pieces) piece.linesBefore += line - 1;
    return pieces;
  }

  /** Parses the expression that the code makes between `before` and `after`. It must be lowered before the next. */
  expression({ text, line }: Code, before = '', after = ''): TS.Expression | undefined {
    if (!/\S/.test(text)) return undefined;
    const end = text.includes('//') ? '\n' : '';
    const [piece] = this.parse({ text: `(${before}${text}${end}${after})`, line });
    const node = piece && ts.isExpressionStatement(piece.statement) ? piece.statement.expression : undefined;
    this.piece = piece!;
    return node && ts.isParenthesizedExpression(node) ? node.expression : node;
  }

  value(code: Code, before?: string, after?: string): ExprId {
    const node = this.expression(code, before, after);
    return node ? lowerValue(this, node) : UNKNOWN_EXPR;
  }

  /** The handler of an event of an element, whose parameter is the runtime's. */
  domHandler(code: Code, before?: string, after?: string): void {
    const node = this.expression(code, before, after);
    if (node) lowerValue(this, node, () => this.domType());
  }

  domType(): ExprId {
    return this.builder.shared('dom', { kind: 'typeOf', of: this.unknownTag('') });
  }

  /** The type of what a parent holds of a component. It is not known of one that is not imported. */
  instanceType(component: ExprId = UNKNOWN_EXPR): ExprId {
    const isNamed = /^(name|member)$/.test(this.builder.expr(component).kind);
    return isNamed ? this.builder.add({ kind: 'instanceOf', of: component }) : UNKNOWN_EXPR;
  }

  /** Brings the parameters of a signature such as `<T>(a, { b })` into the present scope, with the values given. */
  bindSignature(code: Code, before: string, after: string, values: readonly ExprId[] = []): void {
    const node = this.expression(code, `function ${before}`, `${after} {}`);
    if (!node || !ts.isFunctionExpression(node)) return;
    lowerTypeParameters(this, node.typeParameters);
    node.parameters.forEach(({ name, type, initializer }, index) => {
      const fallback = initializer ? lowerValue(this, initializer) : UNKNOWN_EXPR;
      for (const { text } of boundNames(name)) declareLocal(this, text);
      bindPattern(this, name, values[index] ?? fallback, 0, type && lowerType(this, type));
    });
  }

  bindPatterns(code: Code, ...values: ExprId[]): void {
    this.bindSignature(code, '(', ')', values);
  }

  /** A name that an attribute implies. */
  readName(name: string, line: number): void {
    if (/^[\w$]+$/.test(name) && !/^(class|for|default|\d.*)$/.test(name)) this.value({ text: name, line });
  }

  noteShape({ name, attributes }: Element, isComponent: boolean): void {
    const names = attributes.map((attribute) => attribute.name);
    this.builder.element(`${isComponent ? '#' : name} ${names.sort().join(' ')}`);
  }

  /** The values of its attributes are lowered apart, since no component's parameters are known. */
  render(given: ExprId, line: number): void {
    const { builder } = this;
    const expr = builder.expr(given);
    // Beyond `Card` and `Card.Title`, a member only holds a component, and what declares the member is not rendered.
    const isNamed = /^(name|tag)$/.test((expr.kind === 'member' ? builder.expr(expr.object) : expr).kind);
    if (!isNamed && expr.kind === 'member') builder.site('read', given, line);
    const callee = isNamed ? given : builder.add({ kind: 'local', value: given });
    const properties = builder.shared('{}', { kind: 'object', members: [], line: 0 });
    this.addCall({ kind: 'call', form: 'element', callee, args: [], line }, () => [properties]);
  }

  /** A component that the file does not know, and that an app may have registered. */
  unknownTag(name: string): ExprId {
    return this.builder.shared(`<${name}`, { kind: 'tag', name });
  }

  /** Renders whatever an expression yields. `ofString` says what a string stands for. */
  renderDynamic(code: Code, ofString?: (name: string) => ExprId | undefined): void {
    const visit = (given: TS.Expression): void => {
      const node = unwrap(given);
      if (ts.isConditionalExpression(node)) {
        lowerValue(this, node.condition);
        return [node.whenTrue, node.whenFalse].forEach(visit);
      }
      const callee = ts.isStringLiteralLike(node) ? ofString?.(node.text) : lowerReference(this, given);
      if (callee !== undefined) this.render(callee, this.lineOf(node));
    };
    const whole = this.expression(code);
    if (whole) visit(whole);
  }
}
