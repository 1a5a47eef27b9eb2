// Namespaces, `using`s, and what stands at the top of a file.
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { Syntax } from '../tree/syntax';
import { lowerAttributes } from './calls';
import { type CSharpLowering, typeArgumentsOf, typeKeyOf } from './lowering';
import { HAS_GLOBAL_USINGS, namespaceMark, namespacesUpFrom, qualify, ROOT } from './scope';
import { lowerStatements } from './statements';
import { isTypeDeclaration, lowerTypeDeclaration } from './type-declarations';

function spelled(node: Syntax): string {
  const [qualifier, name] = [node.children[0], node.get('name')];
  if (!name) return typeKeyOf(node);
  return (qualifier!.text === 'global' ? ROOT : `${spelled(qualifier!)}.`) + typeKeyOf(name);
}

function lowerUsing(cx: CSharpLowering, node: Syntax): void {
  const { builder, scope } = cx;
  const written = node.children.at(-1);
  if (!written) return;
  const alias = node.has('=') ? node.get('name')?.text : undefined;
  const using = { target: spelled(written), alias, isStatic: node.has('static') };
  (node.has('global') ? scope.globalUsings : scope.blocks[cx.block]!.usings).push(using);
  if (node.has('global')) builder.mark(HAS_GLOBAL_USINGS, UNKNOWN_EXPR, builder.path);
  builder.facts.imports.push({ specifier: `${cx.block}:${using.target}`, line: node.line });
  if (alias && /[<([]/.test(written.text)) cx.writtenAliases.set(alias, written);
  for (const argument of typeArgumentsOf(written.get('name') ?? written)) cx.type(argument);
}

function openNamespace(cx: CSharpLowering, node: Syntax): void {
  const { builder } = cx;
  const name = node.get('name');
  const namespace = name ? qualify(cx.namespace, spelled(name)) : cx.namespace;
  cx.block = cx.scope.blocks.push({ namespace, outer: cx.block, usings: [] }) - 1;
  for (const key of [mark.space('csharp', namespace), ...namespacesUpFrom(namespace).map(namespaceMark)])
    builder.mark(key, UNKNOWN_EXPR, builder.path);
}

export function lowerNamespaceBody(cx: CSharpLowering, nodes: readonly Syntax[]): void {
  const { block } = cx;
  const statements: Syntax[] = [];
  for (const node of nodes) {
    if (isTypeDeclaration(node)) lowerTypeDeclaration(cx, node);
    else if (node.type === 'using_directive') lowerUsing(cx, node);
    else if (node.type === 'global_attribute') lowerAttributes(cx, [node]);
    else if (node.type === 'global_statement') statements.push(...node.children);
    else if (node.type === 'file_scoped_namespace_declaration') openNamespace(cx, node);
    else if (node.type === 'namespace_declaration') {
      const outer = cx.block;
      openNamespace(cx, node);
      lowerNamespaceBody(cx, node.get('body')?.children ?? []);
      cx.block = outer;
    }
  }
  cx.block = block;
  lowerStatements(cx, statements);
}
