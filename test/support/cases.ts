import fs from 'node:fs';
import path from 'node:path';

const FOLDER = path.join(import.meta.dirname, '../../fixtures/cases');

/** Every case, as its name and its text. */
export const CASES = (fs.readdirSync(FOLDER, { recursive: true }) as string[])
  .filter((name) => name.endsWith('.txtar'))
  .sort()
  .map(
    (name) =>
      [
        name.replaceAll(path.sep, '/'),
        fs.readFileSync(path.join(FOLDER, name), 'utf8').replaceAll('\r\n', '\n'),
      ] as const,
  );
