// The code that a question is about: seeds found by name and text, what ties them, and their source.
import type { Graph } from '../graph/graph';
import { withContents } from '../graph/structure';
import type { GraphNode, Unresolved } from '../model/graph';
import { excerptOf, type ExcerptLine } from './context/excerpt';
import { gather, type Pick } from './context/gather';
import { linksOf } from './context/links';
import { readQuestion, type Direction, type Question } from './context/question';
import { rankByText } from './context/rank';
import { TermFinder } from './context/terms';
import type { ReadSource } from './context/text-index';
import { isDependency } from './dependency-rules';
import { allDoubtfulSites } from './doubts';
import { splitLines } from './line-owners';
import { refOf, stepOf, type NodeRef, type Step } from './results';

export interface ContextSymbol extends NodeRef {
  endLine?: number;
  role: Pick['role'];
  steps: Step[];
  /** Absent past the budget. */
  excerpt?: ExcerptLine[];
}

export interface Context {
  question: string;
  direction: Direction;
  /** Seeds first, then by relevance. */
  symbols: ContextSymbol[];
  /** How many nodes hold any of the question's words. */
  matching: number;
  /** Names in the question that no node bears, and words that no source has. */
  unknownNames: string[];
  missing: string[];
  ambiguous: Question['ambiguous'];
  /** Where one side was asked for: how many are next to the subject on that side. All are in `symbols`. */
  neighbours?: { of: NodeRef[]; count: number };
  /** Could hide further callers. */
  unresolved: Unresolved[];
  /** False where a plain text search would serve better. */
  isStructural: boolean;
}

/** Of the budget: all excerpts with their headings, and the first one alone. Later ones get less and less. */
const SHARE = { excerpts: 0.9, first: 0.13, decay: 0.8, least: 0.03 };
const LEAST_EXCERPT = 240;
/** An edge's site is worth more than a line with a rare term. */
const SITE_WORTH = 12;

/** `characters` is the size of the answer. */
export function context(graph: Graph, text: string, read: ReadSource, characters: number, root?: string): Context {
  const question = readQuestion(graph, text, root);
  const finder = new TermFinder(question.terms);
  const ranking = rankByText(graph, question, finder, read);
  const picks = gather(graph, question, ranking);
  const ranks = new Map(picks.map(({ node }, rank) => [node.id, rank]));
  const crossed = new Set(picks.flatMap(({ steps }) => steps.map(({ source }) => `${source.file}:${source.line}`)));

  const linesByFile = new Map<string, string[]>();
  function excerpt(node: GraphNode, size: number): ExcerptLine[] {
    const sites = new Map<number, number>();
    for (const { to, source } of graph.outgoing(node.id).filter(isDependency)) {
      const rank = ranks.get(to) ?? (crossed.has(`${source.file}:${source.line}`) ? picks.length / 2 : picks.length);
      sites.set(source.line, Math.max(sites.get(source.line) ?? 0, SITE_WORTH * (1.1 - rank / picks.length)));
    }
    const worth = (line: number, code: string): number =>
      [...finder.find(code)].reduce((sum, [term, fit]) => sum + fit * ranking.rarity[term]!, sites.get(line) ?? 0);
    if (!linesByFile.has(node.file!)) linesByFile.set(node.file!, splitLines(read(node.file!) ?? ''));
    return excerptOf(node, linesByFile.get(node.file!)!, size, worth);
  }

  let room = characters * SHARE.excerpts;
  let share = SHARE.first;
  const symbols = picks.map(({ node, role, steps }, rank): ContextSymbol => {
    const symbol = { ...refOf(node), endLine: node.endLine, role, steps: steps.map(stepOf) };
    // A named node that is all there is to show may take more.
    const size = Math.max(LEAST_EXCERPT, characters * Math.max(share, SHARE.least, SHARE.excerpts / 2 / picks.length));
    const hasSource =
      node.file !== undefined &&
      node.type !== 'route' &&
      !graph.outgoing(node.id).some(({ kind }) => kind === 'routes_to');
    if (rank > 0 && room < size) room = 0;
    if (rank > 0 && room === 0) return symbol;
    const lines = hasSource ? excerpt(node, size) : [];
    if (hasSource) share *= SHARE.decay;
    // The heading, its evidence, and the line of the second list that goes with each entry.
    room -= lines.reduce((sum, line) => sum + line.text.length + 6, 150 + node.id.length + steps.length * 120);
    return { ...symbol, excerpt: lines };
  });

  const { named, unknownNames, ambiguous, direction, terms } = question;
  // The callers of a near miss, or of one namesake, would pass for those of the name that was asked for.
  const subjects =
    named.length + unknownNames.length + ambiguous.length > 0 ? named : picks.slice(0, 1).map(({ node }) => node);
  const beside = direction === 'both' ? [] : subjects.flatMap((node) => linksOf(graph, node, direction, true));
  const isInSomeName = named.length > 0 || ranking.isInSomeName;
  const absent = terms.filter((_, i) => ranking.rarity[i] === 0);
  const wholes = direction === 'callers' ? subjects.flatMap((node) => withContents(graph, node)) : [];
  return {
    question: text,
    direction,
    symbols,
    matching: ranking.size,
    unknownNames,
    ambiguous,
    missing: absent.filter((term) => !unknownNames.some((name) => name.toLowerCase().includes(term))),
    neighbours:
      direction === 'both' || subjects.length === 0
        ? undefined
        : { of: subjects.map(refOf), count: new Set(beside.map(({ node }) => node)).size },
    unresolved: allDoubtfulSites(graph, wholes, []),
    isStructural: isInSomeName && (named.length > 0 || !question.asksForText),
  };
}
