// C and C++. One grammar reads both, since a header may be either.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { lowerDeclaration } from './declarations';
import { EXPRESSIONS } from './expressions';
import { cppMark, includedPath } from './keys';
import { CppLowering } from './lowering';
import { lowerMacro } from './macros';
import { addNamespacesOfMacros } from './namespace-macros';
import { OPERATORS } from './operators';
import { readFile } from './read';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...OPERATORS, ...STATEMENTS }, types: TYPES };

function lower(builder: FactsBuilder, text: string): void {
  const { path } = builder;
  const { includes, macros, module, setAside, declarations, namespaces, isC, errorLine } = readFile(path, text);
  if (errorLine !== undefined) builder.problem('syntax error', errorLine);
  const cx = new CppLowering(builder, TABLES);
  cx.isC = isC;
  cx.setAside = setAside;
  cx.scope.namespaces = namespaces;
  addNamespacesOfMacros(cx.scope, macros);
  if (module) builder.mark(cppMark.file(module), UNKNOWN_EXPR, path);
  builder.mark(cppMark.file(posix.basename(path)), UNKNOWN_EXPR, path);
  for (const include of includes) {
    builder.facts.imports.push(include);
    cx.scope.includes.push(include.specifier);
    builder.mark(cppMark.includes(posix.basename(includedPath(include.specifier))), UNKNOWN_EXPR, path);
  }
  for (const [node, around] of declarations) {
    cx.around = around;
    lowerDeclaration(cx, node);
  }
  cx.around = { namespace: '', isInternal: false };
  for (const macro of macros) lowerMacro(cx, macro);
  builder.setScope(cx.scope);
}

export const CPP: FrontEnd[] = [
  { files: /\.(c|h|cc|hh|[ch](pp|xx|\+\+)|inl|[it]pp|tcc|cppm|ixx)$/i, isSource: true, grammars: ['cpp'], lower },
];
