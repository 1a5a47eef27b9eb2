// Publishes how long each phase took, for the benchmark or a profiler to subscribe to.
import { channel } from 'node:diagnostics_channel';

const phases = channel('throughline:phase');

export async function timed<Result>(
  phase: 'load' | 'scan' | 'parse' | 'link' | 'write',
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  const result = await work();
  phases.publish({ phase, milliseconds: performance.now() - start });
  return result;
}
