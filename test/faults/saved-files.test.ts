// Source and configuration files as other systems and people save them give the same graph, or a named problem.
import { expect, test } from 'vitest';
import { compareEdges } from '../../src/model/order';
import { throughline } from '../cli/built';
import { openEngine } from '../engine/open-engine';
import { folderWith } from '../support/disk';
import { ask } from './support';

const json = (value: object) => JSON.stringify(value, undefined, 2);
const PROJECT = {
  '.gitignore': 'ignored.ts\nother\n',
  'ignored.ts': 'export const ignored = 1;',
  'config/base.json': json({ compilerOptions: { baseUrl: '../src', paths: { '@lib/*': ['./lib/*'] } } }),
  'tsconfig.json': json({ extends: './config/base.json' }),
  'package.json': json({ workspaces: ['kits/*'], dependencies: { kit: '^2' } }),
  'kits/kit/package.json': json({ name: 'kit', main: './code/start.ts' }),
  'kits/kit/code/start.ts': 'export const kit = () => 1;\n',
  'throughline.json': json({
    rewrites: { 'https://shop.example/backend': '/api' },
    goldQueries: [{ query: 'impact', target: 'Order', includes: ['load'] }],
  }),
  'schema.prisma': 'model Order {\n  id Int @id\n  state State\n}\nenum State {\n  OPEN\n}\n',
  'src/lib/util.ts': 'export const util = () => 1;\n',
  'src/based.ts': 'export const based = () => 1;\n',
  'src/server.ts': `import express from 'express';\nimport { PrismaClient } from '@prisma/client';
    express().get('/api/orders', () => new PrismaClient().order.findMany());\n`,
  'src/load.ts': `import { util } from '@lib/util';\nimport { kit } from 'kit';\nimport { based } from 'based';
    export const load = () =>\n  fetch('https://shop.example/backend/orders', util(), kit(), based());\n`,
  'src/View.vue': "<template><a /></template>\n<script>\nimport { load } from './load';\nload();\n</script>\n",
};

async function read(files: Record<string, string>) {
  const engine = await openEngine(folderWith(files));
  return { verdict: await ask(engine, 'verify'), edges: engine.graph.edges().sort(compareEdges) };
}

type Save = (text: string, path: string) => string;
const inJson =
  (save: (text: string) => string): Save =>
  (text, path) =>
    path.endsWith('.json') ? save(text) : text;
const same = (path: string) => path;

test.each<[string, Save, ((path: string) => string)?]>([
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text, path) => (path === '.gitignore' ? text : text.replaceAll('\n', '\r'))],
  ['comments', inJson((text) => `// a\n${text.replace(/": /g, '" /* b */ : ').replaceAll('\n', ' // c\n')}`)],
  ['trailing commas', inJson((text) => text.replace(/(["\]}])(\n *[\]}])/g, '$1,$2'))],
  ['backslashes in paths', inJson((text) => text.replace(/"\.\.?\/[^"]*"/g, (path) => path.replaceAll('/', '\\\\')))],
  ['other case in paths', inJson((text) => text.replace(/"\.\.?\/[^"]*"/g, (path) => path.toUpperCase()))],
  ['other case in a host', inJson((text) => text.replace('https://shop', 'HTTPS://Shop'))],
  ['other case in names', same, (path) => path.replace(/\w+\.json$/, (name) => name.toUpperCase())],
])('%s', async (_name, save, rename = same) => {
  const plain = await read(PROJECT);
  expect(plain.verdict).toContain('Gold queries (1): passed');
  expect(plain.edges.filter(({ from }) => from === 'src/load.ts#load')).toHaveLength(4);
  const files = Object.entries(PROJECT).map(([path, text]) => [rename(path), save(text, path)]);
  expect(await read(Object.fromEntries(files))).toEqual(plain);
});

test.each(['Rewrites', 'goldqueries'])('a setting %s is not passed over', async (key) => {
  const { verdict } = await read({ ...PROJECT, 'throughline.json': json({ $schema: '', [key]: {} }) });
  expect(verdict).toContain(`\`throughline.json\`: "${key}" is no setting`);
});

test('a diff that PowerShell has saved as UTF-16 is refused for that', () => {
  const root = folderWith({
    'a.ts': 'b\n',
    diff: Buffer.from('\uFEFF--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-a\n+b\n', 'utf16le'),
  });
  expect(throughline(['changes', '--diff', 'diff'], root)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('UTF-16'),
  });
});
