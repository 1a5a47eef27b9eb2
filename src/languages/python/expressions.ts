// Expressions.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerCall } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { lowerCode } from './definitions';
import type { PythonLowering } from './lowering';

type Lower = Handler<PythonLowering>;

const BY_NAME = /^((monkeypatch\.)?(get|set|has|del)attr|(\w+\.)*patch\.object|mocker\.spy)$/;

function lowerString(cx: PythonLowering, node: Syntax): ExprId {
  const { builder } = cx;
  const parts = node.children.flatMap((part) => {
    if (part.type === 'string_content') return builder.literal(part.text);
    if (part.type === 'string') return lowerString(cx, part);
    return part.type === 'interpolation' ? cx.value(part.get('expression')) : [];
  });
  if (parts.length === 0) return builder.literal('');
  return parts.length === 1 && !node.find('interpolation') ? parts[0]! : builder.add({ kind: 'template', parts });
}

function isSuper(node: Syntax | undefined): boolean {
  return node?.type === 'call' && node.get('function')!.text === 'super';
}

/** A constructor belongs to its class, so `super().__init__` and `Base.__init__` name the base. */
function lowerCallee(cx: PythonLowering, callee: Syntax): ExprId {
  if (callee.get('attribute')?.text !== '__init__') return cx.reference(callee);
  const object = callee.get('object');
  return isSuper(object) ? (cx.method?.members.expr.base ?? UNKNOWN_EXPR) : cx.reference(object);
}

