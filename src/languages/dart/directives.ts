// `import`, `export`, `part` and `part of`.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import type { Syntax } from '../tree/syntax';
import { dartMark, type Directive, type FileScope } from './scope';

function urisIn(node: Syntax): string[] {
  return node.type === 'uri' ? [node.text.replace(/^r?['"]+|['"]+$/g, '')] : node.children.flatMap(urisIn);
}

function directiveOf(node: Syntax, uri: string): Directive {
  const directive: Directive = { uri, prefix: node.find('identifier')?.text };
  for (const combinator of node.children.filter(({ type }) => type === 'combinator')) {
    const names = combinator.children.map(({ text }) => text);
    if (combinator.has('hide')) (directive.hide ??= []).push(...names);
    else directive.show = directive.show?.filter((name) => names.includes(name)) ?? names;
  }
  return directive;
}

export function lowerDirectives(builder: FactsBuilder, root: Syntax): void {
  const scope: FileScope = { imports: [], exports: [], parts: [] };
  for (const node of root.children) {
    if (node.type === 'part_of_directive') scope.partOf = urisIn(node)[0] ?? '';
    if (node.type !== 'import_or_export' && node.type !== 'part_directive') continue;
    // A conditional one depends on each alternative, and takes its names from the first, as the analyzer does.
    const uris = urisIn(node);
    const [uri] = uris;
    if (uri === undefined) continue;
    for (const specifier of uris) builder.facts.imports.push({ specifier, line: node.line });
    const exported = node.find('library_export');
    const imported = node.find('library_import')?.find('import_specification');
    if (exported) scope.exports.push(directiveOf(exported, uri));
    else if (imported) scope.imports.push(directiveOf(imported, uri));
    else {
      scope.parts.push(uri);
      builder.mark(dartMark.hasPart(posix.join(builder.path, '..', uri)), UNKNOWN_EXPR, builder.path);
    }
  }
  builder.setScope(scope);
}
