// Rust.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { parseFile } from '../tree/parse';
import { EXPRESSIONS } from './expressions';
import { lowerModuleItems } from './items';
import { RustLowering } from './lowering';
import { lowerManifest } from './manifest';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: TYPES };
/** An attribute stays with its item. */
const DECLARATION_START =
  /(?<!^#\[.*\n)^(?=#\[|(?:pub|fn|async|unsafe|impl|struct|enum|trait|type|const|static|mod|use|extern|macro_rules)\b)/m;

function lower(builder: FactsBuilder, text: string): void {
  const cx = new RustLowering(builder, TABLES);
  lowerModuleItems(cx, parseFile(builder, 'rust', text, DECLARATION_START).children);
  builder.setScope(cx.scope);
}

export const RUST: FrontEnd[] = [
  { files: /\.rs$/i, isSource: true, grammars: ['rust'], lower },
  { files: /(^|\/)Cargo\.toml$/i, isSource: false, lower: lowerManifest },
];
