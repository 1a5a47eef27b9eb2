// Vue's templates: components, directives with their variables, and interpolations.
import { camelCase } from '../../model/casing';
import { type Code, outlineOf, partOf } from './code';
import type { ComponentLowering } from './lowering';
import { type Attribute, attributeOf, type Element, type Markup } from './markup';
import type { VueInstance } from './vue-instance';
import { isNativeTag } from './vue-tags';

/** The directive's name or its sign, and its argument: dynamic or plain. */
const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(?:\[(.*)\]|([^.]*))/;
const NAME_OF_SIGN: Record<string, string> = { ':': 'bind', '.': 'bind', '@': 'on', '#': 'slot' };
const BUILT_IN_DIRECTIVE = /^(bind|on|slot|for|if|else|else-if|show|model|text|html|once|memo|cloak|is)$/;
/** Any other handler is a list of statements. */
const FUNCTION_START = /^\s*(async\s+)?(function\b|(\([^()]*\)|[\w$]+)\s*=>)(?![^]*;\s*$)/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" };

function decoded({ text, line }: Code): Code {
  return { text: text.replace(/&(amp|lt|gt|quot|apos|#39);/g, (_, name: string) => ENTITIES[name]!), line };
}

/** `(item, index) in list`. */
function lowerLoop(cx: ComponentLowering, code: Code): void {
  const keyword = /\s(in|of)\s/.exec(outlineOf(code.text));
  if (!keyword) return cx.syntaxError('v-for needs "in" or "of"', code.line);
  const item = cx.builder.add({ kind: 'item', of: cx.value(partOf(code, keyword.index + keyword[0].length)) });
  const patterns = code.text.slice(0, keyword.index).replace(/^(\s*)\(([^]*)\)\s*$/, '$1$2');
  cx.bindPatterns({ text: patterns, line: code.line }, item, cx.builder.primitive('other'));
}

function lowerDirective(
  cx: ComponentLowering,
  instance: VueInstance,
  tag: string,
  { name, line, value }: Attribute,
): void {
  const [, long, sign, dynamicArgument, argument] = DIRECTIVE.exec(name) ?? [];
  const directive = long ?? NAME_OF_SIGN[sign ?? ''];
  if (directive === undefined) return;
  if (dynamicArgument) cx.value({ text: dynamicArgument, line });
  const own = BUILT_IN_DIRECTIVE.test(directive) ? undefined : instance.bindingOf(camelCase(`v-${directive}`));
  if (own !== undefined) cx.builder.site('read', own, line);
  if (directive === 'slot' || directive === 'for') return;
  if (!value) return directive === 'bind' ? cx.readName(camelCase(argument ?? ''), line) : undefined;
  if (directive !== 'on' || argument === '') return void cx.value(decoded(value));
  const [before, after] = FUNCTION_START.test(value.text) ? [] : ['$event => {', '}'];
  if (isNativeTag(tag)) cx.domHandler(decoded(value), before, after);
  else cx.value(decoded(value), before, after);
}

/** The attribute that names the component in place of the tag. */
function targetOf({ name: tag, attributes }: Element): Attribute | undefined {
  const isDynamic = /^[cC]omponent$/.test(tag);
  return attributes.find(({ name, value }) =>
    name === 'is' ? isDynamic || value?.text.startsWith('vue:') : isDynamic && /^(v-bind)?:is$/.test(name),
  );
}

function lowerTag(cx: ComponentLowering, instance: VueInstance, element: Element, target?: Attribute): void {
  if (target && target.name !== 'is') {
    const code = decoded(target.value ?? { text: 'is', line: target.line });
    return cx.renderDynamic(code, (name) => instance.registeredAs(name));
  }
  const component = instance.componentOf(target?.value?.text.replace(/^vue:/, '') ?? element.name);
  if (component !== undefined) cx.render(component, element.line);
  const ref = attributeOf(element, 'ref')?.value?.text;
  if (ref) instance.noteRef(ref, isNativeTag(element.name) ? cx.domType() : cx.instanceType(component));
}

function lowerElement(cx: ComponentLowering, instance: VueInstance, element: Element): void {
  const { attributes } = element;
  const bindAll = (names: RegExp): void => {
    for (const { name, value } of attributes) if (value && names.test(name)) cx.bindPatterns(decoded(value));
  };
  cx.noteShape(element, !isNativeTag(element.name));
  // The test comes before the loop, and does not see its variables.
  const test = attributeOf(element, 'v-if') ?? attributeOf(element, 'v-else-if');
  const loop = attributeOf(element, 'v-for')?.value;
  if (test) lowerDirective(cx, instance, element.name, test);
  if (loop) lowerLoop(cx, decoded(loop));
  bindAll(/^slot-scope$/);
  const target = targetOf(element);
  lowerTag(cx, instance, element, target);
  for (const attribute of attributes)
    if (attribute !== test && attribute !== target) lowerDirective(cx, instance, element.name, attribute);
  bindAll(/^(#|v-slot)/);
  lowerVueMarkup(cx, instance, element.children);
}

export function lowerVueMarkup(cx: ComponentLowering, instance: VueInstance, nodes: readonly Markup[]): void {
  for (const node of nodes) {
    if (node.kind === 'expression') cx.value(decoded(node.code));
    else if (node.kind === 'element' && !attributeOf(node, 'v-pre'))
      cx.locals.inBlock(() => lowerElement(cx, instance, node));
  }
}
