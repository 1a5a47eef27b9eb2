// Dart.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { parseFile } from '../tree/parse';
import { ASSIGNMENTS } from './assignments';
import { CALLS } from './calls';
import { COLLECTIONS } from './collections';
import { CONDITIONS } from './conditions';
import { lowerDirectives } from './directives';
import { EXPRESSIONS } from './expressions';
import { DartLowering } from './lowering';
import { lowerPubspec } from './pubspec';
import { respell } from './respell';
import { STATEMENTS } from './statements';
import { tidy } from './tidy';
import { lowerTopLevel } from './top-level';
import { TYPES } from './types';

const TABLES = {
  code: { ...EXPRESSIONS, ...CALLS, ...COLLECTIONS, ...ASSIGNMENTS, ...CONDITIONS, ...STATEMENTS },
  types: TYPES,
};
/** An annotation stays with what it annotates. */
const DECLARATION_START = /^(?=[@A-Za-z_])(?<!^@.*\n)/m;

function lower(builder: FactsBuilder, text: string): void {
  const { parsed, typeLists } = respell(text);
  const root = parseFile(builder, 'dart', text, DECLARATION_START, parsed);
  tidy(root, typeLists);
  const cx = new DartLowering(builder, TABLES);
  lowerDirectives(builder, root);
  lowerTopLevel(cx, root);
  cx.finish();
}

export const DART: FrontEnd[] = [
  { files: /\.dart$/i, isSource: true, grammars: ['dart'], lower },
  { files: /(^|\/)pubspec\.yaml$/i, isSource: false, lower: lowerPubspec },
];
