// A disk with room for as many bytes as the file ROOM_FILE says. As on a real one, a file is made and filled up to there.
/* eslint-disable @typescript-eslint/no-require-imports -- `node --require` loads CommonJS */
const fs = require('node:fs');

const { writeFile } = fs.promises;

fs.promises.writeFile = async (file, data, options) => {
  const chunks = [];
  for await (const chunk of typeof data === 'string' || data instanceof Uint8Array ? [data] : data)
    chunks.push(Buffer.from(chunk));
  const bytes = Buffer.concat(chunks);
  const room = Number(fs.readFileSync(process.env.ROOM_FILE, 'utf8'));
  await writeFile(file, bytes.subarray(0, room), options);
  if (bytes.length > room) throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
};
