// The front end for Vue, Svelte and Astro. A file is one component, which owns the code of its scripts and its template.
import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { offerKey } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import { loadCompiler } from '../typescript/compiler';
import { countLineBreaks } from './code';
import { ComponentLowering } from './lowering';
import { attributeOf, type Element, type Markup, scanMarkup } from './markup';
import { lowerScripts, readAllImports, type Script, scriptOf, scriptsByPattern } from './scripts';
import { declareReactiveNames, storeBehind } from './svelte-script';
import { lowerSvelteMarkup } from './svelte-template';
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

function lowerVue(cx: ComponentLowering, text: string, fingerprint: string): void {
  const { children, scripts, isWhole } = read(cx, text, 'vue');
  const options = lowerScripts(cx, scripts, fingerprint);
  const templates = elementsNamed(children, 'template');
  if (!isWhole || templates.some((template) => template.content ?? attributeOf(template, 'src'))) readAllImports(cx);
  const elements = elementsNamed(children, 'script');
  const isSetup = elements.length === 0 || elements.some((script) => attributeOf(script, 'setup'));
  const instance = new VueInstance(cx, scripts, options, isSetup);
  for (const template of templates) lowerVueMarkup(instance.templateLowering(), instance, template.children);
}

function lowerSvelte(cx: ComponentLowering, text: string, fingerprint: string): void {
  const { children, scripts, isWhole } = read(cx, text, 'svelte');
  cx.locals.implicit = (name) => storeBehind(cx, name);
  declareReactiveNames(cx, scripts);
  lowerScripts(cx, scripts, fingerprint);
  if (!isWhole) readAllImports(cx);
  const markup = children.filter((node) => node.kind !== 'element' || node.name !== 'script');
  cx.locals.inFunction(() => lowerSvelteMarkup(cx, markup));
}

function lowerAstro(cx: ComponentLowering, text: string, fingerprint: string): void {
  lowerScripts(cx, scriptsByPattern(cx, text), fingerprint);
  readAllImports(cx);
}

export function lowerSingleFileComponent(builder: FactsBuilder, text: string): void {
  loadCompiler();
  const { name, ext } = posix.parse(builder.path);
  const lower = /vue/i.test(ext) ? lowerVue : /svelte/i.test(ext) ? lowerSvelte : lowerAstro;
  const node = builder.declare(name, 'variable', 1, countLineBreaks(text.trimEnd()) + 1);
  const fingerprint = hash('sha1', text);
  builder.within(node, () => lower(new ComponentLowering(builder), text, fingerprint));
  // A marked expression may draw on any local of the scripts.
  for (const [key] of builder.facts.marks) builder.offers.add(offerKey.mark(key), fingerprint);
  const hidden = `export ${name}`;
  builder.slots.set(hidden, { name: hidden, node, own: true });
  builder.offerName(hidden, name);
  builder.export('default', builder.name(hidden), name);
}
