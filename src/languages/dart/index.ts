// Dart.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { ASSIGNMENTS } from './assignments';
import { CALLS } from './calls';
import { COLLECTIONS } from './collections';
import { CONDITIONS } from './conditions';
import { lowerDirectives } from './directives';
import { EXPRESSIONS } from './expressions';
import { DartLowering } from './lowering';
import { parseDart } from './parse';
import { lowerPubspec } from './pubspec';
import { STATEMENTS } from './statements';
import { lowerTopLevel } from './top-level';
import { TYPES } from './types';

const TABLES = {
  code: { ...EXPRESSIONS, ...CALLS, ...COLLECTIONS, ...ASSIGNMENTS, ...CONDITIONS, ...STATEMENTS },
  types: TYPES,
};

function lower(builder: FactsBuilder, text: string): void {
  const root = parseDart(builder, text);
  const cx = new DartLowering(builder, TABLES);
  lowerDirectives(builder, root);
  lowerTopLevel(cx, root);
  cx.finish();
}

export const DART: FrontEnd[] = [
  { files: /\.dart$/i, isSource: true, grammars: ['dart'], lower },
  { files: /(^|\/)pubspec\.yaml$/i, isSource: false, lower: lowerPubspec },
];
