// Paths. The modules that lead to an item are one name together with it, which the module rules look up.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { nameOf, type RustLowering } from './lowering';
import { isCapitalised, keyIn, MACRO } from './scope';

const SCOPED = /^scoped_(type_)?identifier$/;
const PLAIN = /^((type_)?identifier|self|super|crate|primitive_type|metavariable)$/;

/** The segments of a path, and the type that they follow if they do. A leading `::` gives an empty one. */
export function segmentsOf(path: Syntax): { head?: Syntax; segments: string[] } {
  const segments: string[] = [];
  let node: Syntax | undefined = path;
  for (; node && SCOPED.test(node.type); node = node.get('path')) segments.unshift(nameOf(node.get('name')));
  if (node && !PLAIN.test(node.type)) return { head: node, segments };
  return { segments: [nameOf(node), ...segments] };
}

function inModule(cx: RustLowering, segments: readonly string[]): ExprId {
  const { builder } = cx;
  const firstType = segments.findIndex(isCapitalised);
  const length = firstType < 0 ? segments.length : firstType + 1;
  const item = builder.name(keyIn(cx.module.key, segments.slice(0, length).join('::')));
  return segments.slice(length).reduce((object, name) => builder.member(object, name), item);
}

/** A path with its head replaced by what a `use` in a block around it names. */
export function expanded({ block }: RustLowering, segments: readonly string[]): readonly string[] {
  const [head = '', ...rest] = segments;
  const isMacro = head.endsWith(MACRO);
  const path = block?.uses.get(isMacro ? head.slice(0, -1) : head);
  return path === undefined ? segments : [...(isMacro ? path + MACRO : path).split('::'), ...rest];
}

/** What a path names, where its head is no variable. */
export function lowerSegments(cx: RustLowering, given: readonly string[]): ExprId {
  const { builder, block, self } = cx;
  const segments = expanded(cx, given);
  const [head = '', ...rest] = segments;
  const local = head === 'Self' && self ? self.type : cx.locals.findType(head);
  if (local !== undefined) {
    const { kind } = builder.expr(local);
    if (rest.length === 0) return (head === 'Self' && self?.target) || local;
    const owner = kind === 'local' ? local : cx.valueOfType(local);
    return rest.reduce((object, name) => builder.member(object, name), owner);
  }
  if (!block?.globs.length || segments !== given) return inModule(cx, segments);
  const globbed = block.globs.map((glob) => {
    const path = glob.split('::');
    return cx.with('block', undefined, () => lowerSegments(cx, [...path, ...segments]));
  });
  return cx.firstOf([...globbed, inModule(cx, segments)]);
}

/** `<Type as Trait>::name` is the type's own, or else the trait's. */
function qualified(cx: RustLowering, node: Syntax, name: string): ExprId {
  const options = node.children.map((type) => cx.builder.member(cx.valueOfType(cx.type(type)!), name));
  return cx.firstOf(options);
}

export function lowerPath(cx: RustLowering, path: Syntax): ExprId {
  const { head, segments } = segmentsOf(path);
  if (!head) {
    const isLocal = segments.length === 1 && cx.locals.find(segments[0]!);
    return isLocal ? cx.locals.read(segments[0]!) : lowerSegments(cx, segments);
  }
  const [name, ...rest] = segments;
  const inner = head.type === 'bracketed_type' ? head.children[0] : head;
  if (!inner || name === undefined) return UNKNOWN_EXPR;
  const first =
    inner.type === 'qualified_type'
      ? qualified(cx, inner, name)
      : cx.builder.member(cx.valueOfType(cx.type(inner)!), name);
  return rest.reduce((object, next) => cx.builder.member(object, next), first);
}
