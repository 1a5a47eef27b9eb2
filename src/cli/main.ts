// Runs the command line. `start.ts` loads it.
import { failureMessage } from '../operations/failure';
import { runProgram } from './program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave as soon as it has seen enough.
  if (error.code === 'EPIPE') return;
  console.error(failureMessage(error));
  process.exitCode = 1;
});

void runProgram(process.argv.slice(2)).then((code) => (process.exitCode ||= code));
