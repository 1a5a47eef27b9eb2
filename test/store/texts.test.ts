import { hash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Texts } from '../../src/store/texts';
import { indexOnce } from '../engine/open-engine';
import { folderWith, inStore, write } from '../support/disk';
import { storeIn } from './sample';

const FILES = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`f${i}.ts`, `// ${i}\n`.repeat(8000)]));
const packs = (root: string) => fs.readdirSync(inStore(root, 'texts')).filter((name) => name !== 'swept');
const read = async (root: string, text: string) =>
  (await new Texts(root, storeIn(root).history).read(hash('sha1', text), 1 << 20))?.toString();

test('many texts lie in few files, and a lost cache does not keep them twice', async () => {
  const root = folderWith(FILES);
  await indexOnce(root);
  expect(packs(root)).toHaveLength(3);
  fs.rmSync(inStore(root, 'cache'), { recursive: true });
  write(root, { 'a.ts': '// added' });
  await indexOnce(root);
  expect(packs(root)).toHaveLength(4);
  for (const text of [...Object.values(FILES), '// added']) expect(await read(root, text)).toBe(text);
});

test.each([0, 20, -5])('a pack that is cut at byte %i gives no text', async (length) => {
  const root = folderWith({ 'a.ts': '// one' });
  await indexOnce(root);
  const pack = inStore(root, 'texts', packs(root)[0]!);
  fs.writeFileSync(pack, fs.readFileSync(pack).subarray(0, length));
  expect(await read(root, '// one')).toBeUndefined();
});
