// However the demo is edited, an engine that follows the edits writes what a clean build writes.
import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { inStore, timelessBytes } from '../support/disk';
import { copyOfShop, indexOnce } from './open-engine';

const REWRITES: ((text: string, n: number) => string)[] = [
  (text) => `\n${text}`,
  (text, n) =>
    text
      .split('\n')
      .toSpliced(n % text.split('\n').length, 1)
      .join('\n'),
  (text, n) => text.slice(0, n % (text.length + 1)),
  (text) => text.replace(/(export (?:async )?(?:function|class|const) \w+)/, '$1Renamed'),
  (text) => text.replace('export ', ''),
  (text) => text.replace(/'(\/?)(api|orders|products|cart)\b/, "'$1other"),
  (text) => `${text}\nexport function added() { return fetch('/api/orders'); }\n`,
];
const IGNORED = ['', '*.test.*', 'hooks/', 'orders*', '/src/lib', '*.json', '*\n!*/\n!*.ts', 'index.ts', '!hooks/'];
const NAMES = ['page.tsx', 'index.ts', 'route.ts', 'api.ts', 'api.tsx', 'types.ts', 'tsconfig.json', 'package.json'];

const KINDS = ['edit', 'edit', 'edit', 'copy', 'remove', 'rename', 'renameFolder', 'removeFolder', 'ignore'] as const;
const number = fc.noBias(fc.nat(10_000));
const edit = fc.record({ kind: fc.constantFrom(...KINDS), which: number, where: number, how: number });
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

/** Returns the paths that an editor or a watcher would report. */
function applyEdit(root: string, { kind, which, where, how }: Edit): string[] {
  const all = (fs.readdirSync(root, { recursive: true }) as string[]).sort();
  const files = all.filter((name) => /\.(tsx?|json)$/.test(name) && !name.startsWith('.pixelcontextifly'));
  const pick = <Item>(items: readonly Item[], n: number) => items[n % items.length]!;
  if (files.length === 0) return [];
  const file = path.join(root, pick(files, which));
  const folder = path.dirname(file);
  const target = path.join(root, path.dirname(pick(files, where)), pick(NAMES, how));
  if (kind === 'ignore') {
    const rules = path.join(
      folder
        .split(path.sep)
        .slice(0, root.split(path.sep).length + (where % 4))
        .join(path.sep),
      '.gitignore',
    );
    fs.writeFileSync(rules, pick(IGNORED, how));
    return [rules];
  }
  if (kind === 'edit') fs.writeFileSync(file, pick(REWRITES, how)(fs.readFileSync(file, 'utf8'), where));
  if (kind === 'remove') fs.rmSync(file);
  if (kind === 'copy') fs.writeFileSync(target, fs.readFileSync(file));
  if (kind === 'rename') fs.renameSync(file, target);
  if (!kind.endsWith('Folder')) return [file, target];

  const moved = `${folder}-${how}`;
  if (folder === root || fs.existsSync(moved)) return [];
  if (kind === 'renameFolder') fs.renameSync(folder, moved);
  else fs.rmSync(folder, { recursive: true });
  return [folder, moved];
}

/** Each engine has a store of its own, which is swapped in for its turn: the root is part of the bytes. */
async function writtenBy(root: string, owner: string, run: () => Promise<unknown>) {
  const parked = `${root}-${owner}`;
  if (fs.existsSync(parked)) fs.renameSync(parked, inStore(root));
  await run();
  const bytes = timelessBytes(root);
  if (owner === 'clean') fs.rmSync(inStore(root), { recursive: true });
  else fs.renameSync(inStore(root), parked);
  return bytes;
}

test('a live engine, and one reopened on its cache, write the bytes of a clean build', async () => {
  const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 5 });
  const property = fc.property(rounds, async (all) => {
    const root = copyOfShop();
    const live = await Engine.open(root);
    try {
      await writtenBy(root, 'live', () => live.persist());
      await writtenBy(root, 'reopened', () => indexOnce(root));
      for (const edits of all) {
        await live.update(edits.flatMap((one) => applyEdit(root, one)));
        const clean = await writtenBy(root, 'clean', () => indexOnce(root));
        expect(await writtenBy(root, 'live', () => live.persist())).toBe(clean);
        expect(await writtenBy(root, 'reopened', () => indexOnce(root))).toBe(clean);
      }
    } finally {
      await live.close();
      for (const owner of ['live', 'reopened']) fs.rmSync(`${root}-${owner}`, { recursive: true, force: true });
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 2), numRuns: Number(process.env.RUNS ?? 25) });
}, 600_000);