const call: Lower = (cx, node) => {
  const { builder, method } = cx;
  const [callee, list] = [node.get('function')!, node.get('arguments')!];
  if (isSuper(node) && method) return builder.add({ kind: 'super', owner: method.members.id });
  const given = list.type === 'argument_list' ? list.children : [list];
  if (/^(\w+\.)?cast$/.test(callee.text) && given.length === 2)
    return builder.add({ kind: 'local', type: cx.type(given[0]), value: cx.value(given[1]) });
  const attribute = BY_NAME.test(callee.text) ? /^["'](\w+)["']$/.exec(given[1]?.text ?? '')?.[1] : undefined;
  // Only that member is used, and not the whole of a module.
  if (attribute !== undefined) {
    cx.value(callee);
    const member = cx.noteRead(builder.member(cx.reference(given[0]), attribute), node);
    for (const other of given.slice(2)) cx.value(other.type === 'keyword_argument' ? other.get('value') : other);
    return callee.text === 'getattr' && given.length === 2 ? member : UNKNOWN_EXPR;
  }
  const args = given.map((value) =>
    value.type === 'keyword_argument' ? { name: value.get('name')!.text, value: value.get('value')! } : { value },
  );
  const { line } = callee.get('attribute') ?? callee;
  const id = lowerCall(cx, { callee: () => lowerCallee(cx, callee), args, line });
  if (method && isSuper(callee.get('object')) && callee.text.endsWith('.__init__')) method.members.expr.baseCall = id;
  return id;
};

/** The table of library types has a function for this, under a name that no Python code can bear. */
function dictionaryOf({ builder }: PythonLowering, key: ExprId, value: ExprId, line: number): ExprId {
  const callee = builder.shared('$dict', { kind: 'import', specifier: 'builtins', name: '$dict' });
  return builder.add({ kind: 'call', callee, args: [key, value], line });
}

const dictionary: Lower = (cx, node) => {
  const items = node.children.map((pair) => (cx.value(pair.get('key')), cx.value(pair.get('value') ?? pair)));
  const value = cx.builder.add({ kind: 'item', of: cx.builder.add({ kind: 'array', items }) });
  return dictionaryOf(cx, UNKNOWN_EXPR, value, node.line);
};

const list: Lower = (cx, node) => cx.builder.add({ kind: 'array', items: node.children.map((item) => cx.value(item)) });

/** Of any length. */
function listOf({ builder }: PythonLowering, item: ExprId): ExprId {
  const one = builder.add({ kind: 'array', items: [item] });
  return builder.add({ kind: 'array', items: [builder.add({ kind: 'spread', of: one })] });
}

const comprehension: Lower = (cx, node) =>
  cx.locals.inBlock(() => {
    const [body, ...clauses] = node.children;
    for (const clause of clauses) {
      if (clause.type === 'for_in_clause')
        bindTargets(cx, clause.get('left')!, cx.builder.add({ kind: 'item', of: cx.value(clause.get('right')) }));
      else cx.value(clause);
    }
    if (body!.type === 'pair')
      return dictionaryOf(cx, cx.value(body!.get('key')), cx.value(body!.get('value')), node.line);
    return listOf(cx, cx.value(body));
  });

/** Unlike those of a loop, a comprehension's variables are its own. */
function bindTargets(cx: PythonLowering, target: Syntax, value: ExprId): void {
  if (target.type === 'identifier') cx.bindLocal(target.text, value);
  else target.children.forEach((part, index) => bindTargets(cx, part, cx.builder.member(value, String(index))));
}

const binary: Lower = (cx, node) => {
  const parts = node.children.map((side) => cx.value(side));
  const isText =
    node.children.some(({ type }) => type.endsWith('string')) || cx.builder.expr(parts[0]!).kind === 'template';
  if (!isText) return UNKNOWN_EXPR;
  return node.has('+')
    ? cx.builder.add({ kind: 'template', parts })
    : node.has('%')
      ? cx.builder.primitive('string')
      : UNKNOWN_EXPR;
};

const comparison: Lower = (cx, node) => {
  const [left, right, ...more] = node.children.map((side) => cx.value(side));
  const [operator = ''] = node.tokens;
  if (more.length > 0 || right === undefined || !/^([=!]=|is|is not)$/.test(operator))
    return cx.builder.primitive('other');
  const equals = cx.builder.equals(left!, right);
  return operator === '==' || operator === 'is' ? equals : cx.builder.not(equals);
};

const subscript: Lower = (cx, node) => {
  const [object, ...keys] = node.children.map((part) => cx.value(part));
  const [, key] = node.children;
  // A slice of a list is a list again.
  return cx.implicitCall(object!, key?.type === 'slice' ? 'copy' : '__getitem__', keys, node.line);
};

const number: Lower = (cx, { text }) =>
  /^\d+$/.test(text) ? cx.builder.literal(Number(text)) : cx.builder.primitive('other');

export const EXPRESSIONS: Handlers<PythonLowering> = {
  identifier: (cx, node) => cx.read(node.text),
  attribute(cx, node) {
    const name = node.get('attribute')!.text;
    const object = cx.reference(node.get('object'));
    const isOwnClass = name === '__class__' && object === cx.method?.self;
    return isOwnClass ? cx.self(cx.method!.members, true) : cx.builder.member(object, name);
  },
  call,
  subscript,
  string: lowerString,
  concatenated_string: lowerString,
  integer: number,
  float: number,
  true: (cx) => cx.builder.literal(true),
  false: (cx) => cx.builder.literal(false),
  none: (cx) => cx.builder.literal(null),
  list,
  set: list,
  tuple: list,
  expression_list: list,
  dictionary,
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
  list_splat: (cx, node) => cx.builder.add({ kind: 'spread', of: cx.value(node.children[0]) }),
  parenthesized_expression: (cx, node, expected) => cx.reference(node.children[0], expected),
  lambda: (cx, node, expected) => lowerCode(cx, node, undefined, expected),
  await: (cx, node) => cx.builder.add({ kind: 'await', of: cx.value(node.children[0]) }),
  yield(cx, node) {
    const value = cx.value(node.children[0]);
    const item = node.has('from') ? cx.builder.add({ kind: 'item', of: value }) : value;
    cx.yields = true;
    cx.addReturn(listOf(cx, item));
  },
  not_operator: (cx, node) => cx.builder.not(cx.value(node.children[0])),
  binary_operator: binary,
  comparison_operator: comparison,
  boolean_operator(cx, node) {
    const [left, right] = [cx.value(node.get('left')), cx.value(node.get('right'))];
    return cx.builder.add({ kind: 'logical', operator: node.has('and') ? '&&' : '||', left, right });
  },
  conditional_expression(cx, node) {
    const [then, test, otherwise] = node.children.map((part) => cx.value(part)) as [ExprId, ExprId, ExprId];
    return cx.builder.add({ kind: 'conditional', test, then, otherwise });
  },
};
