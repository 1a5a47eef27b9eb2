// One small project in each language: `add` holds the number 41 and comes before `sub`, and each has a test of its own.
export const SAMPLES = {
  python: `
-- sums.py --
def add():
    return 41


def sub():
    return 1
-- test_add.py --
from sums import add


def test_checks_add():
    add()
-- test_sub.py --
from sums import sub


def test_sub():
    sub()
`,
  dart: `
-- pubspec.yaml --
name: sums
-- lib/sums.dart --
int add() {
  return 41;
}

int sub() {
  return 1;
}
-- test/add_test.dart --
import 'package:sums/sums.dart';

void checks_add() => add();
-- test/sub_test.dart --
import 'package:sums/sums.dart';

void main() => sub();
`,
  go: `
-- go.mod --
module sums
-- sums.go --
package sums

func add() int {
	return 41
}

func sub() int {
	return 1
}
-- add_test.go --
package sums

func Test_checks_add() { add() }
-- sub_test.go --
package sums

func TestSub() { sub() }
`,
  java: `
-- src/main/java/sums/Sums.java --
package sums;

class Sums {
    static int add() {
        return 41;
    }

    static int sub() {
        return 1;
    }
}
-- src/test/java/sums/Helper.java --
package sums;

class Helper {
    int total() { return Sums.add(); }
}
-- src/test/java/sums/Adding.java --
package sums;

class Adding {
    @Test
    void checks_add() { Sums.add(); }
}
-- src/test/java/sums/SubTest.java --
package sums;

class SubTest {
    void checks() { Sums.sub(); }
}
`,
  csharp: `
-- Sums/Sums.cs --
namespace Maths;

public class Sums
{
    public static int Add()
    {
        return 41;
    }

    public static int Sub()
    {
        return 1;
    }
}
-- Sums.Tests/AddTests.cs --
using Maths;

public class AddTests
{
    public void checks_add() => Sums.Add();
}
-- Sums.Tests/SubTests.cs --
using Maths;

public class SubTests
{
    public void Checks() => Sums.Sub();
}
`,
  rust: `
-- Cargo.toml --
[package]
name = "sums"
-- src/lib.rs --
pub fn add() -> u32 {
    41
}

pub fn sub() -> u32 {
    1
}
-- tests/add.rs --
#[test]
fn checks_add() {
    assert!(sums::add() > 0);
}
-- tests/sub.rs --
#[test]
fn checks() {
    assert!(sums::sub() > 0);
}
`,
  cpp: `
-- sums.h --
int add(void);
int sub(void);
-- sums.c --
#include "sums.h"

int add(void) {
  return 41;
}

int sub(void) {
  return 1;
}
-- add_test.cc --
#include "sums.h"

int checks_add() { return add(); }
-- sub_test.cc --
#include "sums.h"

int checks() { return sub(); }
`,
  eiffel: `
-- src/sums.e --
class SUMS
feature
	add: INTEGER
		do
			Result := 41
		end

	sub: INTEGER
		do
			Result := 1
		end
end
-- testing/add_tests.e --
class ADD_TESTS
feature
	checks_add (sums: SUMS)
		do
			print (sums.add)
		end
end
-- testing/sub_tests.e --
class SUB_TESTS
feature
	checks (sums: SUMS)
		do
			print (sums.sub)
		end
end
`,
};
