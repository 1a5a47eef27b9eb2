// The grammar gives `a.b(c)` and `p.List<T>` as flat runs of siblings. This folds each run into one node:
// `member` and `index` (object, key), `call` (callee, arguments), `instantiation`, `cascade` and `type`.
import { type SourceText, Syntax } from '../tree/syntax';
import { extendClosures, swallowedClosure } from './closures';
import type { TypeLists } from './respell';

function nodeOf(type: string, first: Syntax, end: number, children: Syntax[]): Syntax {
  const node = new Syntax(first.source, type, first.field, first.start, end);
  node.children = children;
  return node;
}

/** The text between two nodes, which holds their keywords and punctuation. */
export function between(before: Syntax, after: Syntax): string {
  return before.source.text.slice(before.end, after.start);
}

function select(object: Syntax, selector: Syntax): Syntax {
  const [first, second] = selector.children;
  if (!first) return object;
  switch (first.type) {
    case 'identifier':
      return nodeOf('member', object, selector.end, [object, first]);
    case 'index_selector':
      return nodeOf('index', object, selector.end, [object, ...first.children]);
    case 'arguments':
      return nodeOf('call', object, selector.end, [object, first]);
    case 'type_arguments':
      return second
        ? nodeOf('call', object, selector.end, [object, second, first])
        : nodeOf('instantiation', object, selector.end, [object, first]);
    default:
      return select(object, first);
  }
}

/** Reads a list of types that has nothing but names. */
function hiddenTypes(source: SourceText, start: number, end: number): Syntax {
  const open: Syntax[][] = [[]];
  for (const { 0: token, index } of source.text.slice(start, end).matchAll(/[\w$]+|[<>]/g)) {
    const at = start + index;
    if (token === '<') open.push([]);
    else if (token !== '>') open.at(-1)!.push(new Syntax(source, 'type_identifier', undefined, at, at + token.length));
    else {
      const list = new Syntax(source, 'type_arguments', undefined, at, at + 1);
      list.children = folded(open.pop()!);
      open.at(-1)!.push(list);
    }
  }
  return open[0]![0]!;
}

/** What a node and the one before it make together, if anything. */
function joined(last: Syntax, next: Syntax): Syntax | undefined {
  switch (next.type) {
    case 'selector':
    case 'unconditional_assignable_selector':
    case 'conditional_assignable_selector':
    case 'cascade_selector':
    case 'argument_part':
      return select(last, next);
    case 'cascade_section':
      if (last.type !== 'cascade') return nodeOf('cascade', last, next.end, [last, next]);
      (last.children as Syntax[]).push(next);
      return nodeOf('cascade', last, next.end, last.children as Syntax[]);
    case 'type_identifier':
    case 'type_arguments': {
      const isPart = last.type === 'type' && (next.type === 'type_arguments' || between(last, next) === '.');
      return isPart ? nodeOf('type', last, next.end, [...last.children, next]) : undefined;
    }
    case 'nullable_type':
    case 'logical_and_operator':
      return last;
    default:
      return undefined;
  }
}

function folded(children: readonly Syntax[]): Syntax[] {
  const all: Syntax[] = [];
  for (const child of children) {
    const both = all.length > 0 ? joined(all[all.length - 1]!, child) : undefined;
    if (both) all[all.length - 1] = both;
    else all.push(child.type === 'type_identifier' ? nodeOf('type', child, child.end, [child]) : child);
  }
  return all;
}

/** The grammar reads `a && b || c` as `a && (b || c)`. */
function rebound(node: Syntax): Syntax {
  const [left, right] = node.children;
  if (node.type !== 'logical_and_expression' || right?.type !== 'logical_or_expression') return node;
  const [middle, ...rest] = right.children as [Syntax, ...Syntax[]];
  return nodeOf(right.type, node, node.end, [nodeOf(node.type, node, middle.end, [left!, middle]), ...rest]);
}

export function tidy(node: Syntax, typeLists: TypeLists): Syntax {
  const children = node.children as Syntax[];
  if (children.length === 0) return node;
  const closure = swallowedClosure(node);
  if (closure) return tidy(closure, typeLists);
  extendClosures(children);
  for (let at = 0; at < children.length; at++) children[at] = tidy(children[at]!, typeLists);
  const { source, type, start } = node;
  if (type === 'cascade_section') children.unshift(new Syntax(source, 'cascade_receiver', undefined, start, start));
  const at = typeLists.size > 0 ? children.findIndex(isBracketed) : -1;
  const hidden = at < 0 ? undefined : typeLists.get(children[at]!.start);
  if (hidden !== undefined) children.splice(at, 0, hiddenTypes(source, ...hidden));
  const isPlain = children.length === 1 ? children[0]!.type !== 'type_identifier' : type === 'enum_constant';
  if (!isPlain) node.children = folded(children);
  return rebound(node);
}

function isBracketed({ type }: Syntax): boolean {
  return type === 'arguments' || type === 'formal_parameter_list';
}
