import { expect, test } from 'vitest';
import { detectChanges } from '../../src/queries/changes';
import { indexFiles, parseArchive } from '../support/project';

const PROJECT = `-- src/cart.ts --
import { round } from 'maths';
export class Cart {
  constructor() {
    this.items = [];
  }
  total() {
    return round(1);
  }
  clear() {
    return 0;
  }
  toJSON() {
    return {};
  }
}
export function tax() {
  return 2;
}
-- src/other.ts --
export function tax() {
  return 3;
}
-- src/index.ts --
export { tax } from './cart';
-- src/pay.ts --
import { tax } from './index';
export const pay = () => tax();
-- src/total.test.ts --
import { Cart } from './cart';
new Cart().total();
-- src/clear.test.ts --
import { Cart } from './cart';
new Cart().clear();
-- src/pay.test.ts --
import { pay } from './pay';
pay();
-- tool/package.json --
{}
-- tool/run.ts --
export const run = () => 1;
-- tool/run.test.ts --
import { run } from './run';
run();
`;

/** An edit is a path, a text in it, and what replaces that text. */
function check([path, from, to], more = '') {
  const { files } = parseArchive(PROJECT + more);
  const before = files.get(path);
  const after = before === undefined ? to : before.replace(from, to);
  expect(after).not.toBe(before);
  const change = { path, status: before === undefined ? 'added' : 'modified', before, after };
  const result = detectChanges(
    indexFiles(files).graph,
    indexFiles(new Map(files).set(path, after)).graph,
    [change],
    ['tool'],
  );
  return {
    ...result,
    changed: result.changed.map(({ change, name }) => `${change} ${name}`),
    tests: result.tests.map(({ file, reason }) => `${/(\w+)\.\w+\.ts/.exec(file)[1]} ${reason}`).sort(),
  };
}

test('a method is changed alone, and a constructor for all', () => {
  expect(check(['src/cart.ts', 'return 0', 'return 9'])).toMatchObject({
    changed: ['modified Cart.clear'],
    tests: ['clear reaches'],
  });
  expect(check(['src/cart.ts', '[]', '[1]']).tests).toEqual(['clear reaches', 'total reaches']);
});

test('comments, blank lines and an unused import change no symbol', () => {
  expect(check(['src/cart.ts', '  clear', '\n  /**\n   * Empties it.\n   */\n  clear'])).toMatchObject({
    changed: [],
    tests: [],
  });
  expect(check(['src/cart.ts', '{ round }', '{\n  floor,\n  round,\n}']).changed).toEqual([]);
});

test('a deleted symbol affects what used it', () => {
  const { changed, affected, tests, risk } = check(['src/cart.ts', /export function tax[^]*/, '']);
  expect(changed).toEqual(['deleted tax']);
  expect(affected.map(({ id }) => id)).toContain('src/pay.ts#pay');
  expect(tests).toEqual(['pay reaches']);
  expect(risk).toEqual({ level: 'high', reasons: ['moved, unexported or deleted code is still used in 1 place'] });
});

test('a symbol whose place another has taken is not still used', () => {
  const { stillUsed, tests } = check(['src/cart.ts', /export function tax[^]*/, "export { tax } from './other';"]);
  expect(stillUsed).toEqual([]);
  expect(tests).toContain('pay reaches');
});

test('an import or a re-export that leads elsewhere changes its users', () => {
  expect(check(['src/cart.ts', 'maths', 'numbers'])).toMatchObject({
    changed: ['relinked Cart.total'],
    tests: ['total reaches'],
  });
  expect(check(['src/index.ts', 'cart', 'other']).changed).toContain('relinked pay');
});

test('top-level code matters to every test that loads its file', () => {
  expect(check(['src/cart.ts', 'export class', "import 'polyfill';\nexport class"]).tests).toEqual([
    'clear reaches',
    'pay reaches',
    'total reaches',
  ]);
  const more = "-- src/boot.ts --\nimport { tax } from './other';\ntax();\n-- src/boot.test.ts --\nimport './boot';\n";
  expect(check(['src/other.ts', '3', '4'], more).tests).toEqual(['boot loads']);
});

test('tests that the graph cannot follow are selected', () => {
  const more = `-- src/loose.test.ts --\nimport './other';\nexport const f = (cart: any) => cart.clear();\n-- e2e/shop.spec.ts --\nvisit('/');\n`;
  expect(check(['src/cart.ts', 'return 0', 'return 9'], more).tests).toEqual([
    'clear reaches',
    'loose unresolved',
    'shop unseen',
  ]);
  expect(check(['src/cart.ts', 'return {}', 'return []']).tests).toEqual(['clear unresolved', 'total unresolved']);
});

test('a file that cannot be judged widens the selection to its package, unless it is prose', () => {
  expect(check(['tool/package.json', '{}', '{ "a": 1 }'])).toMatchObject({
    tests: ['run widened'],
    risk: { level: 'unknown' },
  });
  for (const path of ['yarn.lock', 'vitest.config.ts', 'test/setup.ts'])
    expect(check([path, '', 'x']).tests).toHaveLength(4);
  expect(check(['src/other.ts', 'return 3;', 'return (;']).unjudged).toMatchObject([
    { reason: 'could not be read in full' },
  ]);
  expect(check(['README.md', '', 'x'])).toMatchObject({ tests: [], unjudged: [{ path: 'README.md', widens: false }] });
});

test("a field's type reaches the users of the whole type, and a JSX runtime all markup", () => {
  const more = `-- src/types.ts --
export type Key = 'a';
export type Row = {
  key: Key;
};
-- src/row.test.ts --
import type { Row } from './types';
export type Keys = keyof Row;
-- src/jsx-runtime.ts --
export const jsx = () => 1;
-- src/view.test.tsx --
import './other';
<p />;
`;
  expect(check(['src/types.ts', "'a'", "'b'"], more).tests).toEqual(['row reaches']);
  expect(check(['src/jsx-runtime.ts', '1', '2'], more).tests).toEqual(['view unseen']);
});
