import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { locateFile } from '../../src/extension/project-files';
import { folderWith } from '../support/disk';

test('a page can open only files of the project', async () => {
  const parent = folderWith({ 'project/..a.ts': '', 'project-two/b.ts': '' });
  const project = path.join(parent, 'project');
  fs.symlinkSync(path.join(parent, 'project-two'), path.join(project, 'link'), 'junction');
  expect(await locateFile(project, '..a.ts')).toBe(path.join(project, '..a.ts'));
  for (const file of ['../project-two/b.ts', path.join(parent, 'project-two/b.ts'), 'link/b.ts', '../none.ts', '']) {
    await expect(locateFile(project, file)).rejects.toThrow('is not a file of this project');
  }
  await expect(locateFile(project, 'gone.ts')).rejects.toThrow('no longer exists');
});
