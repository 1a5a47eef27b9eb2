// Input past a limit costs that one file or line, and `status` names it. Without its limit, most of these never end.
import { expect, test } from 'vitest';
import { statusOperation } from '../../src/operations/definitions/status';
import { answerFresh } from '../../src/operations/operation';
import { openEngine } from '../engine/open-engine';
import { folderWith } from '../support/disk';
import { check } from '../support/expectations';
import { ask } from './support';

const times = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const NEIGHBOUR = `import express from 'express';
export const a = (x = 1) => b();
const b = () => 1;
express().get('/ok', a);`;

async function statusWith(files: Record<string, string | Buffer>) {
  const engine = await openEngine(folderWith({ ...files, 'ok.ts': NEIGHBOUR }));
  const answer = await answerFresh(statusOperation, engine, { budgetTokens: 100_000 });
  check('+ ok.ts#a invokes ok.ts#b\n+ declared api:GET /ok\n- problem ok.ts%', engine.graph);
  return { text: answer.markdown(), graph: engine.graph };
}

const VIDEO = Buffer.from(Array.from({ length: 50_000 }, (_, i) => (i < 8 ? 0x47 : (i * 37) % 256)));

test.each([
  ['a large file', 'a.ts', `//${'x'.repeat(4 * 2 ** 20)}`, 'is larger than 4 MiB'],
  ['a minified bundle', 'a.js', 'var a=1;'.repeat(5000), 'minified'],
  ['a video', 'a.ts', VIDEO, 'binary'],
  ['5,000 brackets', 'a.ts', `f(${'['.repeat(5000)}${']'.repeat(5000)})`, 'nested too deeply'],
  ['5,000 elements', 'a.tsx', `${'<a>'.repeat(5000)}${'</a>'.repeat(5000)}`, 'nested too deeply'],
  ['5,000 brackets of JSON', 'package.json', `{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`, 'nested too deeply'],
  ['brackets that parse in two ways', 'a.ts', `${'async(a='.repeat(50)}1${')'.repeat(50)}`, 'nested too deeply'],
  [
    'a pattern of many wildcards',
    'tsconfig.json',
    JSON.stringify({ include: [`${'*'.repeat(2)}/${'*a'.repeat(25)}b`], references: [{ path: 'x' }] }),
    'a pattern is not applied',
  ],
  ['a very long pattern', 'package.json', JSON.stringify({ workspaces: ['/', 'x'.repeat(70_000)] }), 'a pattern is'],
])('%s costs its file', async (_name, path, content, message) => {
  const { text } = await statusWith({
    [`${'a'.repeat(60)}.ts`]: "import 'kit';",
    'src/package.json': '{ "dependencies": { "kit": "1" } }',
    'src/use.ts': "import 'kit';",
    'kit/package.json': '{ "name": "kit" }',
    [path]: content,
  });
  expect(text.split('\n').find((line) => line.startsWith(`- \`${path}\`: `))).toContain(message);
});

test('a file that overflows the parser does not change how the next is read', () => {
  // Where the first has brackets that turn out to be no arrow function, the second has one.
  check(`+ b.ts#f invokes b.ts#g
- problem b.ts%
-- a.ts --
const f = (x = 1);
${'['.repeat(20_000)}
-- b.ts --
const f = (x = 1) => g();
const g = () => 1;
`);
});

const ROUTER = "import { createBrowserRouter, Route, Routes } from 'react-router-dom'; const P = () => <a />;";
const EXPRESS = "import express from 'express';";

