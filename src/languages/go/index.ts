// Go.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { lowerDeclarations } from './declarations';
import { EXPRESSIONS } from './expressions';
import { lowerHeader } from './header';
import { GoLowering } from './lowering';
import { lowerManifest } from './manifest';
import { parseGo } from './parse';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: TYPES };
function lower(builder: FactsBuilder, text: string): void {
  const root = parseGo(builder, text);
  const cx = new GoLowering(builder, TABLES);
  lowerHeader(cx, root);
  lowerDeclarations(cx, root);
}

export const GO: FrontEnd[] = [
  { files: /\.go$/i, isSource: true, grammars: ['go'], lower },
  { files: /(^|\/)go\.mod$/i, isSource: false, lower: lowerManifest },
];
