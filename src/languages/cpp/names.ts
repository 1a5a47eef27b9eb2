// Names with qualifiers and template arguments, such as `std::vector<Job>::iterator`.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import type { Search } from './keys';
import { type CppLowering, nameOf } from './lowering';

export interface Step {
  name: string;
  args?: readonly Syntax[];
  node: Syntax;
}

export interface Path {
  /** It begins with `::`. */
  isAbsolute: boolean;
  scopes: Step[];
  last: Step;
}

function stepOf(node: Syntax): Step {
  if (node.type === 'dependent_name' && node.children[0]) return stepOf(node.children[0]);
  if (node.type.startsWith('template_'))
    return { name: nameOf(node.get('name') ?? node), args: node.get('arguments')?.children, node };
  if (node.type === 'operator_cast') return { name: `operator ${node.get('type')?.text.replace(/\W+/g, '_')}`, node };
  const isSpaced = node.type === 'operator_name' || node.type === 'destructor_name';
  return { name: isSpaced ? node.text.replace(/\s+(?!new|delete)|(?<=~)\s+/g, '') : nameOf(node), node };
}

export function pathOf(node: Syntax): Path {
  if (node.type === 'nested_namespace_specifier') {
    const steps = node.children.map(pathOf).flatMap(({ scopes, last }) => [...scopes, last]);
    return { isAbsolute: node.text.startsWith('::'), scopes: steps.slice(0, -1), last: steps.at(-1) ?? stepOf(node) };
  }
  const scopes: Step[] = [];
  const isAbsolute = node.type === 'qualified_identifier' && !node.get('scope');
  for (let inner; node.type === 'qualified_identifier' && (inner = node.all('name').at(-1)); node = inner) {
    const scope = node.get('scope');
    if (scope) scopes.push(stepOf(scope));
  }
  return { isAbsolute, scopes, last: stepOf(node) };
}

/** Those that are no types keep their places. */
export function lowerTemplateArguments(cx: CppLowering, args: Step['args']): ExprId[] | undefined {
  return args?.map((node) => (node.type === 'type_descriptor' ? cx.type(node)! : (cx.value(node), UNKNOWN_EXPR)));
}

/** The path without its last step. */
export function qualifierOf({ isAbsolute, scopes }: Path): Path | undefined {
  return scopes.length > 0 ? { isAbsolute, scopes: scopes.slice(0, -1), last: scopes.at(-1)! } : undefined;
}

/** The type that a path names in a function or a template, if it does. */
export function localType(cx: CppLowering, { isAbsolute, scopes, last }: Path): ExprId | undefined {
  return isAbsolute || scopes.length > 0 ? undefined : cx.locals.findType(last.name);
}

/** What a path names. The template arguments of its last step are left to the caller. */
export function lowerPath(cx: CppLowering, path: Path, search: Search): ExprId {
  const { name } = path.last;
  const qualifier = qualifierOf(path);
  if (qualifier) {
    lowerTemplateArguments(cx, qualifier.last.args);
    return cx.builder.member(lowerPath(cx, qualifier, 'scope'), name);
  }
  if (path.isAbsolute) return cx.inNamespace('inside', name, '');
  if (search === 'value' && cx.locals.find(name)) return cx.locals.read(name);
  const type = localType(cx, path);
  if (type !== undefined) return cx.instance(type);
  return search === 'tag' ? cx.inNamespace(search, name) : cx.outerName(search, name);
}
