import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { UserError } from '../../src/model/errors';
import { ArchivePolicy } from '../../src/store/archive-policy';
import { inStore, storedGraph, storeIdentities } from '../support/disk';
import { node, sample, storeIn } from './sample';

const FIRST = '2026-07-05T06-11-45.123Z';

/** A different graph for each number, a second later than the last. */
function version(number: number) {
  if (number > 0) vi.advanceTimersByTime(1000);
  return sample(node('function', `ui.tsx#v${number}`));
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-07-05T06:11:45.123Z') }));
afterEach(() => void vi.useRealTimers());

test.each(['as written', 'reformatted'])(
  'a snapshot of a file %s is version 2, with its detail beside it',
  async (how) => {
    const { root, save, history } = storeIn();
    await save(version(0), { commit: 'c0ffee' });
    const { detail, ...rest } = storedGraph(root);
    if (how === 'reformatted')
      fs.writeFileSync(inStore(root, 'graph.json'), JSON.stringify(storedGraph(root), null, 2));
    await save(version(1));

    expect(await history.list()).toEqual([{ name: FIRST, indexedAt: '2026-07-05T06:11:45.123Z', commit: 'c0ffee' }]);
    const read = (suffix: string) => fs.readFileSync(inStore(root, 'history', FIRST + suffix));
    expect(JSON.parse(read('.json').toString())).toEqual({ ...rest, detailBeside: true });
    expect(JSON.parse(gunzipSync(read('.detail.json.gz')).toString())).toEqual(detail);
    for (const name of [FIRST, `${FIRST}.json`, rest.indexedAt, inStore(root, 'history', `${FIRST}.json`)]) {
      expect((await history.load(name)).node('ui.tsx#v0')).toBeDefined();
    }
  },
);

test('the same content is neither written nor archived, even without a receipt', async () => {
  const { root, save, history } = storeIn();
  await save(sample());
  const before = storeIdentities(root)['graph.json'];
  vi.advanceTimersByTime(1000);
  await save(sample());
  expect(storeIdentities(root)['graph.json']).toBe(before);
  fs.rmSync(inStore(root, 'cache'), { recursive: true });
  await save(sample());
  expect(await history.list()).toEqual([]);
});

test('keeps the newest twenty, and whatever the user has named', async () => {
  const { root, save, history } = storeIn();
  for (let i = 0; i < 25; i++) {
    await save(version(i));
    if (i !== 1) continue;
    for (const suffix of ['.json', '.detail.json.gz']) {
      fs.copyFileSync(inStore(root, 'history', FIRST + suffix), inStore(root, 'history', `release${suffix}`));
    }
  }
  const names = (await history.list()).map(({ name }) => name);
  expect(fs.readdirSync(inStore(root, 'history'))).toHaveLength(2 * 21);
  for (const [index, number] of [
    [0, 23],
    [19, 4],
    [20, 0],
  ]) {
    expect((await history.load(names[index])).node(`ui.tsx#v${number}`)).toBeDefined();
  }
});

test('a live engine archives at first, when HEAD moves, and then every ten minutes', async () => {
  const { save, history } = storeIn();
  const policy = new ArchivePolicy();
  let number = 0;
  async function snapshotsAfterSave(commit: string) {
    await save(version(number++), { commit, policy });
    return (await history.list()).length;
  }
  const counts = [];
  for (const commit of ['a', 'a', 'a', 'b', 'b']) counts.push(await snapshotsAfterSave(commit));
  vi.advanceTimersByTime(10 * 60_000);
  for (const commit of ['b', 'b']) counts.push(await snapshotsAfterSave(commit));
  expect(counts).toEqual([0, 1, 1, 2, 2, 3, 3]);
});

test('a graph that cannot be archived is not replaced', async () => {
  const { root, save } = storeIn();
  await save(version(0));
  const before = storedGraph(root);
  fs.mkdirSync(inStore(root, 'history', `${FIRST}.json`));
  await expect(save(version(1))).rejects.toThrow();
  expect(storedGraph(root)).toEqual(before);
});

test('a snapshot that is unknown, damaged or without its detail is refused, not opened in part', async () => {
  const { root, save, history } = storeIn();
  await save(version(0));
  await save(version(1));
  await expect(history.load('nope')).rejects.toThrow(`The newest is ${FIRST}`);
  await expect(history.load('.')).rejects.toThrow(UserError);
  const detail = inStore(root, 'history', `${FIRST}.detail.json.gz`);
  fs.truncateSync(detail, 40);
  await expect(history.load(FIRST)).rejects.toThrow(/damaged/);
  fs.rmSync(detail);
  await expect(history.load(FIRST)).rejects.toThrow(/cannot be read/);
  fs.writeFileSync(inStore(root, 'history', 'empty.json'), '');
  expect(await history.list()).toHaveLength(1);
});
