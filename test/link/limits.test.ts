// Files as people save them, and input that is past a limit: each costs that one file or reference, and says so.
import { describe, expect, test } from 'vitest';
import { ProjectIndex } from '../../src/engine/project-index';
import { extract } from '../../src/languages';
import { compareEdges } from '../../src/model/order';
import { CASES } from '../support/cases';
import { check } from '../support/expectations';
import { indexFiles, parseArchive } from '../support/project';

const NEIGHBOUR = '-- ok.ts --\nexport const a = () => b();\nconst b = () => 1;\n';
const times = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');

describe.each([
  ['a byte order mark', (text: string) => `\uFEFF${text}`],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
])('%s changes nothing', (_name, save) => {
  test('in any case', () => {
    for (const [, archive] of CASES) {
      const files = [...parseArchive(archive).files];
      const edgesOf = (saved) => indexFiles(saved).graph.edges().sort(compareEdges);
      expect(edgesOf(files.map(([path, text]) => [path, save(text)]))).toEqual(edgesOf(files));
    }
  });
});

test('UTF-16 is named as the cause', () => {
  const index = new ProjectIndex();
  index.apply([extract('a.ts', Buffer.from('\uFEFFexport const a = 1;', 'utf16le'))], []);
  expect(index.graph.problems()).toEqual([{ file: 'a.ts', message: expect.stringContaining('UTF-16') }]);
});

test.each([
  ['nested brackets', 'a.ts', `export const a = ${'['.repeat(5000)}${']'.repeat(5000)};`, '% nested too deeply'],
  ['a minified bundle', 'a.js', 'var a=1;'.repeat(5000), '% minified'],
  ['a broken manifest', 'package.json', '{ "name": ', '% invalid JSON%'],
  ['settings of the wrong shape', 'throughline.json', '{ "rewrites": [] }', '% "rewrites" must%'],
])('%s', (_name, path, text, message) => {
  check(
    `+ ok.ts#a invokes ok.ts#b\n+ problem ${path}${message.slice(1).replace(' ', '%')}\n-- ${path} --\n${text}\n${NEIGHBOUR}`,
  );
});

test('a minified bundle that imports nothing leaves a zero certain', () => {
  check(`+ problem a.js %\n- ok.ts#a affects more\n-- a.js --\n${'var a=1;'.repeat(5000)}\n${NEIGHBOUR}`);
});

test('a type that doubles at each level is unresolved', () => {
  const types = times(60, (i) => `type T${i + 1}<X> = T${i}<X> | T${i}<X[]>;`);
  check(
    `+ unresolved a.ts#use call go\n-- a.ts --\ntype T0<X> = X;\n${types}\nexport const use = (t: T60<{ go(): void }>) => t.go();\n`,
  );
});

test('wrappers that double at each level are unresolved', () => {
  const builders = times(60, (i) => `const u${i + 1} = (p) => u${i}(p) + u${i}(p + '/');`);
  check(
    `+ unresolved a.ts#use request %\n-- a.ts --\nconst u0 = (p) => p;\n${builders}\nexport const use = () => fetch(u60('/a'));\n`,
  );
});

test('a long chain of inferred returns ends, and a short one resolves', () => {
  const chain = times(3000, (i) => `export const f${i + 1} = () => f${i}();`);
  check(`+ a.ts#near invokes a.ts#C.go
+ unresolved a.ts#far call go
-- a.ts --
export const far = () => f3000().go();
export const near = () => f10().go();
class C { go() {} }
export const f0 = () => new C();
${chain}
`);
});

test('names that every object has are only names', () => {
  check(`+ a.ts#use invokes a.ts#constructor
+ a.ts#use invokes a.ts#table.toString
-- a.ts --
import 'constructor';
import { valueOf } from '__proto__';
function constructor() {}
const table = { toString() {}, hasOwnProperty: 1 };
export const use = () => [constructor(), table.toString(), valueOf().x()];
`);
});
