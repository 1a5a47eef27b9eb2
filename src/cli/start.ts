#!/usr/bin/env node
// The `throughline` command. It loads the program with the bytecode that the build has left beside it, which V8 takes
// if it is of the same version and ignores otherwise. A run is short, and compiling took a tenth of it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { BUILD } from '../engine/build';

// Nor does deep inlining pay: it took a fifth of the processor time of a first index.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
// By default the heap may grow to four times what is in use before it is collected. That is faster while it is small.
setTimeout(() => setFlagsFromString('--heap-growing-percent=70'), 8000).unref();

type ModuleFunction = (exports: object, require: (id: string) => unknown, module: object, folder: string) => void;

const WITH_BYTECODE = ['./cli-program.js', './compiler.js'];

/** As `require`. */
function load(id: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  if (!WITH_BYTECODE.includes(id)) return require(id);
  const filename = join(__dirname, id);
  const bytecode = `${filename}.${BUILD}.v8`;
  const script = new Script(`(function (exports, require, module, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module.exports, load, module, __dirname);
  return module.exports;
}

load('./cli-program.js');
