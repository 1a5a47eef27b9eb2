// A project as a few files in one string: each file begins with a line `-- path --`.
import { ProjectIndex } from '../../src/engine/project-index';
import type { Graph } from '../../src/graph/graph';
import { extract, isInputPath } from '../../src/languages';
import GRAMMARS from '../../src/languages/tree/grammars.json';
import { type GrammarName, loadGrammar } from '../../src/languages/tree/grammars';

for (const name of Object.keys(GRAMMARS)) await loadGrammar(name as GrammarName);

export function parseArchive(text: string) {
  const [head, ...rest] = text.split(/^-- (.+) --\n/m);
  const files = new Map<string, string>();
  for (let i = 0; i < rest.length; i += 2) files.set(rest[i], rest[i + 1]);
  return { head, files };
}

export function extractAll(files: Iterable<[string, string]>) {
  return [...files].filter(([path]) => isInputPath(path)).map(([path, text]) => extract(path, Buffer.from(text)));
}

export function indexFiles(files: Iterable<[string, string]>) {
  const index = new ProjectIndex();
  index.apply(extractAll(files), []);
  return index;
}

export function indexText(archive: string): Graph {
  return indexFiles(parseArchive(archive).files).graph;
}
