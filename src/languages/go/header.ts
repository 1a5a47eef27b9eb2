// What stands before a file's declarations: its build constraint, its package and its imports.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { goMark, type GoScope, PROCESSORS, SYSTEMS } from './scope';

function statedBuilds(head: string): string[] {
  const stated = /^\/\/go:build (.*)/m.exec(head)?.[1];
  if (stated !== undefined) return [stated.trim()];
  return [...head.matchAll(/^\/\/ ?\+build (.*)/gm)].map(([, list]) =>
    list!.trim().replace(/\s+/g, '||').replaceAll(',', '&&'),
  );
}

function buildsOf(path: string, head: string): string {
  const words = posix
    .basename(path)
    .split('.')[0]!
    .replace(/_test$/, '')
    .split('_')
    .slice(1);
  const processor = PROCESSORS.test(words.at(-1) ?? '') ? words.splice(-1) : [];
  const system = words.slice(-1).filter((word) => SYSTEMS.test(word));
  return [...statedBuilds(head), ...system, ...processor].map((part) => `(${part})`).join('&&');
}

function lowerImport(cx: GoLowering, spec: Syntax, scope: GoScope): void {
  const specifier = spec.get('path')?.text.slice(1, -1);
  if (!specifier) return;
  const name = spec.get('name')?.text;
  cx.builder.facts.imports.push({ specifier, line: spec.line, bindsNames: name === '_' ? undefined : true });
  if (name === undefined) scope.imports.push(specifier);
  else if (name === '.') scope.opened.push(specifier);
  else if (name !== '_') cx.declareImport(name, specifier);
}

export function lowerHeader(cx: GoLowering, root: Syntax): void {
  const { builder } = cx;
  const clause = root.find('package_clause');
  const name = clause?.children[0]?.text ?? '';
  const folder = posix.dirname(builder.path);
  const builds = buildsOf(builder.path, root.source.text.slice(0, clause?.start ?? 0));
  const isExternalTest = name.endsWith('_test') && builder.path.endsWith('_test.go');
  const apart = builds === '(ignore)' ? 'ignore' : name === 'main' || isExternalTest ? name : undefined;
  cx.space = apart === undefined ? folder : `${folder} ${apart}`;
  const scope: GoScope = { package: name, space: cx.space, imports: [], opened: [], builds };
  for (const declaration of root.children) {
    if (declaration.type !== 'import_declaration') continue;
    for (const spec of (declaration.find('import_spec_list') ?? declaration).children) lowerImport(cx, spec, scope);
  }
  cx.importsHttp = scope.imports.includes('net/http');
  builder.setScope(scope);
  builder.mark(mark.space('go', cx.space), UNKNOWN_EXPR, builder.path);
  builder.mark(goMark.named(cx.space, name), UNKNOWN_EXPR, builder.path);
}
