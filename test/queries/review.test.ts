// Diffs of real source, read as the rows of the review.
import { expect, test } from 'vitest';
import { diffGraphs } from '../../src/queries/diff';
import { reviewOf } from '../../src/queries/diff-parts/review';
import { indexFiles } from '../support/project';

const SIGNS = { added: '+ ', removed: '- ' };

function review(old, edits, packages = []) {
  const files = Object.entries({ ...old, ...edits }).filter(([, text]) => text !== undefined);
  const [before, after] = [indexFiles(Object.entries(old)).graph, indexFiles(files).graph];
  const diff = diffGraphs(before, after, packages);
  const lines = (rows, indent) =>
    rows.flatMap(({ label, mark, children }) => [
      indent + (SIGNS[mark] ?? '') + label,
      ...lines(children, `${indent} `),
    ]);
  return { diff, lines: lines(reviewOf(diff, before, after), '') };
}

const CART = (name) => `import { tax } from './tax';
export class ${name} {
  add() { return tax(); }
  total() { return this.add(); }
}`;
const USER = (name, from) => `import { ${name} } from './${from}';\nexport const buy = () => new ${name}().total();`;
const SHOP = { 'tax.ts': 'export const tax = () => 1;', 'cart.ts': CART('Cart'), 'buy.ts': USER('Cart', 'cart') };

test('a renamed class is one change', () => {
  const { lines, diff } = review(SHOP, { 'cart.ts': CART('Basket'), 'buy.ts': USER('Basket', 'cart') });
  expect(lines).toEqual(['Moved and renamed', ' Cart → Basket', '  was Cart']);
  expect(diff).toMatchObject({
    moves: [{ how: 'renamed', carried: 2 }],
    edges: { added: [], removed: [] },
    degrees: [],
  });
});

test('a renamed file is one change, and an edit made on the way still shows', () => {
  const edited = CART('Cart').replace('return tax();', '');
  const { lines } = review(SHOP, { 'cart.ts': undefined, 'bag.ts': edited, 'buy.ts': USER('Cart', 'bag') });
  expect(lines).toEqual([
    'Moved and renamed',
    ' cart.ts → bag.ts',
    '  was cart.ts',
    'Changed',
    ' Cart.add',
    '  - invokes tax',
  ]);
});

test('a declaration that moves takes its imports along', () => {
  const old = { ...SHOP, 'cart.ts': `${CART('Cart')}\nexport const a = 1;`, 'other.ts': 'export const b = 1;' };
  const edits = {
    'cart.ts': 'export const a = 1;',
    'other.ts': `${CART('Cart')}\nexport const b = 1;`,
    'buy.ts': USER('Cart', 'other'),
  };
  expect(review(old, edits).lines).toEqual(['Moved and renamed', ' Cart', '  was Cart']);
});

test('no rename is made up: not for unrelated code, and not where two would fit', () => {
  const calls = (...names) =>
    `import { tax } from './tax';\n${names.map((name) => `const ${name} = () => tax();`).join('\n')}`;
  expect(review({ ...SHOP, 'x.ts': calls('a') }, { 'x.ts': calls('b', 'c') }).diff.moves).toEqual([]);
  expect(review({ 'x.ts': 'const a = () => 1;' }, { 'x.ts': 'const b = () => 2;' }).diff.moves).toEqual([]);
});

const server = (route, field = 'note') => `import { Body, Controller, Post } from '@nestjs/common';
export class Dto { id = 0; ${field && `${field} = '';`} }
@Controller('orders')
export class Orders {
  ${route && `@Post('${route}') pay(@Body() body: Dto) {}`}
  @Post('other') other() {}
}`;
const client = (url) => `export const pay = (id) => fetch(\`${url}\`, { method: 'POST' });`;
const API = { 'server.ts': server(':id/pay'), 'client.ts': client('/orders/${id}/pay') };

test.each(['', '${window.base}'])('a removed endpoint that is still called leads, with the origin "%s"', (origin) => {
  const old = { ...API, 'client.ts': client(origin + '/orders/${id}/pay') };
  const { lines } = review(old, { 'server.ts': server('') });
  expect(lines.slice(0, 3)).toEqual(['Endpoints removed but still called', ' POST /orders/:id/pay', '  pay']);
  expect(lines.slice(3).filter((line) => /^ ?\w/.test(line))).toEqual(['Removed', 'Changed', ' Orders']);
});

