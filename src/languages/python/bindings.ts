// Assignments. What a name is bound in depends on the body that the statement stands in.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import type { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import type { PythonLowering } from './lowering';

const PATTERNS = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);
const MAY_BE_TYPE = new Set(['identifier', 'attribute', 'subscript', 'binary_operator']);

/** Declares a name of a module or a class, or binds a local. `fill` lowers its content. */
export function define(
  cx: PythonLowering,
  name: string,
  kind: Declaration['kind'],
  source: Syntax,
  fill: (slot: Slot) => void,
  offered = source.text,
): void {
  const { body, builder } = cx;
  if (body.kind === 'module') {
    const imported = cx.branches > 0 ? builder.slots.get(name)?.alias : undefined;
    const { node } = cx.declare(name, kind, source, fill, offered);
    // It is the fallback of an import, so its users may be using that.
    if (imported !== undefined) builder.within(node, () => cx.noteRead(imported, source));
  } else if (body.kind === 'class') {
    const slot = body.members.declare(
      name,
      false,
      kind === 'function' ? 'method' : kind === 'class' ? kind : 'property',
      source,
    );
    body.members.offer(name, offered);
    builder.within(slot.node, () => fill(slot));
    body.names.add(name);
  } else {
    const slot: Slot = { name, node: builder.owner };
    const mentions = cx.locals.mentionsOf(() => fill(slot));
    bindInFunction(cx, name, slot, mentions);
  }
}

/** A name that a function assigns is its own in all of it, unless it is declared `global` or `nonlocal`. */
function bindInFunction(cx: PythonLowering, name: string, { value, type }: Slot, mentions: number): void {
  const { body, builder, locals } = cx;
  const binding = locals.find(name);
  const isOuter = body.kind === 'function' && body.outerNames.has(name);
  if (binding && type === undefined && (isOuter || binding.functionDepth === locals.functionDepth))
    locals.assign(binding, value ?? UNKNOWN_EXPR);
  else if (isOuter) {
    const { text } = body.source;
    cx.atEnd.push(() => {
      const slot = builder.slots.get(name);
      if (!slot?.own) return;
      (slot.assigned ??= []).push(value ?? UNKNOWN_EXPR);
      builder.offerName(name, text);
    });
  } else {
    const local = builder.add({ kind: 'local', value, type });
    locals.bind(name, local, { isMutable: true, functionWide: true }).mentions = mentions;
  }
}

/** A nested function sees the names that the function around it binds further down, and not their outer namesakes. */
export function bindAhead(cx: PythonLowering, statements: readonly Syntax[]): void {
  const mentioned = new Set<string>();
  const bound = new Set<string>();
  for (const whole of statements) {
    const statement = whole.get('definition') ?? whole.find('assignment') ?? whole;
    const isDefinition = statement.type.endsWith('_definition');
    const name = (
      isDefinition ? statement.get('name') : statement.type === 'assignment' ? statement.get('left') : undefined
    )?.text;
    if (/^(global|nonlocal)_/.test(statement.type)) for (const { text } of statement.children) bound.add(text);
    if (name !== undefined && !bound.has(name)) {
      bound.add(name);
      if (mentioned.has(name) && cx.locals.find(name)?.functionDepth !== cx.locals.functionDepth)
        cx.locals.bind(name, cx.builder.add({ kind: 'local' }), { isMutable: true, functionWide: true });
    }
    if (isDefinition) for (const word of statement.text.match(/\w+/g) ?? []) mentioned.add(word);
  }
}

function give(slot: Slot, value: ExprId | undefined): void {
  if (slot.value === undefined) slot.value = value;
  else if (value !== undefined) (slot.assigned ??= []).push(value);
}

/** Gives a value to what stands left of `=`, or after `for` or `as`. */
export function assign(cx: PythonLowering, target: Syntax, value: ExprId, source: Syntax, type?: ExprId): void {
  const { builder, method } = cx;
  if (target.type === 'identifier') {
    // The variable of a loop or a `with` in a module is not worth a node.
    if (cx.body.kind !== 'function' && source === target) cx.bindLocal(target.text, value, type);
    else define(cx, target.text, 'variable', source, (slot) => ((slot.type ??= type), give(slot, value)));
  } else if (PATTERNS.has(target.type)) {
    const isOpen = target.children.some((part) => part.type.includes('splat'));
    target.children.forEach((part, index) => {
      const item = isOpen ? UNKNOWN_EXPR : builder.member(value, String(index));
      assign(cx, part, item, source === target ? part : source);
    });
  } else if (/splat|parenthesized|as_pattern_target/.test(target.type) && target.children[0]) {
    assign(cx, target.children[0], value, source === target ? target.children[0] : source);
  } else {
    const member = builder.expr(cx.value(target));
    if (!method || member.kind !== 'member' || member.object !== method.self) return;
    const slot = method.members.slot(member.name, false, method.source.text);
    if (slot.getter) return;
    slot.type ??= type;
    (slot.assigned ??= []).push(value);
  }
}

function isTypeAlias(name: string, annotation: Syntax | undefined, right: Syntax): boolean {
  return annotation
    ? annotation.text.endsWith('TypeAlias')
    : /^_*[A-Z]\w*[a-z]/.test(name) && MAY_BE_TYPE.has(right.type);
}

export function lowerAlias(cx: PythonLowering, slot: Slot, right: Syntax): void {
  slot.declares = [cx.builder.add({ kind: 'alias', type: cx.type(right)! })];
  // It may be a class under another name, which is called too.
  if (right.type === 'identifier' || right.type === 'attribute') give(slot, cx.value(right));
}

export function lowerAssignment(cx: PythonLowering, node: Syntax): ExprId {
  const [left, annotation, right] = [node.get('left')!, node.get('type'), node.get('right')];
  let value: ExprId | undefined;
  const lower = (): ExprId | undefined => {
    const type = cx.type(annotation);
    value = right && cx.value(right, stated(type));
    return type;
  };
  const name = left.text;
  // `except ImportError: yaml = None` leaves the name what it was imported as.
  if (cx.body.kind === 'module' && cx.builder.slots.get(name)?.alias !== undefined && right?.type === 'none')
    return UNKNOWN_EXPR;
  if (left.type !== 'identifier' || right?.type === 'assignment') {
    const type = lower();
    assign(cx, left, value ?? UNKNOWN_EXPR, node, type);
  } else if (cx.body.kind === 'module' && right && isTypeAlias(name, annotation, right))
    define(cx, name, 'variable', node, (slot) => lowerAlias(cx, slot, right));
  else {
    define(cx, name, right?.type === 'lambda' ? 'function' : 'variable', node, (slot) => {
      slot.type = lower() ?? slot.type;
      give(slot, value);
    });
  }
  return value ?? UNKNOWN_EXPR;
}
