// What files import and export as it is written, of which the graph keeps only what leads to a source file.
import { posix } from 'node:path';
import { extract, isInputPath, prepareFor } from '../languages';
import { SourceFile } from '../link/source-file';
import { append, groupBy, unique } from '../model/collections';
import type { Extraction } from '../model/extraction';
import type { FileChange } from '../model/file-change';

/** The names that a file exported and no longer does. An `export *` goes by its specifier. */
export async function withdrawnExports({ path, before, after = '' }: FileChange): Promise<string[]> {
  if (before === undefined || !isInputPath(path)) return [];
  await prepareFor([path]);
  const exportsOf = (text: string): string[] => {
    const { exports, stars } = new SourceFile(extract(path, Buffer.from(text))).facts;
    return [...exports.map(([name]) => name), ...stars];
  };
  const kept = new Set(exportsOf(after));
  return exportsOf(before).filter((name) => !kept.has(name));
}

/** For each path, the files that import it. Behind an alias, the file's name has to do. */
export function importersOf(paths: string[], extractions: Extraction[]): Map<string, string[]> {
  const byName = groupBy(paths, (path) => posix.basename(path));
  const endings = unique(paths.map((path) => posix.extname(path) || posix.basename(path)));
  const importers = new Map<string, string[]>();
  for (const extraction of extractions) {
    // Decoding is what costs, and few files name such a file at all.
    const { buffer, byteOffset, length } = extraction.facts;
    if (!endings.some((ending) => Buffer.from(buffer, byteOffset, length).includes(ending))) continue;
    for (const { specifier } of new SourceFile(extraction).facts.imports) {
      // Without a bundler's `loader!` and `?query`.
      const target = specifier.replace(/^.*!/, '').replace(/\?.*/, '');
      for (const path of byName.get(posix.basename(target)) ?? []) {
        const isMeant = !target.startsWith('.') || posix.join(extraction.path, '..', target) === path;
        if (isMeant) append(importers, path, extraction.path);
      }
    }
  }
  return importers;
}
