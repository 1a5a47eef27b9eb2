// Attributes from which a derive or a test framework writes code that uses the project's.
import { hasAttribute, type Item, itemsOf, nameOf, type RustLowering } from './lowering';
import { lowerTokens } from './macros';
import { lowerSegments } from './paths';

/** Serde, and the crates that follow it, name a function or a type in a string. */
const NAMES_IN_STRINGS = /\b(serde|schemars|validate)\s*\(/;
const NAMED = /\b(default|(?:de)?serialize_with|skip_serializing_if|getter|function|schema_with)\s*=\s*"([\w:]+)"/g;
const WITH_MODULE = /\bwith\s*=\s*"((?:\w+::)*[a-z_]\w*)"/g;
const HOLDS_CODE = /^(arg|clap|command|structopt|error|case|test_case)\b/;
const TAKES_FIXTURES = /^(rstest::)?(rstest|fixture)\b/;
const IS_NO_FIXTURE = /^(case|values|files|default|ignore|context)\b/;

/** rstest fills a parameter by calling the function of its name. */
function lowerFixtures(cx: RustLowering, { node }: Item): void {
  for (const parameter of itemsOf(node.get('parameters')?.children)) {
    const pattern = parameter.node.get('pattern');
    const renamed = parameter.attributes.flatMap(({ text }) => /^from\s*\(\s*([\w:]+)/.exec(text)?.[1] ?? [])[0];
    const path = renamed ?? (pattern?.type === 'identifier' ? nameOf(pattern).replace(/^_(?=[^_])/, '') : undefined);
    if (path && !hasAttribute(parameter, IS_NO_FIXTURE))
      cx.builder.site('read', lowerSegments(cx, path.split('::')), parameter.node.line);
  }
}

export function lowerAttributes(cx: RustLowering, item: Item): void {
  if (hasAttribute(item, TAKES_FIXTURES)) lowerFixtures(cx, item);
  for (const attribute of item.attributes) {
    const { text, line } = attribute;
    const read = (path: string): void => cx.builder.site('read', lowerSegments(cx, path.split('::')), line);
    const tokens = attribute.get('arguments');
    if (tokens && HOLDS_CODE.test(text)) lowerTokens(cx, tokens, '');
    else if (NAMES_IN_STRINGS.test(text)) {
      for (const [, , path] of text.matchAll(NAMED)) read(path!);
      for (const [, path] of text.matchAll(WITH_MODULE))
        for (const name of ['serialize', 'deserialize']) read(`${path}::${name}`);
    }
  }
}
