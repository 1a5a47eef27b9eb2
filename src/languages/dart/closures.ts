// The grammar may end `(x) => x..add(y)` after `add`, and apply the rest to the closure. This hands the rest back.
import type { Syntax } from '../tree/syntax';

function arrowBodyOf(node: Syntax | undefined): Syntax | undefined {
  const body = node?.type === 'function_expression' ? node.get('body') : undefined;
  return body?.has('=>') ? body : undefined;
}

function extend(body: Syntax, rest: Syntax): void {
  const last = body.children.at(-1);
  const holder = rest.type !== 'cascade_section' && last?.type === 'cascade_section' ? last : body;
  (holder.children as Syntax[]).push(rest);
}

export function extendClosures(siblings: Syntax[]): void {
  for (let at = 0; at < siblings.length - 1; at++) {
    const body = arrowBodyOf(siblings[at]);
    while (body && /selector$|^cascade_section$/.test(siblings[at + 1]?.type ?? ''))
      extend(body, siblings.splice(at + 1, 1)[0]!);
  }
}

/** The whole closure, where `(x) => x..a.b = c` was read as an assignment to one of its members. */
export function swallowedClosure(node: Syntax): Syntax | undefined {
  const [closure, ...selectors] = node.type === 'assignment_expression' ? (node.children[0]?.children ?? []) : [];
  const body = arrowBodyOf(closure);
  if (!body) return undefined;
  for (const rest of [...selectors, ...node.children.slice(1)]) extend(body, rest);
  return closure;
}
