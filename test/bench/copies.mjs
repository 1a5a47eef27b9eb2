// The benchmark never touches the folder that it is given.
import fs from 'node:fs';
import path from 'node:path';

export const STORES = { ours: '.pixelcontextifly', rival: '.codegraph' };

export function copyProject(folder, copy, alsoWithout = []) {
  const left = ['node_modules', ...Object.values(STORES), ...alsoWithout];
  const filter = (file) => !left.includes(path.basename(file));
  fs.cpSync(fs.realpathSync(folder), copy, { recursive: true, verbatimSymlinks: true, filter });
  return copy;
}

export function removeStores(project) {
  for (const name of Object.values(STORES)) fs.rmSync(path.join(project, name), { recursive: true, force: true });
}
