// Turns the bytes of one file into its facts. A front end is chosen by the file's name.
import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../model/expressions';
import type { Extraction } from '../model/extraction';
import { languageOfManifest } from '../model/languages';
import { mark, offerKey } from '../model/offers';
import { packFacts } from '../model/packed-facts';
import { CPP } from './cpp';
import { CSHARP } from './csharp';
import { DART } from './dart';
import { EIFFEL } from './eiffel';
import { FactsBuilder } from './facts-builder';
import type { FrontEnd } from './front-end';
import { GO } from './go';
import { lowerHtml } from './html';
import { JAVA } from './java';
import { isConfigPath, lowerJson } from './json';
import { lowerPrisma } from './prisma';
import { PYTHON } from './python';
import { RUST } from './rust';
import { lowerSingleFileComponent } from './single-file/component';
import { type GrammarName, grammarNamed, loadGrammar } from './tree/grammars';
import { lowerTypeScript } from './typescript/module';

const FRONT_ENDS: FrontEnd[] = [
  { files: /\.([cm]?[jt]s|[jt]sx)$/i, isSource: true, lower: lowerTypeScript },
  { files: /\.(vue|svelte|astro)$/i, isSource: true, lower: lowerSingleFileComponent },
  { files: /\.html$/i, isSource: false, lower: lowerHtml },
  { files: /\.prisma$/i, isSource: true, lower: lowerPrisma },
  { files: /\.json$/i, isSource: false, lower: lowerJson },
  ...DART,
  ...PYTHON,
  ...GO,
  ...JAVA,
  ...CSHARP,
  ...RUST,
  ...CPP,
  ...EIFFEL,
];

/** For a manifest that only shows where a package begins. */
const BARE_MANIFEST: FrontEnd = { files: /^/, isSource: false, lower() {} };

/** No one writes code by hand with lines this long on average. */
const MINIFIED = { size: 20_000, lineLength: 1_000 };

/** `go mod vendor` copies libraries, with their C, to folders that are named after their hosts. */
const VENDORED_BY_GO = /(^|\/)vendor\/[^/]+\.[a-z]+\/.*\.(go|mod|c|cc|cpp|h|hpp)$/s;

function frontEndOf(path: string): FrontEnd | undefined {
  if (VENDORED_BY_GO.test(path)) return undefined;
  return FRONT_ENDS.find(({ files }) => files.test(path)) ?? (languageOfManifest(path) && BARE_MANIFEST);
}

export function isInputPath(path: string): boolean {
  return frontEndOf(path) !== undefined;
}

export function isSourcePath(path: string): boolean {
  return frontEndOf(path)?.isSource ?? false;
}

/** Loads what `extract` needs for these files. */
export async function prepareFor(paths: Iterable<string>): Promise<void> {
  const grammars = new Set<GrammarName>();
  for (const path of paths) for (const name of frontEndOf(path)?.grammars ?? []) grammars.add(name);
  for (const name of grammars) await loadGrammar(name);
}

function pack(builder: FactsBuilder, contentHash: string, isSource: boolean): Extraction {
  const { path, offers } = builder;
  const language = isSource ? undefined : languageOfManifest(path);
  if (language && language !== 'script') {
    for (const folder of [posix.dirname(path), undefined])
      builder.mark(mark.manifest(language, folder), UNKNOWN_EXPR, path);
  }
  const facts = builder.finish();
  offers.add(offerKey.presence(path), path + isSource);
  offers.add(builder.keys.content, contentHash);
  return {
    path,
    hash: contentHash,
    isSource,
    facts: packFacts(facts),
    offers: offers.pack(),
    marks: [...new Set(facts.marks.map(([key]) => key))],
    problems: builder.problems,
  };
}

function refused(path: string, reason: string, contentHash: string, isSource = frontEndOf(path)!.isSource): Extraction {
  const builder = new FactsBuilder(path);
  if (frontEndOf(path)?.isSource !== false || isConfigPath(path) || languageOfManifest(path)) builder.problem(reason);
  return pack(builder, contentHash, isSource);
}

/** Stands in for a file or a folder whose content cannot be had. */
export function unreadable(path: string, reason: string): Extraction {
  return refused(path, reason, hash('sha1', reason), false);
}

function isMinified(text: string): boolean {
  // Dart's compiler writes short lines.
  if (/^(\/\/.*\n)*\(function dartProgram\(/.test(text.slice(0, 2000))) return true;
  return text.length > MINIFIED.size && text.length / text.split('\n').length > MINIFIED.lineLength;
}

/** Source may hold a NUL in a string, or be in a legacy encoding, but hardly both. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 8000);
  return start.includes('\0') && (start.indexOf('\0') < 8 || start.includes('\ufffd'));
}

export function extract(path: string, content: Uint8Array): Extraction {
  const contentHash = hash('sha1', content);
  const frontEnd = frontEndOf(path)!;
  const text = new TextDecoder().decode(content).replace(/\r\n?/g, '\n');
  if (isBinary(text)) return refused(path, 'not read: it is binary, or UTF-16 and not UTF-8', contentHash);
  if (/\.[cm]?js$/i.test(path) && isMinified(text)) {
    const bundle = refused(path, 'not read: it is minified', contentHash);
    return /(from|import|require\()\s*["']\.\.?\//.test(text)
      ? bundle
      : { ...bundle, problems: [{ ...bundle.problems[0]!, hidesNothing: true }] };
  }
  // A grammar that is not loaded is our fault, and must not pass for the file's.
  frontEnd.grammars?.forEach(grammarNamed);
  try {
    const builder = new FactsBuilder(path);
    frontEnd.lower(builder, text);
    return pack(builder, contentHash, frontEnd.isSource);
  } catch (error) {
    if (error instanceof RangeError) return refused(path, 'not read: it is nested too deeply', contentHash);
    // Only broken syntax gives a tree that the front end does not expect, and it must cost no more than this file.
    return refused(path, `not read: ${String(error)}`, contentHash);
  }
}
