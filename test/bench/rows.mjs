// The benchmark's table: each figure, and where it has one its target.
import os from 'node:os';

/** Targets depend on a project's number of source files. */
export const SIZE = { medium: 1_000, large: 10_000 };

const outcomes = [];

export const ms = (milliseconds) => `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
export const mb = (megabytes) => `${Math.round(megabytes)} MB`;
export const times = (ratio) => `${ratio.toFixed(2)}x`;

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

export const atMost = (value, limit, spell) => ({
  figure: spell(value),
  target: `<= ${spell(limit)}`,
  isMet: value <= limit,
});
export const atLeast = (value, limit, spell) => ({
  figure: spell(value),
  target: `>= ${spell(limit)}`,
  isMet: value >= limit,
});

export function heading(folder) {
  const machine = `${os.availableParallelism()} cores (${os.cpus()[0]?.model}), load ${os.loadavg()[0].toFixed(1)}`;
  console.log(`${folder}\n${machine}, Node ${process.version}\n`);
}

/** `result` is a spelled figure, or what `atMost` or `atLeast` gives. */
export function figureRow(label, result, note = '') {
  const { figure, target, isMet } = typeof result === 'string' ? { figure: result } : result;
  if (target) outcomes.push(isMet);
  const judgement = target ? `${target.padEnd(12)}${isMet ? 'met' : 'MISSED'}` : '';
  console.log(`${label.padEnd(36)}${figure.padStart(10)}   ${judgement.padEnd(20)}${note}`.trimEnd());
}

export function row(label, milliseconds, megabytes, note) {
  figureRow(label, ms(milliseconds), [megabytes && mb(megabytes), note].filter(Boolean).join(', '));
}

/** A whole process, as `medians` gives it. */
export function processRow(label, { milliseconds, megabytes, runs, phases = {} }) {
  const split = Object.entries(phases).map(([phase, time]) => `${phase} ${Math.round(time)}`);
  row(label, milliseconds, megabytes, [runs === 1 ? 'one run' : `median of ${runs}`, ...split].join(', '));
}

/** Gives the exit code. */
export function verdict() {
  if (outcomes.length > 0) console.log(`\n${outcomes.filter(Boolean).length} of ${outcomes.length} targets met.`);
  return Number(outcomes.includes(false));
}
