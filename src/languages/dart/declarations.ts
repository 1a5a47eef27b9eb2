// The grammar gives a declaration as a run of siblings: annotations, a type or a signature, and a body. This groups them.
import type { Slot } from '../../model/expressions';
import { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import type { DartLowering } from './lowering';
import { isType } from './types';

export interface Declared {
  name: string;
  /** A signature, a variable with its value, or the declaration of a type. */
  head: Syntax;
  /** From its first annotation to its end. */
  whole: Syntax;
  annotations: Syntax[];
  isStatic: boolean;
  /** Of a variable. */
  type?: Syntax;
  body?: Syntax;
  /** Of a constructor. */
  initializers?: Syntax;
}

const HEAD =
  /_signature$|^(class_definition|(mixin|enum|extension|extension_type)_declaration|type_alias|enum_constant)$/;
const VARIABLES = /^(static_final_declaration|initialized_identifier|identifier)_list$/;

export function isVariable({ head }: Declared): boolean {
  return !HEAD.test(head.type);
}

function nameOf(head: Syntax): string {
  if (head.type === 'operator_signature') return `operator${/operator\s*([^\s(]+)/.exec(head.text)?.[1] ?? ''}`;
  if (head.type === 'type_alias') return aliasNameOf(head)?.text ?? '';
  const named = head.type === 'identifier' ? head : (head.find('mixin_application_class') ?? head).find('identifier');
  return named?.text ?? '';
}

/** In the old form, a result type may come before it. */
export function aliasNameOf(alias: Syntax): Syntax | undefined {
  const types = alias.children.filter(isType);
  return alias.has('=') ? types[0] : types.at(-1);
}

export function declarationsIn(parent: Syntax | undefined): Declared[] {
  const all: Declared[] = [];
  let annotations: Syntax[] = [];
  let start: number | undefined;
  let type: Syntax | undefined;
  const span = (from: number, end: number): Syntax => new Syntax(parent!.source, 'whole', undefined, from, end);
  const visit = (node: Syntax, isStatic: boolean): void => {
    const last = all.at(-1);
    if (node.type === 'function_body' || node.type === 'initializers' || node.type === 'redirection') {
      if (last) Object.assign(last, { [node.type === 'function_body' ? 'body' : 'initializers']: node });
      if (last) last.whole = span(last.whole.start, node.end);
      return;
    }
    start ??= node.start;
    if (node.type === 'declaration' || node.type === 'method_signature')
      for (const child of node.children) visit(child, node.has('static'));
    else if (node.type === 'annotation') annotations.push(node);
    else if (isType(node)) type = node;
    else if (!/_builtin$|^inferred_type$/.test(node.type)) {
      const own = HEAD.test(node.type) ? node.children.filter((child) => child.type === 'annotation') : [];
      const heads = VARIABLES.test(node.type) ? node.children : HEAD.test(node.type) ? [node] : [];
      for (const head of heads) {
        const whole = span(head === heads[0] ? start : head.start, head.end);
        all.push({ name: nameOf(head), head, whole, annotations: [...annotations, ...own], isStatic, type });
      }
      annotations = [];
      start = type = undefined;
    }
  };
  for (const node of parent?.children ?? []) visit(node, false);
  return all;
}

/** All that other files can see of it. Several variables may share one type. */
export function textOf({ whole, type }: Declared): string {
  return whole.text + (type?.text ?? '');
}

export function fillVariable(cx: DartLowering, slot: Slot, { head, type }: Declared): void {
  const [, value] = head.children;
  slot.type = cx.type(type);
  if (value) slot.value = cx.value(value, stated(slot.type));
}
