// Finds nodes by name.
import { distance } from 'fastest-levenshtein';
import type { Graph } from '../graph/graph';
import { isInTest, ownName } from '../graph/structure';
import { append } from '../model/collections';
import type { GraphNode, NodeType } from '../model/graph';
import { compareNodes } from '../model/order';
import { candidates, type NameFilter } from './name-filter';
import { refOf, type NodeRef } from './results';

export interface SearchOptions {
  /** Absent or empty means all. */
  types?: readonly NodeType[];
  /** Absent means all matches. */
  limit?: number;
}

export interface SearchResult {
  query: string;
  /** Of all matches, also those beyond the limit. */
  total: number;
  /** Best first. */
  matches: NodeRef[];
  /** Where nothing matches: the names that are spelled most like the query. */
  nearest: NodeRef[];
}

const SCORE = { wholeName: 100, ownName: 80, phrase: 20, word: 12, wordStart: 8, inside: 3, path: 1, initials: 2 };
const PENALTY: Partial<Record<NodeType, number>> = { property: 4, variable: 2, file: 2, method: 1 };
const TEST_PENALTY = 25;
const NEAREST_COUNT = 5;

/** `getHTTPStatus`, `get_http_status` and `get http status` all give the same words. */
export function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{N}+/gu) ?? []).map((word) => word.toLowerCase());
}

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;

export function isWordBoundary(name: string, at: number): boolean {
  const [before, after] = [name.charCodeAt(at - 1), name.charCodeAt(at)];
  if (isLower(before)) return !isLower(after);
  return !isUpper(before) || (isUpper(after) ? isLower(name.charCodeAt(at + 1)) : !isLower(after));
}

function scoreWord(name: string, lowerName: string, word: string): number {
  let best = 0;
  for (let at = lowerName.indexOf(word); at >= 0; at = lowerName.indexOf(word, at + 1)) {
    if (!isWordBoundary(name, at)) best ||= SCORE.inside;
    else if (isWordBoundary(name, at + word.length)) return SCORE.word;
    else best = SCORE.wordStart;
  }
  return best;
}

/** Every word must be in the name or the path, and one at least in the name. 0 is no match. */
function scorer(query: string): { filter: NameFilter; scoreOf(node: GraphNode): number } {
  const phrase = query.toLowerCase();
  const split = wordsOf(query);
  const words = split.length > 0 ? split : [phrase];
  const joined = words.join('');
  // `gsbu` finds getSharesByUser.
  const initials = /^[a-z]{3,8}$/.test(phrase)
    ? new RegExp(
        `(?:^|\\.)[${phrase[0]}${phrase[0]!.toUpperCase()}][a-z]*${[...phrase.slice(1).toUpperCase()].join('[a-z]*')}`,
      )
    : undefined;
  const scoreOf = (node: GraphNode): number => {
    const name = node.name.toLowerCase();
    let score = 0;
    let missing: string[] | undefined;
    for (const word of words) {
      const found = scoreWord(node.name, name, word);
      if (found === 0) (missing ??= []).push(word);
      score += found || SCORE.path;
    }
    if (missing?.length === words.length) {
      if (node.type === 'file' && node.id.toLowerCase().includes(phrase)) return SCORE.path;
      return initials?.test(node.name) ? SCORE.initials : 0;
    }
    if (missing) {
      const path = node.file?.toLowerCase() ?? '';
      return missing.every((word) => path.includes(word)) ? score : 0;
    }
    if (name === phrase || name === joined) return score + SCORE.wholeName;
    const own = ownName(node).toLowerCase();
    if (own === phrase || own === joined) return score + SCORE.ownName;
    // A member that matches only by its owner's name is worth less than the owner.
    if (!words.some((word) => own.includes(word))) return score / 2;
    return score + (words.length > 1 && (name.includes(phrase) || name.includes(joined)) ? SCORE.phrase : 0);
  };
  const every = words.length > 1 ? words : [];
  return { scoreOf, filter: { some: words, every, orElse: initials && new RegExp(initials, 'gm') } };
}

export function search(graph: Graph, text: string, { types, limit = Infinity }: SearchOptions = {}): SearchResult {
  const query = text.trim();
  const { scoreOf, filter } = scorer(query);
  const byScore = new Map<number, GraphNode[]>();
  let total = 0;
  for (const node of query ? candidates(graph, filter) : []) {
    if (types?.length && !types.includes(node.type)) continue;
    const score = scoreOf(node);
    if (score === 0) continue;
    total++;
    // Shorter names first: more of them is matched.
    const rank = score - (PENALTY[node.type] ?? 0) - (isInTest(node) ? TEST_PENALTY : 0) - node.name.length / 100;
    append(byScore, rank, node);
  }
  const matches: NodeRef[] = [];
  for (const rank of [...byScore.keys()].sort((a, b) => b - a)) {
    if (matches.length >= limit) break;
    const tied = byScore.get(rank)!.sort(compareNodes);
    for (const node of tied.slice(0, limit - matches.length)) matches.push(refOf(node));
  }
  return { query, total, matches, nearest: total === 0 && query ? nearestNames(graph, query, types) : [] };
}

/** The nodes whose names are a few typing errors away from the text, nearest first. */
export function nearestNames(graph: Graph, text: string, types?: readonly NodeType[]): NodeRef[] {
  const wanted = text.toLowerCase();
  const tolerance = Math.ceil(wanted.length / 4);
  const errorsIn = (name: string): number =>
    Math.abs(name.length - wanted.length) > tolerance ? Infinity : distance(wanted, name.toLowerCase());
  const near: { node: GraphNode; errors: number }[] = [];
  // Cut into more pieces than there may be errors, the text leaves one piece whole.
  const cut = (piece: number): number => Math.floor((piece * wanted.length) / (tolerance + 1));
  const pieces = Array.from({ length: tolerance + 1 }, (_, i) => wanted.slice(cut(i), cut(i + 1)));
  for (const node of candidates(graph, { some: pieces })) {
    if (types?.length && !types.includes(node.type)) continue;
    const other = node.type === 'file' ? node.id : ownName(node);
    const errors = Math.min(errorsIn(node.name), other === node.name ? Infinity : errorsIn(other));
    if (errors <= tolerance) near.push({ node, errors });
  }
  near.sort((a, b) => a.errors - b.errors || compareNodes(a.node, b.node));
  return near.slice(0, NEAREST_COUNT).map(({ node }) => refOf(node));
}
