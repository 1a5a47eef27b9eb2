// A text with every kind of token and statement, which the parser reads first. V8 throws optimised code away at each
// branch that it has not seen taken; without this, it compiled the scanner fifteen times in one index.
export const SAMPLE = `#!/usr/bin/env node
/** é */ /* a
*/ // b
import a, { b as c, type D } from 'e'; import * as f from "g\\n"; export * from './h'; export default a;
enum I { J = 1.5e3, K = 0xff, L = .5, M = 0b1, N = 0o7, O = 1_0 } namespace P { export type Q<R> = R[] | [R?] & { [S in keyof R]?: typeof a }; }
interface T extends D { readonly u?: (v: string, ...w: unknown[]) => v is never } declare const x: unique symbol;
@a abstract class Y<Z> extends c implements T { #p = 1n; static é; constructor(private q: Z) { super(); this.#p; } get r() { return null; } }
async function* s({ t = true, ...u }, [v] = [false]) {
\tlet w = new Y(), y = class {}, z = function () {}, k = async <V,>(l) => await import('m'); var n;
\tw += -v + +v - ~v * v / v % v ** v; w -= v++ - --v; w *= v << v >> v >>> v; w /= v & v | v ^ v; w %= v; w **= v;
\tw &= v; w |= v; w ^= v; w <<= v; w >>= v; w &&= v && v; w ||= v || !v; w ??= v ?? v?.a?.[v]?.(...v)!;
\tif (v == v != v === v !== v < v <= v > v >= v) throw \`a\${v}b\${v}c\`; else yield v ? void v : typeof v in v instanceof v;
\tfor (const a of v) continue; for (;;) break; while (v) do delete v.a; while (/a[/]\\//g); o: switch (v) { case a\`b\`: default: }
\ttry { debugger; } catch (e) { return { a, b: v as D satisfies D, [v]() {} }; } finally { import.meta; }
\treturn <a.b c="d" e-f={v} {...v}>g &amp; {v}<></><h /></a.b>;
}\r
`;
