import { expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph';
import { emptyPart } from '../../src/model/graph';
import { flaws } from '../../src/queries/integrity';
import { folderWith } from '../support/disk';
import { copyOfShop, openEngine } from './open-engine';

const SOUND = { integrity: [], cleanBuild: [], stored: [] };

test('a sound index passes', async () => {
  const engine = await openEngine(copyOfShop());
  await engine.refresh();
  expect(await engine.audit({ repair: false })).toEqual(SOUND);
});

test('an index that has drifted is found out, and replaced only on request', async () => {
  const engine = await openEngine(
    folderWith({ 'a.ts': 'export const a = 1;', 'b.ts': "import { a } from './a';\nexport const b = () => a;" }),
  );
  await engine.persist();
  engine.graph.replace(new Map([['a.ts', emptyPart()]]));
  const found = await engine.audit({ repair: false });
  expect(found.integrity).toContain('The edge b.ts imports a.ts lacks one of its nodes.');
  expect(found.cleanBuild).toContain('The node a.ts#a is missing.');
  expect(await engine.audit({ repair: true })).toEqual(found);
  expect(await engine.audit({ repair: false })).toEqual(SOUND);
});

test('each rule of integrity has its sentence', () => {
  const edge = { from: 'a#b', kind: 'uses', to: 'a#b', source: { file: 'a', line: 1 }, confidence: 2 };
  const node = { id: 'a#b', type: 'function', name: 'b', file: 'a', line: 3, endLine: 2 };
  expect(flaws(Graph.of([node], [edge, edge]))).toEqual([
    'The edge a#b uses a#b has the confidence 2.',
    'The edge a#b uses a#b is there 2 times.',
    'The node a#b has the lines 3 to 2.',
    'The node a#b is in a, which is not in the graph.',
  ]);
});
