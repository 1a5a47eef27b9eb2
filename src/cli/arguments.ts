// Tells the optional <dir> from the arguments that follow it.
import fs from 'node:fs';
import path from 'node:path';
import { languageOfManifest } from '../model/languages';
import { UsageError, type Operation } from '../operations/operation';

function isProjectFolder(word: string): boolean {
  if (!fs.existsSync(word) || !fs.statSync(word).isDirectory()) return false;
  // `/` and `/home` are far more often routes than projects.
  return !/^\/[^/]*$/.test(word) || fs.readdirSync(word).some(languageOfManifest);
}

function startsWithFolder(words: string[], required: number, most: number): boolean {
  const [first] = words;
  if (first === undefined) return false;
  if (words.length > most) return true;
  const isPath = /^(\.{1,2}$|\.{1,2}[\\/])/.test(first) || path.isAbsolute(first);
  // With too few words left, `search src` looks for "src", while `impact ./app` lacks its target.
  if (words.length <= required) return isPath && isProjectFolder(first);
  // A mistyped folder must not pass for the name of a snapshot.
  return isProjectFolder(first) || (required === 0 && isPath && !first.endsWith('.json'));
}

export function isRequired(operation: Operation, field: string): boolean {
  return !operation.input.shape[field].safeParse(undefined).success;
}

export async function splitArguments(
  operation: Operation,
  words: string[],
): Promise<{ dir: string; input: Record<string, string> }> {
  const { positionals } = operation;
  const required = positionals.filter((field) => isRequired(operation, field));
  const hasFolder =
    startsWithFolder(words, required.length, positionals.length) &&
    !(words.length === 1 && (await operation.claims?.(words[0]!, process.cwd())));
  const [dir = '.', ...rest] = hasFolder ? words : ['.', ...words];
  if (rest.length < required.length) throw new UsageError(`missing argument <${required[rest.length]}>`);
  if (rest.length > positionals.length) throw new UsageError('too many arguments; put one that has spaces in quotes');
  return { dir, input: Object.fromEntries(rest.map((word, i) => [positionals[i], word])) };
}
