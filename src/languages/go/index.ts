// Go.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { parseFile } from '../tree/parse';
import { NEW_OF_VALUE } from './calls';
import { lowerDeclarations } from './declarations';
import { EXPRESSIONS } from './expressions';
import { lowerHeader } from './header';
import { GoLowering } from './lowering';
import { lowerManifest } from './manifest';
import { STATEMENTS } from './statements';
import { TYPES } from './types';

const TABLES = { code: { ...EXPRESSIONS, ...STATEMENTS }, types: TYPES };
const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;
/** `new(…)` with anything but a type in it. */
const NEW_WITH_VALUE =
  /(?<![\w.]|func |\) )new(?=\((?!\**(?:[A-Za-z_]\w*(?:\.\w+)?(?:\[[^(){}\n]*\])?\)|(?:\[\w*\]|map\[)[^({\n]*(?:\)|(?:struct|interface) ?\{|func\()|(?:<-)?chan\b|(?:func|struct|interface)\b)))/g;

function lower(builder: FactsBuilder, text: string): void {
  const root = parseFile(builder, 'go', `${text.replace(NEW_WITH_VALUE, NEW_OF_VALUE)}\n`, DECLARATION_START);
  const cx = new GoLowering(builder, TABLES);
  lowerHeader(cx, root);
  lowerDeclarations(cx, root);
}

export const GO: FrontEnd[] = [
  { files: /\.go$/i, isSource: true, grammars: ['go'], lower },
  { files: /(^|\/)go\.mod$/i, isSource: false, lower: lowerManifest },
];
