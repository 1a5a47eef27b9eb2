#!/usr/bin/env node
// The `throughline` command.
import { setFlagsFromString } from 'node:v8';
import { failureMessage } from '../operations/failure';
import { runProgram } from './program';

// A run is too short for deep inlining to pay: compiling it took a fifth of the processor time of a first index.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave as soon as it has seen enough.
  if (error.code === 'EPIPE') return;
  console.error(failureMessage(error));
  process.exitCode = 1;
});

void runProgram(process.argv.slice(2)).then((code) => (process.exitCode ||= code));
