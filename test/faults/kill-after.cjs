// Kills the process once KILL_AFTER files have been renamed into place. The state on disk changes only by those.
/* eslint-disable @typescript-eslint/no-require-imports -- `node --require` loads CommonJS */
const fs = require('node:fs');

let left = Number(process.env.KILL_AFTER);
const count = () => --left <= 0 && process.kill(process.pid, 'SIGKILL');
const { rename, renameSync, promises } = fs;
const renameLater = promises.rename;

fs.rename = (from, to, done) => rename(from, to, (error) => (count(), done(error)));
fs.renameSync = (from, to) => (renameSync(from, to), count());
promises.rename = (from, to) => renameLater(from, to).then(count);
