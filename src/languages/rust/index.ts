// Rust.
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { EXPRESSIONS } from './expressions';
import { lowerModuleItems } from './items';
import { RustLowering } from './lowering';
import { crateName, lowerManifest } from './manifest';
import { parseRust } from './parse';
import { LIBRARIES } from './scope';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: TYPES };

function lower(builder: FactsBuilder, text: string): void {
  const cx = new RustLowering(builder, TABLES);
  lowerModuleItems(cx, parseRust(builder, text).children);
  builder.setScope(cx.scope);
  const folder = /([^/]+)\/src\/lib\.rs$/.exec(builder.path)?.[1];
  if (folder) builder.mark(mark.inSpace('rust', LIBRARIES, crateName(folder)), UNKNOWN_EXPR, builder.path);
}

export const RUST: FrontEnd[] = [
  { files: /\.rs$/i, isSource: true, grammars: ['rust'], lower },
  { files: /(^|\/)Cargo\.toml$/i, isSource: false, lower: lowerManifest },
];
