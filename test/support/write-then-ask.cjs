// Changes files and asks at once, 200 times. CommonJS, since the editor's suite runs it too.
/* eslint-disable @typescript-eslint/no-require-imports -- the extension host loads CommonJS */
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout } = require('node:timers/promises');

/** `impactOf` gives an answer's text. Resolves with the number of answers that showed exactly the latest change. */
exports.freshAnswersOf200 = async (project, impactOf) => {
  const folder = path.join(project, 'rounds');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'base.ts'), 'export const roundBase = () => 1;');
  let file;
  const moveTo = (name) => {
    if (file) fs.rmSync(file);
    file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
  };
  let fresh = 0;
  for (let round = 100; round < 300; round++) {
    // A new file in an old folder, in folders that nothing watches yet, and rewrites of the same size.
    if (round % 5 === 0) moveTo(`user${round}.ts`);
    if (round % 5 === 3) moveTo(`new${round}/deep/user.ts`);
    const base = round % 5 < 3 ? './base' : '../../base';
    const text = `import { roundBase } from '${base}';\nexport const use${round} = () => roundBase();`;
    fs.writeFileSync(round % 5 === 2 ? `${file}.tmp` : file, text);
    if (round % 5 === 2) fs.renameSync(`${file}.tmp`, file);
    if (String((await impactOf('roundBase')).match(/use\d+/g)) === `use${round}`) fresh++;
    if (round % 7 !== 0) continue;
    // Now and then all comes to rest, and a question finds stamps old enough to be relied on.
    await setTimeout(60);
    await impactOf('roundBase');
  }
  return fresh;
};
