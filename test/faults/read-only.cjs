// A read-only file system, on which the store's folder cannot be made. File modes would not stop a test that runs as root.
/* eslint-disable @typescript-eslint/no-require-imports -- `node --require` loads CommonJS */
require('node:fs').promises.mkdir = (folder) =>
  Promise.reject(Object.assign(new Error(`EROFS: read-only file system, mkdir '${folder}'`), { code: 'EROFS' }));
