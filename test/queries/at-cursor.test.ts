import { describe, expect, test } from 'vitest';
import { targetsAt, urlAt } from '../../src/queries/at-cursor';
import { clientCalls, inlineHandlers } from '../../src/queries/endpoints';
import { indexText } from '../support/project';

const SERVER = `-- server.ts --
import express from 'express';
const app = express();
export function listOrders() {}
export function getOrder() {}
app.get('/api/orders', listOrders);
app.get('/api/orders/:id', getOrder);
app.post('/api/orders', (request, response) => response.end());
`;

/** `|` marks the cursor. */
function client(marked: string) {
  const text = marked.replace('|', '');
  const above = marked.slice(0, marked.indexOf('|')).split('\n');
  const cursor = { file: 'client.ts', line: above.length, column: above.at(-1)!.length };
  return [indexText(`${SERVER}-- client.ts --\n${text}`), text, cursor] as const;
}

function handlers(marked: string) {
  return urlAt(...client(marked))?.endpoints.flatMap(({ name, handlers }) =>
    handlers.length > 0 ? handlers.map(({ file, line }) => `${name} ${file}:${line}`) : name,
  );
}

const LIST = ['GET /api/orders server.ts:3'];
const ONE = ['GET /api/orders/:id server.ts:4'];
const WRAPPER = 'const request = (path: string) => fetch(`/api/${path}`);\n';

describe('the URL under the cursor', () => {
  test.each([
    ['in place', "export const a = () => fetch('/api/|orders?page=1');", LIST],
    ['with an origin', "export const a = () => fetch('http://localhost:3000/api/|orders');", LIST],
    ['in a template', 'export const a = (id) => fetch(`/api/|orders/${id}`);', ONE],
    ['in a sum', "export const a = (id) => fetch('/api/|orders/' + id);", ONE],
    ['on a later line', "export const a = () => fetch( // it's long\n  '/api/|orders',\n);", LIST],
    ['with CRLF', "\r\nexport const a = () => fetch(\r\n  '/api/|orders');", LIST],
    ['in the caller of a wrapper', `${WRAPPER}export const a = () => request('ord|ers');`, LIST],
    ['in a variable', "export function a() {\n  const url = '/api/|orders';\n  return fetch(url);\n}", LIST],
    ['the first of two', "export const a = (id) => [fetch('/api/|orders'), fetch(`/api/orders/${id}`)];", LIST],
    ['the second of two', "export const a = (id) => [fetch('/api/orders'), fetch(`/api/|orders/${id}`)];", ONE],
    ['one alternative', "export const a = (id) => fetch(id ? `/api/|orders/${id}` : '/api/orders');", ONE],
    ['served inline', "fetch('/api/|orders', { method: 'POST' });", ['POST /api/orders server.ts:7']],
    ['not served', "fetch('/api/|users');", ['GET /api/users']],
    ['of another host', "fetch('https://example.com/api/|orders');", ['GET https://example.com/api/orders']],
  ])('%s', (_, marked, expected) => expect(handlers(marked)).toEqual(expected));

  test.each([
    ['the callee', "fe|tch('/api/orders');"],
    ['code in a template', 'export const a = (id) => fetch(`/api/orders/${i|d}`);'],
    ['another argument', "fetch('/api/orders', { headers: { tag: 'ord|ers' } });"],
    ['a comment', "fetch('/api/orders'); // '/api/|orders'"],
    ['the next statement', "fetch('/api/orders');\nconsole.log('/api/|orders');"],
  ])('is not %s', (_, marked) => expect(handlers(marked)).toBeUndefined());

  test('says that a variable has a definition of its own', () => {
    expect(urlAt(...client("const url = '/api/orders';\nfetch(u|rl);"))).toMatchObject({ isName: true });
  });

  test('carries the doubt of its edge', () => {
    const [endpoint] = urlAt(...client('export const a = (id) => fetch(`/api/|orders/${id}`);'))!.endpoints;
    expect(endpoint.confidence).toBeLessThan(1);
    expect(endpoint.reason).toMatch(/\w/);
  });
});

test.each([
  ['a name that is called', 'function b() {}\nexport function a() {\n  |b();\n}', 'client.ts#b'],
  ['a local', 'export function a(x) {\n  return |x;\n}', 'client.ts#a'],
  ['a URL', "export const a = () => fetch('/api/|orders');", 'api:GET /api/orders'],
])('the target at %s', (_, marked, id) => expect(targetsAt(...client(marked)).map((node) => node.id)).toEqual([id]));

test('apps that share an endpoint keep their own handlers and callers', () => {
  const app = (name: string, port: number) =>
    `-- ${name}/package.json --\n{}\n-- ${name}/main.ts --\nimport express from 'express';\nconst app = express();\n` +
    `app.get('/health', () => {});\napp.listen(${port});\n`;
  const text = "export const ping = () => fetch('http://localhost:4002/health');";
  const graph = indexText(`${app('a', 4001)}${app('b', 4002)}-- client.ts --\n${text}`);
  const url = urlAt(graph, text, { file: 'client.ts', line: 1, column: text.indexOf('health') });
  expect(url!.endpoints[0].handlers).toMatchObject([{ file: 'b/main.ts', line: 3 }]);
  expect(inlineHandlers(graph, 'b/main.ts')).toMatchObject([{ file: 'b/main.ts', line: 3 }]);
  const callers = (file: string) => clientCalls(graph, graph.node('api:GET /health')!, file).callers;
  expect([callers('a/main.ts'), callers('b/main.ts')]).toEqual([[], ['ping']]);
});
