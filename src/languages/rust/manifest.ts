// Cargo.toml: where a package's crates begin, and what their dependencies are called.
import { posix } from 'node:path';
import type * as Toml from 'smol-toml';
import type { FactsBuilder } from '../facts-builder';
import type { Dependency, Manifest } from './scope';

type Table = Record<string, unknown>;

const DEPENDENCIES = /^((dev|build)[-_])?dependencies$/;

function tableOf(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {};
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function crateName(name: string): string {
  return name.replaceAll('-', '_');
}

function manifestOf(folder: string, toml: Table): Manifest {
  const pathOf = (path: string): string => posix.join(folder, path.replaceAll('\\', '/'), '.');
  const listed = (table: unknown): Dependency[] =>
    Object.entries(tableOf(table)).map(([name, value]) => {
      const { path, package: renamed, workspace } = tableOf(value);
      return {
        name: crateName(name),
        package: typeof renamed === 'string' ? crateName(renamed) : undefined,
        folder: typeof path === 'string' ? pathOf(path) : undefined,
        isInherited: workspace === true || undefined,
      };
    });
  const dependenciesOf = (table: unknown): Dependency[] =>
    Object.entries(tableOf(table)).flatMap(([key, value]) => (DEPENDENCIES.test(key) ? listed(value) : []));
  const [own, library] = [tableOf(toml.package), tableOf(toml.lib)];
  const name = textOf(library.name) ?? textOf(own.name);
  const targets = [toml.bin, toml.test, toml.example, toml.bench].flat().map((target) => tableOf(target).path);
  const patches = Object.values(tableOf(toml.patch)).flatMap(listed);
  return {
    library: name ? { name: crateName(name), path: pathOf(textOf(library.path) ?? 'src/lib.rs') } : undefined,
    targets: [...targets, own.build].flatMap((path) => (typeof path === 'string' ? pathOf(path) : [])),
    dependencies: [toml, ...Object.values(tableOf(toml.target))].flatMap(dependenciesOf),
    workspace: toml.workspace || toml.patch ? { dependencies: dependenciesOf(toml.workspace), patches } : undefined,
  };
}

export function lowerManifest(builder: FactsBuilder, text: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse, TomlError } = require('smol-toml') as typeof Toml;
  try {
    builder.setScope(manifestOf(posix.dirname(builder.path), parse(text, { integersAsBigInt: 'asNeeded' })));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    builder.problem(
      `not valid TOML: ${error.message.split('\n')[0]!.replace(/^Invalid TOML document: /, '')}`,
      error.line,
    );
  }
}
