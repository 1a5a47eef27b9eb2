// Reads the gold queries of a project's throughline.json. One that cannot be understood is an error, never a pass.
import { readdirSync } from 'node:fs';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { SETTINGS_FILE } from '../link/link-file';
import { UserError } from '../model/errors';
import { goldQuery, type GoldQuery } from '../queries/gold';
import { readInput } from '../workspace/read-input';

const settings = z.object({ goldQueries: z.array(goldQuery).default([]) });

export function readGoldQueries(root: string): GoldQuery[] {
  const name = readdirSync(root).find((entry) => entry.toLowerCase() === SETTINGS_FILE);
  if (name === undefined) return [];
  const input = readInput(root, name) ?? { reason: 'is a link or a folder, not a file' };
  if ('reason' in input) throw new UserError(`${name} ${input.reason}.`);
  const text = new TextDecoder().decode(input.content);
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new UserError(`${name}:${line} is invalid JSON: ${printParseErrorCode(errors[0].error)}.`);
  }
  const { data, error } = settings.safeParse(json ?? {});
  if (data) return data.goldQueries;
  throw new UserError(error.issues.map(({ path, message }) => `${name}: ${path.join('.')}: ${message}`).join('\n'));
}
