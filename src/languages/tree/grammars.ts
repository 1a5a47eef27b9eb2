// The only door to tree-sitter. It and each grammar are loaded when the first file needs them.
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import type * as TreeSitter from 'web-tree-sitter';
import FILES from './grammars.json';

export type GrammarName = keyof typeof FILES;

export interface Grammar {
  parser: TreeSitter.Parser;
  /** By id. Undefined for comments and for punctuation that says nothing. */
  types: (string | undefined)[];
  isNamed: boolean[];
  fields: (string | undefined)[];
}

const LEFT_OUT = /^([,;(){}]|(line_|block_|documentation_)?comment|line_continuation)$/;
/** Expressions that a grammar gives as mere tokens. */
const OPERANDS: Partial<Record<GrammarName, RegExp>> = { csharp: /^(this|base)$/ };

let library: Promise<typeof TreeSitter> | undefined;
const loading = new Map<GrammarName, Promise<void>>();
const loaded = new Map<GrammarName, Grammar>();

async function start(): Promise<typeof TreeSitter> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const treeSitter = require('web-tree-sitter') as typeof TreeSitter;
  await treeSitter.Parser.init();
  return treeSitter;
}

/** The build puts the grammars beside the bundles. */
function fileOf(name: GrammarName): string {
  return process.env.THROUGHLINE_BUILD
    ? join(__dirname, basename(FILES[name]))
    : createRequire(__filename).resolve(FILES[name]);
}

async function load(name: GrammarName): Promise<void> {
  const { Language, Parser } = await (library ??= start());
  const language = await Language.load(fileOf(name));
  loaded.set(name, {
    parser: new Parser().setLanguage(language),
    // V8 keeps one copy of each key, and compares such copies by address.
    types: Array.from(language.types, (type = '') => (LEFT_OUT.test(type) ? undefined : Object.keys({ [type]: 0 })[0])),
    isNamed: Array.from(language.types, (type, id) => language.nodeTypeIsNamed(id) || !!OPERANDS[name]?.test(type)),
    fields: Array.from(language.fields, (field) => (field ? Object.keys({ [field]: 0 })[0] : undefined)),
  });
}

export function loadGrammar(name: GrammarName): Promise<void> {
  if (!loading.has(name)) loading.set(name, load(name));
  return loading.get(name)!;
}

export function grammarNamed(name: GrammarName): Grammar {
  const grammar = loaded.get(name);
  if (!grammar) throw new Error(`The ${name} grammar is not loaded: call prepareFor first.`);
  return grammar;
}
