import { test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { CASES } from '../support/cases';
import { folderWith } from '../support/disk';
import { check } from '../support/expectations';
import { parseArchive } from '../support/project';

test.each(CASES)('%s', async (_name, archive) => {
  const engine = await Engine.open(folderWith(Object.fromEntries(parseArchive(archive).files)));
  await engine.refresh();
  check(archive, engine.graph);
  await engine.close();
});
