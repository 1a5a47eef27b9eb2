// What the tests of faults share: a project with a history, and the clean graph to compare with.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Engine } from '../../src/engine/engine';
import { operations } from '../../src/operations/catalog';
import { answerFresh } from '../../src/operations/operation';
import { indexOnce, openEngine } from '../engine/open-engine';
import { folderWith, inStore, timelessBytes } from '../support/disk';

export const SOURCES = {
  'a.ts': 'export const a = () => 1;\n',
  'b.ts': "import { a } from './a';\nexport const b = () => a();\n",
};

export const userOfA = (name: string) => `import { a } from './a';\nexport const ${name} = () => a();\n`;

/** A script that `node --require` runs before the product. */
export const preload = (name: string) => ['--require', path.join(import.meta.dirname, `${name}.cjs`)];

export async function ask(engine: Engine, command: keyof typeof operations, input = {}) {
  return (await answerFresh(operations[command], engine, input)).markdown();
}

const comparable = (root: string) => timelessBytes(root).replace(/"(root|commit)":"[^"]*",?\s*/g, '');

export async function expectCleanGraph(root: string) {
  const copy = folderWith();
  const filter = (file: string) => !/^\.(git|pixelcontextifly)$/.test(path.basename(file));
  fs.cpSync(root, copy, { recursive: true, filter });
  await indexOnce(copy);
  expect(comparable(root)).toBe(comparable(copy));
}

/** The source files of each graph that can be opened, oldest first and graph.json last. Throws for one that cannot. */
export async function storedVersions(root: string) {
  const engine = await openEngine(root);
  const names = (await engine.snapshots()).map(({ name }) => name).reverse();
  const graphs = await Promise.all([...names, inStore(root, 'graph.json')].map((name) => engine.loadSnapshot(name)));
  return graphs.map((graph) =>
    [...graph.nodes()]
      .flatMap(({ id, type }) => (type === 'file' ? id : []))
      .sort()
      .join(),
  );
}
