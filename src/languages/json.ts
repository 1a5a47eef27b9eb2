// Configuration files: manifests, compiler settings and our own. Any other JSON has no facts.
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { UNKNOWN_EXPR } from '../model/expressions';
import { isTameGlob, MOST_WILDCARDS } from '../model/globs';
import { MOST_NESTING } from '../model/limits';
import { mark } from '../model/offers';
import type { FactsBuilder } from './facts-builder';

const SETTINGS = ['rewrites', 'goldQueries'];

export function isConfigPath(path: string): boolean {
  return /(^|\/)(package|throughline|[tj]sconfig(\.[^/]+)?)\.json$/i.test(path);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => isDeeperThan(levels - 1, member));
}

export function lowerJson(builder: FactsBuilder, text: string): void {
  // A base for compiler settings may have any name.
  if (!isConfigPath(builder.path) && !/"(compilerOptions|extends)"\s*[:/]/.test(text)) return;
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (isDeeperThan(MOST_NESTING, config)) throw new RangeError('nested too deeply');
  const [error] = errors;
  if (error && isConfigPath(builder.path)) {
    builder.problem(
      `invalid JSON: ${printParseErrorCode(error.error)}`,
      text.slice(0, error.offset).split('\n').length,
    );
  }
  if (typeof config !== 'object' || config === null) return;
  builder.facts.config = config;
  if (builder.path.toLowerCase() === 'throughline.json') {
    for (const key of Object.keys(config).filter((name) => name !== '$schema' && !SETTINGS.includes(name)))
      builder.problem(`${JSON.stringify(key)} is no setting. There are ${SETTINGS.join(' and ')}`);
  }
  const { include, exclude, workspaces } = config as Record<string, { packages?: unknown } | null | undefined>;
  const patterns = [include, exclude, workspaces, workspaces?.packages].flat();
  if (patterns.some((pattern) => typeof pattern === 'string' && !isTameGlob(pattern)))
    builder.problem(`a pattern is not applied: it is too long, or has more than ${MOST_WILDCARDS} wildcards`);
  if (/(^|\/)package\.json$/i.test(builder.path) && 'name' in config && typeof config.name === 'string') {
    builder.mark(mark.package(config.name), UNKNOWN_EXPR, builder.path);
  }
}
