// The soak's changes on disk. Each brings names that were never seen, and yet the project keeps its size, so that
// memory has no reason to grow.
import fs from 'node:fs';
import path from 'node:path';
import { mostUsed, renaming } from './saves.mjs';

const MOST_EDITED_FILES = 30;
const MOST_NEW_FILES = 20;

/** Each function of the result makes one change, and returns the paths that it has touched. */
export function churn({ root, graph }, pick) {
  const sources = [...graph.nodes()]
    .flatMap(({ id, type }) => (type === 'file' && /\.[jt]sx?$/.test(id) ? id : []))
    .sort();
  if (sources.length === 0) throw new Error('There is no source file to edit.');
  const exported = mostUsed(graph, 10).map(({ node }) => node);
  const originals = new Map();
  const created = [];
  let serial = 0;

  const freshCode = () => `\nexport function soaked${++serial}() {\n  return fetch('/api/soaked/${serial}x');\n}\n`;
  function restore(absolute) {
    fs.writeFileSync(absolute, originals.get(absolute));
    originals.delete(absolute);
    return absolute;
  }
  /** The file that has been changed the longest gets its text back. */
  function rewrite(absolute, change) {
    if (!originals.has(absolute)) originals.set(absolute, fs.readFileSync(absolute, 'utf8'));
    fs.writeFileSync(absolute, change(originals.get(absolute)));
    return [absolute, ...(originals.size > MOST_EDITED_FILES ? [restore([...originals.keys()][0])] : [])];
  }

  const edit = () => rewrite(path.join(root, pick(sources)), (text) => `// edit${++serial}\n${text}${freshCode()}`);
  const remove = () =>
    created.splice(0, 1).map((absolute) => {
      fs.rmSync(absolute, { recursive: true });
      return absolute;
    });
  return {
    edit,
    remove,
    /** A file, or a folder with a file, that uses a much-used declaration. */
    create() {
      const place = path.join(root, path.dirname(pick(sources)), `soaked${++serial}${pick(['.ts', ''])}`);
      const absolute = place.endsWith('.ts') ? place : path.join(place, 'index.ts');
      const { file, name } = pick(exported) ?? { file: pick(sources), name: 'unknown' };
      const from = path.relative(path.dirname(absolute), path.join(root, file)).replaceAll(path.sep, '/');
      fs.mkdirSync(path.dirname(absolute), { recursive: true });
      fs.writeFileSync(
        absolute,
        `import { ${name} } from './${from}';\nexport const user = () => ${name};${freshCode()}`,
      );
      return [place, ...(created.push(place) > MOST_NEW_FILES ? remove() : [])];
    },
    /** Renames a much-used export, or gives its file its text back. */
    rename() {
      const node = pick(exported);
      if (!node) return edit();
      const { absolute, texts } = renaming(root, node);
      return originals.has(absolute) ? [restore(absolute)] : rewrite(absolute, () => texts[0]);
    },
  };
}
