// Imports. A specifier is a dotted path, which leading dots make relative.
import type { Syntax } from '../tree/syntax';
import { define } from './bindings';
import type { PythonLowering } from './lowering';

function bindImport(cx: PythonLowering, node: Syntax, local: string, specifier: string, name?: string): void {
  const { builder, body } = cx;
  const value = (): number => builder.add({ kind: 'import', specifier, name });
  if (body.kind === 'function') cx.locals.bind(local, value(), { functionWide: true });
  else if (body.kind === 'class') define(cx, local, 'variable', node, (slot) => (slot.value = value()));
  // Of the branches that offer one name, the first is the usual one.
  else if (!builder.slots.has(local) || (cx.branches === 0 && !builder.slots.get(local)!.own))
    cx.declareImport(local, specifier, name);
}

function spelled(node: Syntax): string {
  return node.text.replace(/[\s\\]/g, '');
}

export function lowerImport(cx: PythonLowering, node: Syntax): void {
  const { facts } = cx.builder;
  const from = node.get('module_name');
  const typeOnly = cx.isForChecker || undefined;
  if (from) facts.imports.push({ specifier: spelled(from), line: node.line, typeOnly });
  if (from && node.find('wildcard_import')) {
    // A later one rebinds the names of an earlier one. In a package it more likely has them back from the package.
    if (cx.builder.path.endsWith('__init__.py')) facts.stars.push(spelled(from));
    else facts.stars.unshift(spelled(from));
    cx.builder.offers.add(cx.builder.keys.export('*'), `${facts.stars.length} ${spelled(from)}`);
  }
  for (const item of node.all('name')) {
    const path = spelled(item.get('name') ?? item);
    const alias = item.get('alias')?.text;
    const { line } = item;
    if (from) {
      facts.imports.push({ specifier: spelled(from), member: path, line, typeOnly });
      bindImport(cx, node, alias ?? path, spelled(from), path);
    } else {
      const top = path.split('.')[0]!;
      facts.imports.push({ specifier: path, line, typeOnly });
      bindImport(cx, node, alias ?? top, alias ? path : top);
    }
  }
}
