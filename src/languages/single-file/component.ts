// The front end for Vue, Svelte and Astro. A file is one component, which owns the code of its scripts and its template.
import { hash } from 'node:crypto';
import { posix } from 'node:path';
import type { Slot } from '../../model/expressions';
import { offerKey } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import { loadCompiler } from '../typescript/compiler';
import { countLineBreaks } from './code';
import { ComponentLowering } from './lowering';
import { attributeOf, type Element, type Markup, scanMarkup } from './markup';
import { lowerScripts, readAllImports, type Script, scriptOf, scriptsByPattern } from './scripts';
import { declareReactiveNames, exposedNames, storeBehind } from './svelte-script';
import { lowerSvelteMarkup } from './svelte-template';
import { typeRouteData } from './sveltekit';
import { VueInstance } from './vue-instance';
import { lowerVueMarkup } from './vue-template';

function elementsNamed(nodes: readonly Markup[], name: string): Element[] {
  return nodes.filter((node): node is Element => node.kind === 'element' && node.name === name);
}

function read(
  cx: ComponentLowering,
  text: string,
  dialect: 'vue' | 'svelte',
): { children: Markup[]; scripts: Script[]; isWhole: boolean } {
  const { children, unclosedAt } = scanMarkup(text, dialect);
  if (unclosedAt !== undefined) {
    cx.syntaxError('what starts here is not closed', unclosedAt);
    return { children, scripts: scriptsByPattern(cx, text), isWhole: false };
  }
  const isModule = (script: Element): boolean =>
    dialect === 'vue' || script.attributes.some(({ name }) => name === 'module' || name === 'context');
  const scripts = elementsNamed(children, 'script').map((script) => scriptOf(cx, script, isModule(script)));
  return { children, scripts, isWhole: true };
}

/** Like the two below, it yields the names that an instance shows to its parent. */
function lowerVue(cx: ComponentLowering, text: string, fingerprint: string): string[] {
  const { children, scripts, isWhole } = read(cx, text, 'vue');
  const options = lowerScripts(cx, scripts, fingerprint);
  const templates = elementsNamed(children, 'template');
  if (!isWhole || templates.some((template) => template.content ?? attributeOf(template, 'src'))) readAllImports(cx);
  const elements = elementsNamed(children, 'script');
  const isSetup = elements.length === 0 || elements.some((script) => attributeOf(script, 'setup'));
  const instance = new VueInstance(cx, scripts, options, isSetup);
  for (const template of templates) lowerVueMarkup(instance.templateLowering(), instance, template.children);
  return instance.exposed;
}

function lowerSvelte(cx: ComponentLowering, text: string, fingerprint: string): string[] {
  const { children, scripts, isWhole } = read(cx, text, 'svelte');
  cx.locals.implicit = (name) => storeBehind(cx, name);
  declareReactiveNames(cx, scripts);
  lowerScripts(cx, scripts, fingerprint);
  typeRouteData(cx, scripts);
  if (!isWhole) readAllImports(cx);
  const markup = children.filter((node) => node.kind !== 'element' || node.name !== 'script');
  cx.locals.inFunction(() => lowerSvelteMarkup(cx, markup));
  return exposedNames(scripts);
}

function lowerAstro(cx: ComponentLowering, text: string, fingerprint: string): string[] {
  lowerScripts(cx, scriptsByPattern(cx, text), fingerprint);
  readAllImports(cx);
  return [];
}

/** A class in Vue and Svelte 4, a function in Svelte 5. Its members have no types, so editing one relinks no parent. */
function asSeenByParents(builder: FactsBuilder, node: number, exposed: string[]): Partial<Slot> {
  const instance = builder.add({ kind: 'shape', members: exposed.map((name) => ({ name, node })) });
  const makers = [builder.add({ kind: 'function', parameters: [], returnType: instance })];
  return {
    value: builder.add({ kind: 'class', node, members: [] }),
    type: builder.add({ kind: 'shape', members: [], constructs: makers, signatures: makers }),
    declares: [instance],
  };
}

export function lowerSingleFileComponent(builder: FactsBuilder, text: string): void {
  loadCompiler();
  const { name, ext } = posix.parse(builder.path);
  const lower = /vue/i.test(ext) ? lowerVue : /svelte/i.test(ext) ? lowerSvelte : lowerAstro;
  const node = builder.declare(name, 'variable', 1, countLineBreaks(text.trimEnd()) + 1);
  const fingerprint = hash('sha1', text);
  const exposed = builder.within(node, () => lower(new ComponentLowering(builder), text, fingerprint));
  // A marked expression may draw on any local of the scripts.
  for (const [key] of builder.facts.marks) builder.offers.add(offerKey.mark(key), fingerprint);
  const hidden = `export ${name}`;
  builder.slots.set(hidden, { name: hidden, node, own: true, ...asSeenByParents(builder, node, exposed) });
  builder.offerName(hidden, exposed.join());
  builder.export('default', builder.name(hidden), name);
}
