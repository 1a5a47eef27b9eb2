// Apart from the planning of edits, so that the measured process does not load a second compiler.
import fs from 'node:fs';

export function applyEdit({ absolute, offset }) {
  const text = fs.readFileSync(absolute, 'utf8');
  fs.writeFileSync(absolute, `${text.slice(0, offset)}\nconsole.debug('edited');${text.slice(offset)}`);
}
