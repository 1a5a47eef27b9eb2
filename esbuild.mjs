// Builds dist. `--watch` rebuilds after every change, and `--sourcemap` is for the debugger.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { slimCompiler } from './esbuild.parser.mjs';

const root = path.dirname(fileURLToPath(import.meta.url));
const at = (...parts) => path.join(root, ...parts);

const NODE_ENTRIES = {
  cli: 'src/cli/start.ts',
  'cli-program': 'src/cli/main.ts',
  mcp: 'src/mcp/main.ts',
  'mcp-launcher': 'src/mcp/launcher.ts',
  extension: 'src/extension/main.ts',
  'engine-worker': 'src/extension/worker/main.ts',
  'graph-file-worker': 'src/extension/explorer/graph-file-worker.ts',
  'crew-worker': 'src/engine/crew-worker.ts',
};
const COMMON = { absWorkingDir: root, bundle: true, minify: true, outdir: 'dist', write: false, logLevel: 'warning' };
// These also run in the editor, whose Node is 20.18 in VS Code 1.99.
// The ES build of a package comes first: some UMD builds hide their imports from the bundler.
const FOR_NODE = { ...COMMON, platform: 'node', target: 'node20.18', mainFields: ['module', 'main'] };

/** All bundles share one copy of each parser, and load it only to parse. */
const SMALL_PARSERS = ['htmlparser2', 'smol-toml', 'yaml'];
const sharedParsers = {
  name: 'shared-parsers',
  setup: (build) =>
    build.onResolve({ filter: new RegExp(`^(ts-morph|web-tree-sitter|${SMALL_PARSERS.join('|')})$`) }, ({ path }) => ({
      path: path === 'ts-morph' ? './compiler.js' : `./${path}.js`,
      external: true,
    })),
};

function hashOf(files) {
  const hash = createHash('sha1');
  for (const file of files) hash.update(`${file}\0`).update(fs.readFileSync(at(file)));
  return hash.digest('hex');
}

function sourceFiles() {
  const names = fs.readdirSync(at('src'), { recursive: true }).filter((name) => name.endsWith('.ts'));
  return names.map((name) => `src/${name.replaceAll(path.sep, '/')}`).sort();
}

/** Files are swapped in whole, so a running program or a second build never sees half of one. */
function writeWhole(file, contents, mode = 0o644) {
  const draft = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(at('dist'), { recursive: true });
  fs.writeFileSync(draft, contents, { mode });
  fs.renameSync(draft, file);
}

/** esbuild leaves comments and patterns as they are, and one wide character makes V8 hold a whole bundle at twice the size. */
function inAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

async function bundle(options) {
  for (const file of (await esbuild.build(options)).outputFiles)
    writeWhole(file.path, inAscii(file.text), file.text.startsWith('#!') ? 0o755 : undefined);
}

function copyTreeSitter() {
  const require = createRequire(import.meta.url);
  const grammars = Object.values(JSON.parse(fs.readFileSync(at('src/languages/tree/grammars.json'), 'utf8')));
  for (const name of ['web-tree-sitter', 'web-tree-sitter/web-tree-sitter.wasm', ...grammars]) {
    const file = require.resolve(name);
    writeWhole(at('dist', path.basename(file).replace(/\.cjs$/, '.js')), fs.readFileSync(file));
  }
}

/** The members of the compiler that the source names. */
function usedOfCompiler() {
  const texts = sourceFiles().map((file) => fs.readFileSync(at(file), 'utf8'));
  return [...new Set(texts.flatMap((text) => text.match(/(?<=(?<![\w./'*])ts\.)\w+/g) ?? []))].sort();
}

async function bundleCompiler(version) {
  const names = usedOfCompiler();
  const stamp = `// ${createHash('sha1').update(`${version} ${names}`).digest('hex')}`;
  const output = at('dist/compiler.js');
  if (fs.existsSync(output) && fs.readFileSync(output, 'latin1').startsWith(stamp)) return;
  const stdin = { contents: slimCompiler(names) };
  await bundle({ ...FOR_NODE, bundle: false, stdin, outdir: undefined, outfile: output, banner: { js: stamp } });
}

/** Indexes a copy of the demo, so that V8 compiles what a real run needs. */
function keepBytecode(build) {
  const demo = fs.mkdtempSync(path.join(os.tmpdir(), 'throughline-'));
  try {
    fs.cpSync(at('fixtures/shop'), demo, { recursive: true, filter: (file) => !file.endsWith('.pixelcontextifly') });
    const env = { ...process.env, THROUGHLINE_BUILD: build };
    execFileSync(process.execPath, ['-r', at('esbuild.bytecode.cjs'), at('dist/cli.js'), 'index', demo], { env });
  } finally {
    fs.rmSync(demo, { recursive: true });
  }
}

async function buildAll() {
  for (const name of fs.existsSync(at('dist')) ? fs.readdirSync(at('dist')) : [])
    if (name.endsWith('.v8')) fs.rmSync(at('dist', name), { force: true });
  const compilerInputs = ['esbuild.mjs', 'esbuild.parser.mjs', 'node_modules/ts-morph/package.json'];
  const build = hashOf([...compilerInputs, 'package-lock.json', ...sourceFiles()]);
  const define = { 'process.env.THROUGHLINE_BUILD': JSON.stringify(build) };
  copyTreeSitter();
  await Promise.all([
    bundleCompiler(hashOf(compilerInputs)),
    ...SMALL_PARSERS.map((name) => bundle({ ...FOR_NODE, entryPoints: { [name]: name } })),
    ...Object.entries(NODE_ENTRIES).map(([name, entry]) =>
      bundle({
        ...FOR_NODE,
        entryPoints: { [name]: entry },
        // Names stay, for readable stack traces in the output channel.
        minify: false,
        minifySyntax: true,
        sourcemap: process.argv.includes('--sourcemap'),
        external: ['vscode'],
        plugins: [sharedParsers],
        define,
      }),
    ),
    bundle({ ...COMMON, entryPoints: { webview: 'webview/main.ts' }, target: 'es2023', loader: { '.css': 'text' } }),
  ]);
  keepBytecode(build);
}

/** esbuild has already printed the errors that it finds in the source. */
function reportFailure(error) {
  if (!error.errors) console.error(error);
  process.exitCode = 1;
}

await buildAll().catch(reportFailure);
if (process.argv.includes('--watch')) {
  const { watch } = await import('chokidar');
  let queue = Promise.resolve();
  watch([at('src'), at('webview')], { ignoreInitial: true }).on('all', () => {
    queue = queue.then(buildAll).then(() => console.log('Rebuilt.'), reportFailure);
  });
}
