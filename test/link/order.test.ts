// What a file links to does not depend on what its linker has seen before, so threads may share files in any way.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileLinker } from '../../src/engine/file-linker';
import { FileSet } from '../../src/link/file-set';
import { CASES } from '../support/cases';
import { extractAll, parseArchive } from '../support/project';

const OPTIONS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 3) };

async function expectAnyOrder(files: Iterable<[string, string]>, orders: (paths: string[]) => Promise<string[][]>) {
  const extractions = extractAll(files);
  const set = new FileSet(extractions);
  const paths = extractions.filter(({ isSource }) => isSource).map(({ path }) => path);
  const alone = new Map(paths.map((path) => [path, new FileLinker(set).link(path)]));
  for (const order of await orders(paths)) {
    const linker = new FileLinker(set);
    for (const path of order) expect(linker.link(path)).toEqual(alone.get(path));
  }
}

const shuffles = (paths: string[]) => fc.sample(fc.shuffledSubarray(paths, { minLength: paths.length }), OPTIONS);

test('in every case', async () => {
  for (const [, archive] of CASES) await expectAnyOrder(parseArchive(archive).files, shuffles);
});

const FILES = 7;
const other = fc.nat(FILES - 1);

/** Each file has a value, a function, a wrapper and a class that draw on those of others, often in cycles. */
function tangledFile(i: number, [a, b, c, d, e]: number[]): [string, string] {
  const imports = [...new Set([a, b, c, d, e])].filter((n) => n !== i);
  const text = `${imports.map((n) => `import { v${n}, f${n}, w${n}, C${n} } from './m${n}';`).join('\n')}
    export const v${i} = flag ? '/v${i}' : v${a} + '/a';
    export const f${i} = (x) => (x ? f${b}(x.next) : new C${c}());
    export const w${i} = (path) => (path.length > ${i} ? w${d}(path + '/w') : fetch(v${e} + path));
    export class C${i} { peer = f${a}(this); go() { return this.peer.go(); } }
    export const use${i} = () => [w${c}('/u${i}'), f${d}().go().go(), fetch(v${b})];`;
  return [`m${i}.ts`, text];
}

test('where answers depend on each other in cycles', async () => {
  const links = fc.array(fc.array(other, { minLength: 5, maxLength: 5 }), { minLength: FILES, maxLength: FILES });
  for (const sample of await fc.sample(links, { ...OPTIONS, numRuns: OPTIONS.numRuns * 10 }))
    await expectAnyOrder(
      sample.map((targets, i) => tangledFile(i, targets)),
      shuffles,
    );
});
