import { expect, test } from 'vitest';
import { FactsBuilder } from '../../src/languages/facts-builder';
import { lowerSingleFileComponent } from '../../src/languages/single-file/component';

function lowered(path: string, text: string): FactsBuilder {
  const builder = new FactsBuilder(path);
  lowerSingleFileComponent(builder, text);
  return builder;
}

/** Each name in these texts ends in the number of its line. */
const TEXTS = {
  'a.vue': `<template>
  <!-- two
  lines --><C3
    :a="f4(
      f5())"
    v-for="(a, b)
      in f7()" @click="
      f8() // why
    ">{{
      f10() }}<component
      :is="a ? C11
      : C12" /></C3>
</template>
<script>f14()</script>
<script setup lang="ts">
import { C3, C11, C12 } from './c';
f17()
</script>`,
  'a.svelte': `<script module>f1()</script>
<script>
  import { C5 } from './c'; f3()
</script>
<C5 a="text
  {f6()}" use:f6
  {...f7()} />
{#each f8() as
  { a = f9() }
  (f10())}{@const b =
  f11()}{:else
  if f12()}{/each}`,
  'a.astro': `---
f2()
---
<p />
<script>
f6()
</script>`,
};

test.each(Object.entries(TEXTS))('calls and tags have their true lines (%s)', (path, text) => {
  const { facts, problems } = lowered(path, text);
  const found = facts.exprs.flatMap((expr) =>
    expr.kind === 'call' ? `${(facts.exprs[expr.callee] as { name: string }).name} ${expr.line}` : [],
  );
  const expected = [...text.matchAll(/\b[fC](\d+)\b/g)].map(([name, line]) => `${name} ${line}`);
  expect(new Set(found)).toEqual(new Set(expected));
  expect(problems).toEqual([]);
});

test.each(Object.entries(TEXTS))('a file that lacks its end or a character is still read (%s)', (path, text) => {
  for (let cut = 0; cut < text.length; cut++) {
    for (const rest of ['', text.slice(cut + 1)])
      expect(lowered(path, text.slice(0, cut) + rest).facts.declarations).toHaveLength(1);
  }
});

test.each(['{{', '{', '{`', '{(/[', '<!--', '<a b="', '</a>', '<a ', '{/* ', '<li>', ' '])(
  'a long run of %j is scanned once',
  (run) => {
    for (const path of ['a.vue', 'a.svelte'])
      expect(lowered(path, `<template>${run.repeat(100_000)}`).problems).toHaveLength(1);
  },
);
