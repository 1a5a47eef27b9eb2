// Rust.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { EXPRESSIONS } from './expressions';
import { lowerModuleItems } from './items';
import { RustLowering } from './lowering';
import { lowerManifest } from './manifest';
import { parseRust } from './parse';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: TYPES };

function lower(builder: FactsBuilder, text: string): void {
  const cx = new RustLowering(builder, TABLES);
  lowerModuleItems(cx, parseRust(builder, text).children);
  builder.setScope(cx.scope);
}

export const RUST: FrontEnd[] = [
  { files: /\.rs$/i, isSource: true, grammars: ['rust'], lower },
  { files: /(^|\/)Cargo\.toml$/i, isSource: false, lower: lowerManifest },
];
