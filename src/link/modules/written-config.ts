// Settings that are written as code, as far as they are spelled out. What is computed comes out as null.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { type Config, isRecord, type Project } from '../project';
import type { SourceFile } from '../source-file';

function plainData(file: SourceFile, id: ExprId = UNKNOWN_EXPR): unknown {
  const expr = file.expr(id);
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind === 'array') return expr.items.map((item) => plainData(file, item));
  if (expr.kind === 'local' && expr.type !== undefined) return plainData(file, expr.value);
  if (expr.kind !== 'object') return null;
  return Object.fromEntries(expr.members.map(({ name, value }) => [name, plainData(file, value)]));
}

function fileAt(project: Project, path: string): SourceFile {
  const file = project.file(path);
  project.readPositions(file);
  return file;
}

export function recordIn(value: unknown): Config {
  return isRecord(value) ? value : {};
}

export function stringsIn(list: unknown): string[] {
  return [list].flat().filter((item) => typeof item === 'string');
}

/** The default export, also inside a call such as `defineNuxtConfig(…)`. */
export function exportedConfig(project: Project, path: string): Config {
  const file = fileAt(project, path);
  const exported = file.expr(file.exports.get('default') ?? UNKNOWN_EXPR);
  const value = exported.kind === 'name' ? file.slots.get(exported.name)?.value : undefined;
  const expr = file.expr(value ?? UNKNOWN_EXPR);
  return recordIn(plainData(file, expr.kind === 'call' ? expr.args[0] : value));
}

/** What a file gives to the plugin that it imports from such a module. */
export function pluginOptions(project: Project, path: string, module: RegExp): Config | undefined {
  const file = fileAt(project, path);
  for (const [use, id] of file.facts.sites) {
    const call = use === 'call' ? file.expr(id) : undefined;
    if (call?.kind !== 'call') continue;
    const callee = file.expr(call.callee);
    const source = file.expr((callee.kind === 'name' && file.slots.get(callee.name)?.alias) || call.callee);
    if (source.kind !== 'import' || !module.test(source.specifier)) continue;
    const options = call.args.length === 0 ? {} : plainData(file, call.args[0]);
    return isRecord(options) ? options : undefined;
  }
  return undefined;
}
