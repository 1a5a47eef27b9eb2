// Prints a seeded sample of an indexed project's edges and call sites, to be judged against the source.
// Usage: node test/bench/sample.mjs FOLDER EXTENSIONS [COUNT] [SEED], as in `… ../app c,h 30 1`.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const [folder, extensions, count = '30', seed = '1'] = process.argv.slice(2);
const graph = JSON.parse(fs.readFileSync(path.join(folder, '.pixelcontextifly/graph.json'), 'utf8'));
const isWanted = (file) => extensions.split(',').includes(path.extname(file).slice(1));
const linesOf = (file) => fs.readFileSync(path.join(folder, file), 'utf8').split(/\r\n?|\n/);
const sample = (items, keyOf, size) =>
  items
    .map((item) => [hash('sha1', seed + keyOf(item)), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, size)
    .map(([, item]) => item);

const edges = [...graph.edges.filter(({ via }) => !via), ...graph.detail.edges].filter(
  ({ kind, source }) => !/^(defines|has_member|declares)$/.test(kind) && isWanted(source.file),
);
console.log(`EDGES, of ${edges.length}: is each true?`);
for (const { from, kind, to, source } of sample(edges, (edge) => edge.from + edge.kind + edge.to, Number(count)))
  console.log(`${from} ${kind} ${to}\n    ${source.line}: ${linesOf(source.file)[source.line - 1]?.trim()}`);

// Found in the text and not by the front end, so that what the front end overlooks is sampled too. Eiffel needs no brackets.
const CALL = extensions === 'e' ? /(?<=\.|^\s{3,})(\w+)/g : /(\w+)(?:<[\w<>, ?.]*>)?\(/g;
const names = new Set([...graph.nodes, ...graph.detail.nodes].map(({ name }) => name.split('.').at(-1)));
const sites = Object.keys(graph.files)
  .filter(isWanted)
  .flatMap((file) =>
    linesOf(file).flatMap((text, at) =>
      [...text.matchAll(CALL)].flatMap(([, name]) => (names.has(name) ? { file, line: at + 1, name, text } : [])),
    ),
  );
console.log(
  `\nSITES, of ${sites.length}: skip declarations, comments and calls of libraries, and judge the first ${count} others.`,
);
for (const { file, line, name, text } of sample(sites, (site) => site.file + site.line + site.name, count * 3)) {
  const isHere = (place) => place.file === file && place.line === line;
  const found = edges.filter(({ to, source, sites = [] }) => to.endsWith(name) && [source, ...sites].some(isHere));
  console.log(
    `${file}:${line} ${name}: ${text.trim().slice(0, 140)}\n    -> ${found.map(({ to }) => to).join(', ') || 'no edge'}`,
  );
}