test('an endpoint that moves is a fault only if a caller stays behind', () => {
  expect(review(API, { 'server.ts': server(':id/settle') }).diff.endpoints).toMatchObject([
    {
      change: 'removed',
      reasons: ['its handler now serves POST /orders/:id/settle'],
      calls: [{ from: 'client.ts#pay' }],
    },
  ]);
  expect(review(API, { 'server.ts': server(':id/settle'), 'client.ts': client('/orders/${id}/settle') }).lines).toEqual(
    ['Moved and renamed', ' POST /orders/:id/pay → POST /orders/:id/settle', '  was POST /orders/:id/pay'],
  );
  expect(review(API, { 'server.ts': server(':key/pay') }).diff.endpoints).toEqual([]);
  expect(review(API, { 'server.ts': server(''), 'client.ts': '' }).diff.endpoints).toEqual([]);
});

test('calls that fall through to another endpoint are still calls of the removed one', () => {
  const withFallback = (route) => server(route).replace("'other'", "':id/:action'");
  expect(
    review({ ...API, 'server.ts': withFallback(':id/pay') }, { 'server.ts': withFallback('') }).diff.endpoints,
  ).toMatchObject([{ change: 'removed', reasons: ['calls now reach POST /orders/:id/:action'] }]);
});

test("a field that leaves an endpoint's body changes it", () => {
  expect(review(API, { 'server.ts': server(':id/pay', '') }).diff.endpoints).toMatchObject([
    { id: 'api:POST /orders/:id/pay', change: 'changed', reasons: ['Dto no longer declares note'] },
  ]);
});

test('a cycle is new once it exists at run time, and not again when its file is renamed', () => {
  const a = (from) => `import { b } from './${from}';\nexport class A { f = b; }`;
  const typed = { 'a.ts': a('b'), 'b.ts': "import type { A } from './a';\nexport const b = (a: A) => a;" };
  const real = "import { A } from './a';\nexport const b = () => new A();";
  expect(review(typed, { 'b.ts': real }).lines.slice(0, 2)).toEqual(['New import cycles', ' b.ts → a.ts → b.ts']);
  expect(review({ ...typed, 'b.ts': real }, { 'a.ts': a('c'), 'b.ts': undefined, 'c.ts': real }).diff.cycles).toEqual(
    [],
  );
});

test('only the first import from one package into another is a new dependency', () => {
  const use = "import { tax } from '../lib/tax';\ntax();";
  const old = { 'lib/tax.ts': SHOP['tax.ts'], 'web/a.ts': use, 'api/a.test.ts': use };
  const { diff } = review(old, { 'web/b.ts': use, 'api/b.ts': use }, ['lib', 'web', 'api']);
  expect(diff.packageDependencies).toMatchObject([{ from: 'api', to: 'lib', imports: [{ from: 'api/b.ts' }] }]);
});

test('a file that changes its extension is the same file, however much else changed', () => {
  const { diff } = review(SHOP, { 'buy.ts': undefined, 'buy.tsx': 'export const buy = () => 1;' });
  expect(diff.moves).toMatchObject([{ id: 'buy.tsx', how: 'renamed', carried: 1 }]);
});

test('a declaration of another type is changed, not removed and added', () => {
  expect(review({ 'a.ts': 'const a = 1;' }, { 'a.ts': 'const a = () => 1;' }).lines).toEqual([
    'Changed',
    ' a',
    '  - its type was variable',
  ]);
});

test('what a dozen endpoints share is said once', () => {
  const numbers = [...Array(12).keys()];
  const routes = numbers.map((n) => `@Post('r${n}') r${n}(@Body() body: Dto) {}`).join('\n');
  const many = (field) => server('', field).replace("@Post('other')", `${routes}\n$&`);
  const old = {
    'server.ts': many('note'),
    'client.ts': numbers.map((n) => `fetch('/orders/r${n}', { method: 'POST' });`).join('\n'),
  };
  expect(review(old, { 'server.ts': many('') }).diff).toMatchObject({
    endpoints: [],
    commonChanges: [{ reason: 'Dto no longer declares note', endpoints: { length: 12 } }],
  });
});
