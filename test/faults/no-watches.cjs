// A system whose watches have run out, apart from one for the first folder that is asked for.
/* eslint-disable @typescript-eslint/no-require-imports -- `node --require` loads CommonJS */
const fs = require('node:fs');

const { watch } = fs;
let left = 1;

fs.watch = (...args) => {
  if (left-- > 0) return watch(...args);
  throw Object.assign(new Error('ENOSPC: System limit for number of file watchers reached'), { code: 'ENOSPC' });
};
