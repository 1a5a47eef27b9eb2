import { expect, test } from 'vitest';
import { detectChanges } from '../../src/queries/changes';
import { indexFiles, parseArchive } from '../support/project';

/** Turns the `41` in a file into `42`. */
function edit(archive, path) {
  const { files } = parseArchive(archive);
  const before = files.get(path);
  const after = before.replace('41', '42');
  const { changed, tests } = detectChanges(
    indexFiles(files).graph,
    indexFiles(new Map(files).set(path, after)).graph,
    [{ path, status: 'modified', before, after }],
    [],
  );
  return { changed: changed.map(({ name }) => name), tests: tests.map(({ file }) => file).sort() };
}

test.each([
  ['Till.java', 'class Till {\n void add() {}\n void clear() {}\n int add(int a) {\n  return 41;\n }\n}', 'Till.add'],
  ['Till.cs', 'class Till {\n void Add() {}\n void Clear() {}\n int Add(int a) {\n  return 41;\n }\n}', 'Till.Add'],
  ['till.cc', 'void add() {}\nvoid clear() {}\nint add(int a) {\n  return 41;\n}', 'add'],
])('an edit of an overload that stands apart is one of its node in %s', (path, text, name) => {
  expect(edit(`-- ${path} --\n${text}\n`, path).changed).toEqual([name]);
});

test('a Java test runs in the classes that inherit it', () => {
  const project = `-- src/main/java/Till.java --
class Till {
  static int sum() { return 41; }
  static void clear() {}
}
-- src/test/java/TillContract.java --
abstract class TillContract { @Test void sums() { Till.sum(); } }
-- src/test/java/PlainTest.java --
class PlainTest extends TillContract {}
-- src/test/java/ClearTest.java --
class ClearTest { @Test void clears() { Till.clear(); } }
`;
  const { tests } = edit(project, 'src/main/java/Till.java');
  expect(tests).toContain('src/test/java/PlainTest.java');
  expect(tests).not.toContain('src/test/java/ClearTest.java');
});

test('a C# test is known by its attribute', () => {
  const project = `-- Shop/Till.cs --
class Till { public static int Sum() => 41; }
-- Shop/Report.cs --
class Report { [Obsolete] void Print() => Till.Sum(); }
-- Shop.Specs/Summing.cs --
namespace Specs { class Summing { [Fact] public void Sums() => Till.Sum(); } }
`;
  expect(edit(project, 'Shop/Till.cs').tests).toEqual(['Shop.Specs/Summing.cs']);
});

test('a C or C++ test is known by its macro, or by a main function in a test folder', () => {
  const project = `-- till.h --
inline int sum() { return 41; }
-- main.cc --
#include "till.h"
int main() { return sum(); }
-- tests/till_test.cc --
#include "till.h"
TEST(Till, Sums) { sum(); }
-- tests/summing.cc --
#include "till.h"
TEST_CASE("sums") { sum(); }
-- tests/smoke.c --
#include "till.h"
int main(void) { return sum(); }
-- tests/shared.c --
#include "till.h"
int twice(void) { return 2 * sum(); }
`;
  expect(edit(project, 'till.h').tests).toEqual(['tests/smoke.c', 'tests/summing.cc', 'tests/till_test.cc']);
});

test('an Eiffel test is known by its parent', () => {
  const project = `-- till.e --
class TILL feature sum: INTEGER do Result := 41 end end
-- summing.e --
class SUMMING inherit EQA_TEST_SET feature sums (till: TILL) do print (till.sum) end end
`;
  expect(edit(project, 'till.e').tests).toEqual(['summing.e']);
});
