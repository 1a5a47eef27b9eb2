// The benchmark's table.
import os from 'node:os';

const ms = (milliseconds) => `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;

export const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

export function heading(folder) {
  console.log(`${folder}\n${os.availableParallelism()} cores (${os.cpus()[0]?.model}), Node ${process.version}\n`);
}

export function row(label, milliseconds, megabytes, note = '') {
  const memory = megabytes === undefined ? '' : `${Math.round(megabytes)} MB`;
  console.log(`${label.padEnd(30)}${ms(milliseconds).padStart(10)}${memory.padStart(13)}   ${note}`.trimEnd());
}
