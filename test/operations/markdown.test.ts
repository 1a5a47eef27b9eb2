import { expect, onTestFinished, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { operations } from '../../src/operations/catalog';
import { code, mermaidLabel, prose } from '../../src/operations/markdown/text';
import { answer, answerFresh, UsageError } from '../../src/operations/operation';
import { sketch, STACK } from '../queries/sketch';
import { folderWith } from '../support/disk';

const markdown = async (name, graph, input) => (await answer(operations[name], { graph }, input)).markdown();
const callers = Array.from({ length: 500 }, (_, i) => `src/some/folder/file${i}.ts#caller${i} invokes a.ts#target`);
const crowded = sketch([...callers, 'route:/last routes_to src/some/folder/file1.ts#caller1'].join('\n'));

test('a large answer keeps to the budget, with true totals, and a long list does not crowd out a short one', async () => {
  const text = await markdown('impact', crowded, { target: 'target' });
  expect(text.length).toBeLessThan(7000);
  expect(text).toContain('**501 affected**, 500 directly');
  expect(text).toContain('## Screens (1)');
  expect(text).toMatch(/## Other code \(1 to \d+ of 500\)/);
});

test('following the stated offsets gives every entry once', async () => {
  const seen = [];
  for (let offset = 0; !Number.isNaN(offset);) {
    const text = await markdown('impact', crowded, { target: 'target', offset });
    seen.push(...text.match(/^- `caller\d+`/gm));
    offset = Number(/--offset (\d+)/.exec(text)?.[1]);
  }
  expect([seen.length, new Set(seen).size]).toEqual([500, 500]);
});

test('zero is said only when it is known', async () => {
  expect(await markdown('impact', sketch('function a#f'), { target: 'f' })).toContain('**0 affected**');
  const unresolved = [{ kind: 'call', name: 'f', from: 'b', file: 'b', line: 7 }];
  for (const text of ['function a#f', 'a#g invokes a#f']) {
    const doubtful = await markdown('impact', sketch(text, { unresolved }), { target: 'f' });
    expect(doubtful).not.toMatch(/\b0\b/);
    expect(doubtful).toContain('call of `f` at `b:7`');
  }
});

test.each(['map', 'impact', 'trace', 'search', 'analyze'])('%s names a file with a syntax error', async (name) => {
  const graph = sketch(STACK, { problems: [{ file: 'bad.ts', line: 3, message: "'}' expected." }] });
  expect(await markdown(name, graph, { target: 'Page', from: 'Page', query: 'Page' })).toContain('`bad.ts:3`');
});

test('status names a file with a syntax error', async () => {
  const engine = await Engine.open(folderWith({ 'bad.ts': '\n\nexport function f() {' }));
  onTestFinished(() => engine.close());
  expect((await answerFresh(operations.status, engine, {})).markdown()).toContain('`bad.ts:3`');
});

test('a trace has numbered steps and a diagram of the same', async () => {
  const text = await markdown('trace', sketch(STACK), { from: '/orders' });
  expect(text).toContain('4. `load` calls `GET /orders` at `w.ts:16` (confidence 0.7: a guess)');
  expect(text).toContain('  n3 -.->|4| n4["GET /orders"]');
  expect(text).toMatch(/n7\[\("Order"\)]\n```$/);
});

test('input that does not fit is refused', async () => {
  await expect(markdown('impact', crowded, { target: ' ' })).rejects.toThrow(UsageError);
});

test('names from source stay text', () => {
  expect(code('`a`` <b>')).toBe('``` `a`` <b> ```');
  expect(code('a\n# b\x1b[2J\x9b\u202e')).toBe('`a\\u000a# b\\u001b[2J\\u009b\\u202e`');
  expect(prose('![x](y) <img>')).toBe('!\\[x\\](y) \\<img\\>');
  expect(mermaidLabel('a"] --> `b`;')).toBe('"a#34;#93; --#62; #96;b#96;#59;"');
});