/** The last item is a node whose dependents the limit may hide. */
test.each([
  [
    'a type that doubles at each level',
    'steps',
    `type T0<X> = X; ${times(60, (i) => `type T${i + 1}<X> = T${i}<X> | T${i}<X[]>;`)}
     class K { go() {} } export const use = (t: T60<K>) => t.go();`,
    'a.tsx#K.go',
  ],
  [
    'a long chain of inferred returns',
    'depth',
    `export const use = () => f300().go(); class K { go() {} } const f0 = () => new K();
     ${times(300, (i) => `const f${i + 1} = () => f${i}();`)}`,
    'a.tsx#K.go',
  ],
  [
    'a long list of instances',
    'list items',
    `${times(20, (i) => `class C${i} { go() {} }`)}
     const all = [${times(20, (i) => `new C${i}(),`)}]; export const use = () => all.forEach((one) => one.go());`,
    'a.tsx#C19.go',
  ],
  [
    'a large table of instances',
    'list items',
    `${times(45, (i) => `class C${i} { go() {} }`)}
     const all = { ${times(45, (i) => `c${i}: new C${i}(),`)} }; export const use = (key: string) => all[key].go();`,
    'a.tsx#C44.go',
  ],
  [
    'a long chain of wrappers',
    'wrappers',
    `const w0 = (p) => fetch(p); ${times(14, (i) => `const w${i + 1} = (p) => w${i}(p);`)}
     export const use = () => w14('/ok');`,
    'api:GET /ok',
  ],
  [
    'wrappers that double at each level',
    'wrappers',
    `const w0 = (p) => fetch(p); ${times(60, (i) => `const w${i + 1} = (p) => [w${i}(p), w${i}(p + '/b')];`)}
     export const use = () => w60('/ok');`,
    'api:GET /ok',
  ],
  [
    'a call of very many URLs',
    'requests',
    `const urls = { ${times(60, (i) => `u${i}: '/u${i}',`)} last: '/ok' }; export const use = (key) => fetch(urls[key]);`,
    'api:GET /ok',
  ],
  [
    'deeply nested routes',
    'routes',
    `${ROUTER} createBrowserRouter([${times(20, (i) => `{ path: 'p${i}', element: <P />, children: [`)}${']}'.repeat(20)}]);`,
    'a.tsx#P',
  ],
  [
    'routes that multiply at each level',
    'routes',
    `${ROUTER} const c0 = [{ path: 'x', element: <P /> }];
     ${times(15, (i) => `const c${i + 1} = [${times(4, (j) => `{ path: 'p${j}', children: c${i} },`)}];`)}
     createBrowserRouter(c15);`,
    'a.tsx#P',
  ],
  [
    'routes from a very long list',
    'routes',
    `${ROUTER} createBrowserRouter([${times(400, (i) => `'p${i}',`)}].map((path) => ({ path, element: <P /> })));`,
    'a.tsx#P',
  ],
  [
    'components whose routes multiply',
    'routes',
    `${ROUTER} const C6 = P;
     ${times(6, (i) => `const C${i} = () => <Routes>${times(20, (j) => `<Route path="p${j}/*" element={<C${i + 1} />} />`)}</Routes>;`)}`,
    'a.tsx#P',
  ],
  [
    'routers that multiply at each level',
    'routers',
    `${EXPRESS} const handle = () => 1; const r0 = express.Router(); r0.get('/x', handle);
     ${times(30, (i) => `const r${i + 1} = express.Router(); r${i + 1}.use('/a', r${i}); r${i + 1}.use('/b', r${i});`)}
     express().use(r30);`,
    'a.tsx#handle',
  ],
  [
    'deeply mounted routers',
    'routers',
    `${EXPRESS} const handle = () => 1; const r0 = express.Router(); r0.get('/x', handle);
     ${times(70, (i) => `const r${i + 1} = express.Router(); r${i + 1}.use('/a', r${i});`)}
     express().use(r70);`,
    'a.tsx#handle',
  ],
  [
    'a very long chain of endpoints',
    'routers',
    `import { Hono } from 'hono'; const handle = () => 1; export const app = new Hono()${times(400, (i) => `.get('/r${i}', handle)`)};`,
    'a.tsx#handle',
  ],
])('%s is named, and what it may hide is not denied', async (_name, limit, code, target) => {
  const { text, graph } = await statusWith({ 'a.tsx': code });
  expect(text).toContain(`the limit on ${limit} was met at \`a.tsx:`);
  check(`+ ${target} affects more`, graph);
});

test.each(['impact', 'search', 'node'] as const)('%s refuses a very long target', async (command) => {
  const [engine, text] = [await openEngine(folderWith({ 'ok.ts': NEIGHBOUR })), 'a/'.repeat(60_000)];
  await expect(ask(engine, command, { target: text, query: text })).rejects.toThrow('longer than 1000 characters');
});

test('a very long chain of compiler settings is named at the imports that need it', async () => {
  const bases = Array.from({ length: 60 }, (_, i) => [`base${i}.json`, `{ "extends": "./base${i + 1}" }`]);
  const { text } = await statusWith({ ...Object.fromEntries(bases), 'tsconfig.json': '{ "extends": "./base0" }' });
  expect(text).toContain('the limit on depth was met at `ok.ts:1`');
});

test('code within the limits has no such line', async () => {
  const { text } = await statusWith({
    'a.ts': `const w0 = (p) => fetch(p); ${times(8, (i) => `const w${i + 1} = (p) => w${i}(p);`)}
      export const use = () => w8('/ok'); export const loop = (n) => loop(n - 1); [${times(40, (i) => `${i},`)}].map(use);`,
  });
  expect(text).not.toContain('limit');
});

test.each([
  ['a.vue', '<script>'.repeat(400_000)],
  ['a.vue', '<script '.repeat(400_000)],
  ['a.html', ` [routerLink]="${' '.repeat(2_000_000)}`],
  ['a.html', ` [routerLink]="'/${' '.repeat(2_000_000)}`],
  ['a.html', ` routerLink="/${'{{'.repeat(1_000_000)}"`],
  ['a.ts', `fetch('/${'a'.repeat(100)}!'.replace(/${'a?'.repeat(38)}b/, ''));`],
  ['a.ts', `fetch('/${'a'.repeat(100)}!'.replace(/${'(a|a)'.repeat(15)}a*a*b/, ''));`],
])('text that a pattern could backtrack over is read to its end (%s, %#)', async (path, content) => {
  expect((await statusWith({ [path]: content })).text).toContain('Readiness: **fresh**');
});
