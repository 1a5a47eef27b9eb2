// Turns the bytes of one file into its facts. A front end is chosen by the file's name.
import { hash } from 'node:crypto';
import type { Extraction } from '../model/extraction';
import { offerKey } from '../model/offers';
import { packFacts } from '../model/packed-facts';
import { FactsBuilder } from './facts-builder';
import { lowerHtml } from './html';
import { isConfigPath, lowerJson } from './json';
import { lowerPrisma } from './prisma';
import { lowerTypeScript } from './typescript/module';
import { lowerSingleFileComponent } from './typescript/single-file';

interface FrontEnd {
  files: RegExp;
  isSource: boolean;
  lower(builder: FactsBuilder, text: string): void;
}

const FRONT_ENDS: FrontEnd[] = [
  { files: /\.([cm]?[jt]s|[jt]sx)$/i, isSource: true, lower: lowerTypeScript },
  { files: /\.(vue|svelte|astro)$/i, isSource: true, lower: lowerSingleFileComponent },
  { files: /\.html$/i, isSource: false, lower: lowerHtml },
  { files: /\.prisma$/i, isSource: true, lower: lowerPrisma },
  { files: /\.json$/i, isSource: false, lower: lowerJson },
];

/** No one writes code by hand with lines this long on average. */
const MINIFIED = { size: 20_000, lineLength: 1_000 };

function frontEndOf(path: string): FrontEnd | undefined {
  return FRONT_ENDS.find(({ files }) => files.test(path));
}

export function isInputPath(path: string): boolean {
  return frontEndOf(path) !== undefined;
}

export function isSourcePath(path: string): boolean {
  return frontEndOf(path)?.isSource ?? false;
}

function pack(builder: FactsBuilder, contentHash: string, isSource: boolean): Extraction {
  const { path, offers } = builder;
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
  if (frontEndOf(path)?.isSource !== false || isConfigPath(path)) builder.problem(reason);
  return pack(builder, contentHash, isSource);
}

/** Stands in for a file or a folder whose content cannot be had. */
export function unreadable(path: string, reason: string): Extraction {
  return refused(path, reason, hash('sha1', reason), false);
}

function isMinified(text: string): boolean {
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
