// Work that is shared between real threads, which run the bundle in dist.
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Crew } from '../../src/engine/crew';
import { linkAll } from '../../src/engine/link-all';
import { parseAll } from '../../src/engine/parse-all';
import { parseFile } from '../../src/engine/parse-file';
import { ProjectIndex } from '../../src/engine/project-index';
import { workListOf, workOff } from '../../src/engine/work-list';
import { isInputPath } from '../../src/languages';
import { CASES } from '../support/cases';
import { folderWith } from '../support/disk';
import { extractAll, parseArchive } from '../support/project';

const BUNDLE = path.join(import.meta.dirname, '../../dist/crew-worker.js');

const ALL_CASES = CASES.flatMap(([name, archive]) =>
  [...parseArchive(archive).files].map(([file, text]) => [`${name}/${file}`, text]),
).filter(([file]) => isInputPath(file));
const FILES = Object.fromEntries(
  Array.from({ length: 50 }, (_, i) => [`f${i}.ts`, `export const f${i} = () => ${i};`]),
);
const LISTED = [...Object.keys(FILES), 'vanished.ts'].map((file) => ({ path: file, size: 1 }));

/** Three threads for work of any size. This one holds back until the helpers have taken `share` of the files. */
class EagerCrew extends Crew {
  helped = 0;
  posted = vi.spyOn(Worker.prototype, 'postMessage');

  constructor(script, log, share) {
    super(log, script, 3);
    this.share = share;
    onTestFinished(() => {
      this.dismiss();
      this.posted.mockRestore();
    });
  }

  run(work) {
    const here = (file) => {
      const { taken } = this.posted.mock.lastCall[0].list;
      while (taken.reduce((sum, one) => sum + one) < taken.length * this.share);
      return work.here(file);
    };
    const receive = (sent) => {
      const slice = work.receive(sent);
      this.helped += slice.length;
      return slice;
    };
    return super.run({ ...work, threads: 3, here, receive });
  }
}

test('workers that take turns do each file once, wherever they start', () => {
  const paths = Array.from({ length: 37 }, (_, i) => String(i));
  vi.spyOn(performance, 'now').mockImplementation(
    (
      (now) => () =>
        (now += 20)
    )(0),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  for (let start = 0; start <= paths.length; start++) {
    const list = workListOf(paths);
    const workers = [0, start, 30].map((from) => workOff(list, from, Number));
    const done = [];
    for (let turn = 0; turn < paths.length; turn++)
      for (const worker of workers) done.push(...(worker.next().value ?? []));
    expect(done.sort(([a], [b]) => a - b)).toEqual(paths.map((_, i) => [i, i]));
  }
});

test("helpers, with the bundle's cut-down compiler, give the facts that this thread gives", async () => {
  const root = folderWith(Object.fromEntries(ALL_CASES));
  const listed = ALL_CASES.map(([file]) => ({ path: file, size: 1 }));
  const crew = new EagerCrew(BUNDLE, expect.fail, 1);
  expect(await parseAll(crew, root, listed, () => {})).toEqual(listed.map((file) => parseFile(root, file.path)));
  expect(crew.helped).toBeGreaterThanOrEqual(listed.length - 1);
});

test('helpers link as this thread does', async () => {
  const extractions = extractAll(ALL_CASES);
  const [alone, helped] = [new ProjectIndex(), new ProjectIndex()];
  alone.apply(extractions, []);
  const crew = new EagerCrew(BUNDLE, expect.fail, 0.5);
  const update = helped.begin(extractions, []);
  await linkAll(crew, update);
  expect(helped.graph.nodeCount).toBe(0);
  helped.commit(update);
  expect(crew.helped).toBeGreaterThan(extractions.length / 3);
  expect([...helped.records()]).toEqual([...alone.records()]);
  expect(helped.graph.edges()).toEqual(alone.graph.edges());
});

test('the files of helpers that crash are done all the same, and the next work gets new helpers', async () => {
  const root = folderWith({
    ...FILES,
    'crash.cjs': `require('node:worker_threads').parentPort.on('message', ({ list, start }) => {
      list.taken.fill(1, start, start + 5);
      throw new Error('out of memory');
    });`,
  });
  const log = [];
  const crew = new EagerCrew(path.join(root, 'crash.cjs'), (line) => log.push(line), 0.2);
  for (const rounds of [1, 2]) {
    const parsed = await parseAll(crew, root, LISTED, () => {});
    expect(parsed.map((file) => file?.extraction.path)).toEqual([...Object.keys(FILES), undefined]);
    await vi.waitFor(() => expect(crew.helpers.size).toBe(0));
    expect(log).toEqual(Array(2 * rounds).fill(expect.stringContaining('out of memory')));
  }
});

test('work is done here where no thread can be started', async () => {
  const log = [];
  // The constructor throws for such a name, as it does when the system refuses a thread.
  const crew = new Crew((line) => log.push(line), 'relative.js', 2);
  expect(await crew.run({ paths: ['1', '2'], threads: 2, here: Number })).toEqual([1, 2]);
  expect(log).toEqual([expect.stringContaining('A helping thread failed')]);
});

test('a helper does not work for an engine of another version', async () => {
  const [error] = await once(new Worker(BUNDLE, { workerData: 'earlier' }), 'error');
  expect(error.message).toContain('another version');
});

test('a helper, with its larger stack, refuses the same nesting as this thread', async () => {
  const shapes = {
    'brackets.ts': (n) => `f(${'['.repeat(n)}${']'.repeat(n)})`,
    'objects.ts': (n) => `export const x = ${'{a:'.repeat(n)}1${'}'.repeat(n)}`,
    'elements.tsx': (n) => `${'<a>'.repeat(n)}${'</a>'.repeat(n)}`,
    'branches.ts': (n) => `${'if (a) f(); else '.repeat(n)}g();`,
    'calls.ts': (n) => `a${'.b()'.repeat(2 * n)}`,
    'operators.ts': (n) => `a${' && b'.repeat(2 * n)}`,
    'package.json': (n) => `{"a":${'['.repeat(n)}${']'.repeat(n)}}`,
  };
  const files = [390, 410, 1500].flatMap((n) => Object.entries(shapes).map(([name, of]) => [`${n}/${name}`, of(n)]));
  files.push(['390/sum.ts', `a${' + b'.repeat(5000)}`]);
  const root = folderWith(Object.fromEntries(files));
  const listed = files.map(([file]) => ({ path: file, size: 1 }));
  const parsed = await parseAll(new EagerCrew(BUNDLE, expect.fail, 1), root, listed, () => {});
  expect(parsed).toEqual(listed.map((file) => parseFile(root, file.path)));
  for (const { path: file, problems } of parsed.map(({ extraction }) => extraction))
    expect(
      problems.map(({ message }) => message),
      file,
    ).toEqual(file.startsWith('390') ? [] : ['not read: it is nested too deeply']);
});
