// Functions and classes, with their decorators.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { lowerFunction, lowerTypeParameters, type ParameterSyntax } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { boundsText, lowerNamedType, typeParametersOf } from './annotations';
import { bindAhead, define } from './bindings';
import { lowerFixtures } from './fixtures';
import type { PythonLowering } from './lowering';

/** Marks a file that declares one. */
export const PROTOCOL = 'python protocol';

const GETTER = /^@(\w+\.)*(\w*_)?(class|abstract)?property$/;
const OTHER_ACCESSOR = /\.(setter|deleter)$/;

function parametersOf(node: Syntax): ParameterSyntax[] {
  return (node.get('parameters')?.children ?? []).flatMap((parameter) => {
    if (parameter.type.endsWith('separator')) return [];
    const head = parameter.get('name') ?? (parameter.type === 'typed_parameter' ? parameter.children[0]! : parameter);
    const isOptions = head.type === 'dictionary_splat_pattern';
    return {
      name: head.text.replace(/^\*+/, ''),
      type: isOptions ? undefined : parameter.get('type'),
      fallback: parameter.get('value'),
      rest: head.type === 'list_splat_pattern',
      optional: isOptions,
    };
  });
}

/** With `self`, the first parameter stands for that. */
export function lowerCode(cx: PythonLowering, node: Syntax, self?: ExprId, expected?: Expectation): ExprId {
  const parameters = parametersOf(node);
  const receiver = self !== undefined && !parameters[0]?.rest ? parameters.shift() : undefined;
  const body = node.get('body');
  const lowerBody = (): void => {
    if (receiver) cx.locals.bind(receiver.name, self!).mentions = cx.locals.parameterBit;
    if (node.type !== 'lambda') bindAhead(cx, body?.children ?? []);
    cx.inside({ kind: 'function', source: node, outerNames: new Set() }, () =>
      node.type === 'lambda' ? cx.returnValue(body) : cx.each(body?.children ?? []),
    );
  };
  const typeParameters = node.type === 'lambda' ? [] : typeParametersOf(cx, node);
  const returnType = node.get('return_type');
  return lowerFunction(
    cx,
    { typeParameters, parameters, returnType, async: node.has('async'), body: lowerBody },
    expected,
  );
}

/** Each decorator is called with what it decorates. The name still means the definition. */
function applyDecorators(cx: PythonLowering, decorators: readonly Syntax[], subject: ExprId): void {
  for (const { children, line } of decorators) {
    const callee = cx.reference(children[0]);
    cx.addCall({ kind: 'call', callee, args: [], line }, () => [subject]);
  }
}

function decoratorsOf(whole: Syntax): Syntax[] {
  return whole.children.filter(({ type }) => type === 'decorator');
}

/** The expression by which the code around a definition names it. */
function subjectOf(cx: PythonLowering, name: string, value: ExprId): ExprId {
  const { body, builder } = cx;
  if (body.kind === 'class') return builder.member(cx.self(body.members, true), name);
  return body.kind === 'module' ? builder.name(name) : value;
}

export function lowerDefinedFunction(cx: PythonLowering, node: Syntax, whole = node): void {
  const { body, method: outer } = cx;
  const name = node.get('name')!.text;
  const decorators = decoratorsOf(whole);
  const has = (pattern: RegExp): boolean => decorators.some(({ text }) => pattern.test(text.trim()));
  const members = body.kind === 'class' ? body.members : undefined;
  const takesClass = has(/^@class(method|property)$/) || /^__(new|init_subclass|class_getitem)__$/.test(name);
  const self = members && !has(/^@staticmethod$/) ? cx.self(members, takesClass) : undefined;
  if (members) cx.method = { members, self: self ?? UNKNOWN_EXPR, source: whole };
  const offered = whole.text + boundsText(typeParametersOf(cx, node));
  const lower = (): ExprId => {
    const id = lowerCode(cx, node, self);
    lowerFixtures(cx, node, decorators, id);
    if (!has(OTHER_ACCESSOR)) applyDecorators(cx, decorators, subjectOf(cx, name, id));
    return id;
  };
  if (members && name === '__init__') {
    members.expr.initializer = lower();
    members.offer('', offered);
  } else {
    const isAccessor = members && (has(GETTER) || has(OTHER_ACCESSOR));
    const fill = (slot: Slot): void => {
      const { yields } = cx;
      cx.yields = false;
      const id = lower();
      if (cx.yields) slot.traits = ['generator'];
      cx.yields = yields;
      if (has(/[@.]overload$/)) (slot.overloads ??= []).push(id);
      else if (!has(OTHER_ACCESSOR)) Object.assign(slot, { value: id, getter: isAccessor || undefined });
    };
    define(cx, name, isAccessor ? 'property' : 'function', whole, fill, offered);
  }
  cx.method = outer;
}

function lowerClassInto(cx: PythonLowering, slot: Slot, node: Syntax, whole: Syntax): void {
  const members = new ClassMembers(cx.builder, slot.own ?? false);
  const { expr, id } = members;
  const body = node.get('body');
  const typeParameters = typeParametersOf(cx, node);
  Object.assign(slot, { value: id, declares: [id] });
  members.offer('', whole.textBefore(body) + boundsText(typeParameters));
  members.offer('*', whole.text);
  cx.locals.inBlock(() => {
    expr.typeParameters = lowerTypeParameters(cx, typeParameters);
    for (const base of node.get('superclasses')?.children ?? []) {
      if (base.type === 'keyword_argument') cx.value(base.get('value'));
      else if (base.text !== 'object') {
        const type = lowerNamedType(cx, base, members.isNode ? 'inherit' : 'type');
        if (/^(\w+\.)?Protocol\b/.test(base.text)) cx.builder.mark(PROTOCOL, UNKNOWN_EXPR, '');
        const named = cx.builder.expr(type);
        (expr.bases ??= []).push(type);
        if (named.kind === 'typeName') expr.base ??= named.target;
      }
    }
    cx.inside({ kind: 'class', members, names: new Set() }, () => cx.each(body?.children ?? []));
  });
  applyDecorators(cx, decoratorsOf(whole), subjectOf(cx, slot.name, id));
}

export function lowerClass(cx: PythonLowering, node: Syntax, whole = node): void {
  define(cx, node.get('name')!.text, 'class', whole, (slot) => lowerClassInto(cx, slot, node, whole), '');
}
