// An incremental graph equals a clean one, after any edits of any case.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Graph } from '../../src/graph/graph';
import { compareEdges, compareNodes } from '../../src/model/order';
import { CASES } from '../support/cases';
import { integrityFaults } from '../support/expectations';
import { extractAll, indexFiles, parseArchive } from '../support/project';

type Files = Map<string, string>;

function contentOf(graph: Graph) {
  const texts = (items: object[]) => items.map((item) => JSON.stringify(item)).sort();
  return {
    nodes: [...graph.nodes()].sort(compareNodes),
    edges: graph.edges().sort(compareEdges),
    unresolved: texts(graph.unresolved()),
    problems: texts(graph.problems()),
    calls: graph.callCounts(),
  };
}

const pick = <Item>(items: Item[], n: number) => items[n % items.length];

/** Replaces one match of a pattern with another match from anywhere in the project. */
function swap(pattern: RegExp) {
  return (files: Files, path: string, a: number, b: number) => {
    const text = files.get(path);
    const own = [...text.matchAll(pattern)];
    if (own.length === 0) return;
    const { 0: old, index } = pick(own, a);
    const replacement = pick([...[...files.values()].join('\n').matchAll(pattern)], b)[0];
    files.set(path, text.slice(0, index) + replacement + text.slice(index + old.length));
  };
}

const EDITS = {
  removeFile: (files: Files, path: string) => files.delete(path),
  renameFile(files: Files, path: string, a: number) {
    const text = files.get(path);
    files.delete(path);
    files.set(pick([path.replace(/(\.\w+)$/, '/index$1'), path.replace(/\.ts$/, '.tsx'), `moved/${path}`], a), text);
  },
  copyFile: (files: Files, path: string, a: number) => files.set(pick([...files.keys()], a), files.get(path)),
  removeLine: (files: Files, path: string, a: number) => {
    const lines = files.get(path).split('\n');
    files.set(path, lines.toSpliced(a % lines.length, 1).join('\n'));
  },
  shiftLines: (files: Files, path: string) => files.set(path, `\n${files.get(path)}`),
  addDeclaration: (files: Files, path: string) =>
    files.set(path, `export const added = (a) => fetch(a + '/x');\n${files.get(path)}`),
  hideExport: swap(/^(export )?(?=function|class|const|interface|type)/gm),
  changeName: swap(/\b[A-Za-z]\w{2,}\b/g),
  changeType: swap(/(?<=: |<|new |extends )[A-Z]\w+/g),
  changeReturn: swap(/(?<=return |=> )[^;{\n]+(?=;)/g),
  changeCapitalised: swap(/\b[A-Z]\w+/g),
  changeLine: swap(/\S.*/g),
  changeText: swap(/"[^"\n]*"/g),
  changeString: swap(/'[^'\n]*'/g),
  changeSetting: swap(/(?<=": \[?)"[^"\n]*"/g),
};

const step = fc.record({
  edit: fc.constantFrom(...Object.keys(EDITS), 'restore', 'restore'),
  file: fc.nat(),
  a: fc.nat(),
  b: fc.nat(),
});

test.each(CASES)('%s', async (_name, archive) => {
  const original = parseArchive(archive).files;
  const property = fc.property(fc.array(step, { minLength: 4, maxLength: 8 }), (steps) => {
    let files: Files = original;
    const index = indexFiles(files);
    for (const { edit, file, a, b } of steps) {
      const next = new Map(files);
      const path = pick([...(edit === 'restore' || files.size === 0 ? original : files).keys()], file);
      if (edit === 'restore' || files.size === 0) next.set(path, original.get(path));
      else EDITS[edit](next, path, a, b);
      index.apply(
        extractAll([...next].filter(([name, text]) => files.get(name) !== text)),
        [...files.keys()].filter((name) => !next.has(name)),
      );
      files = next;
      expect(contentOf(index.graph)).toEqual(contentOf(indexFiles(files).graph));
      expect(integrityFaults(index.graph)).toEqual([]);
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? archive.length),
    numRuns: Number(process.env.RUNS ?? 3),
  });
});

describe('an edit relinks only the readers of what it changed', () => {
  const PROJECT = `
-- leaf.ts --
export function used(n: number): number { return n; }
export function other(): number { return 1; }
export class Store {
  read(): number { return 1; }
  write(): void {}
}
-- index.ts --
export * from './leaf';
-- user.ts --
import { used, Store } from './index';
export function middle(n: number, store: Store): number { return used(n) + store.read(); }
-- top.ts --
import { middle } from './user';
export const top = (n: number, store) => middle(n, store);
`;

  function relinkedBy(before: string, after: string) {
    const { files } = parseArchive(PROJECT);
    return indexFiles(files).apply(extractAll([['leaf.ts', files.get('leaf.ts').replace(before, after)]]), []).linked;
  }

  test('a new version in the manifest', () => {
    const index = indexFiles([
      ['package.json', '{ "version": "1" }'],
      ['a.ts', "import 'lib'; fetch('/a');"],
    ]);
    expect(index.apply(extractAll([['package.json', '{ "version": "2" }']]), []).linked).toEqual([]);
  });

  test.each([
    ['a moved line', 'export function used', '\nexport function used', ['leaf.ts']],
    ['an unused function', 'other(): number { return 1', 'other(): number { return 2', ['leaf.ts']],
    ['an unused method', 'write(): void {}', 'write(): void { other(); }', ['leaf.ts']],
    ['a used function', 'return n;', 'return n + 1;', ['leaf.ts', 'user.ts']],
    [
      'a new export',
      'export function other',
      'export const extra = 1;\nexport function other',
      ['index.ts', 'leaf.ts'],
    ],
  ])('%s', (_name, before, after, expected) => expect(relinkedBy(before, after)).toEqual(expected));
});
