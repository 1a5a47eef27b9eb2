import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Engine, type EngineOptions } from '../../src/engine/engine';
import { folderWith } from '../support/disk';

export async function openEngine(root: string, options?: EngineOptions) {
  const engine = await Engine.open(root, options);
  onTestFinished(() => engine.close());
  return engine;
}

/** What the `index` command does. */
export async function indexOnce(root: string) {
  const engine = await Engine.open(root);
  const result = await engine.refresh();
  await engine.persist();
  await engine.close();
  if (engine.writeError) throw new Error(engine.writeError);
  return result;
}

export function copyOfShop() {
  const root = folderWith();
  const filter = (file: string) => path.basename(file) !== '.pixelcontextifly';
  fs.cpSync(path.join(import.meta.dirname, '../../fixtures/shop'), root, { recursive: true, filter });
  return root;
}
