// A package's name and its path dependencies.
import { posix } from 'node:path';
import type * as Yaml from 'yaml';
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import { dartMark, type Pubspec } from './scope';

const SECTIONS = ['dependencies', 'dev_dependencies', 'dependency_overrides'];

function entriesOf(value: unknown): Map<unknown, unknown> {
  return value instanceof Map ? value : new Map();
}

function read(builder: FactsBuilder, text: string): Map<unknown, unknown> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const document = (require('yaml') as typeof Yaml).parseDocument(text);
  const [error] = document.errors;
  if (!error) return entriesOf(document.toJS({ mapAsMap: true }));
  builder.problem(`not valid YAML: ${error.message.replace(/ at line [^]*/, '')}`, error.linePos?.[0].line);
  return new Map([['name', /^name: *(\w+)/m.exec(text)?.[1]]]);
}

export function lowerPubspec(builder: FactsBuilder, text: string): void {
  const content = read(builder, text);
  const name = content.get('name');
  const scope: Pubspec = { name: typeof name === 'string' ? name : undefined, paths: {} };
  if (!scope.name)
    builder.problem('it has no `name:` followed by a plain space, so `package:` imports cannot be followed');
  for (const section of SECTIONS) {
    for (const [dependency, source] of entriesOf(content.get(section))) {
      const path = entriesOf(source).get('path');
      if (typeof path === 'string') scope.paths[String(dependency)] = posix.join(builder.path, '..', path);
    }
  }
  builder.setScope(scope);
  if (scope.name) builder.mark(dartMark.package(scope.name), UNKNOWN_EXPR, builder.path);
}
