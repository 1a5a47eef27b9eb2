// Attributes from which a derive or a test framework writes code that uses the project's.
import type { Item, RustLowering } from './lowering';
import { lowerTokens } from './macros';
import { lowerSegments } from './paths';

/** Serde, and the crates that follow it, name a function or a type in a string. */
const NAMES_IN_STRINGS = /\b(serde|schemars|validate)\s*\(/;
const NAMED = /\b(default|(?:de)?serialize_with|skip_serializing_if|getter|function|schema_with)\s*=\s*"([\w:]+)"/g;
const WITH_MODULE = /\bwith\s*=\s*"((?:\w+::)*[a-z_]\w*)"/g;
const HOLDS_CODE = /^(arg|clap|command|structopt|error|case|test_case)\b/;

export function lowerAttributes(cx: RustLowering, { attributes }: Item): void {
  for (const attribute of attributes) {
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
