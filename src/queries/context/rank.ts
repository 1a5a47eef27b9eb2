// Scores nodes by the terms in their name, their place and their own lines. A rare term counts for more.
import type { Graph } from '../../graph/graph';
import { nodesWhere, ownName } from '../../graph/structure';
import type { GraphNode, NodeType } from '../../model/graph';
import { isTestFile } from '../../model/test-files';
import { lineOwners, splitLines } from '../line-owners';
import { wordsOf } from '../search';
import type { Question } from './question';
import type { Hits, TermFinder } from './terms';

export type ReadSource = (file: string) => string | undefined;

export interface Match {
  /** The best is 1. */
  score: number;
  /** The terms that are in its own name. */
  inName: Hits;
}

export interface Ranking {
  matches: Map<GraphNode, Match>;
  /** By the term's index; 0 for one that occurs nowhere. */
  rarity: number[];
}

const WEIGHT = { name: 2, place: 1, body: 1 };
/** A longer body holds any word by chance. */
const USUAL_LINES = 40;
const TEST_PRIOR = 0.15;
const PRIOR: Partial<Record<NodeType, number>> = {
  ...{ class: 0.6, service: 0.5, controller: 0.5, entity: 0.6, variable: 0.55, route: 0.6, enum: 0.5 },
  ...{ interface: 0.4, type: 0.35, property: 0.3, module: 0.3, file: 0.3 },
};
/** These say little in a question, however rare they are in one project's names. */
const VAGUE_VERB = /^((check|handl|process|perform|manag|find|mak|look|tak)(e|s|es|ed|ing)?|found|made)$/;
const VAGUE_WEIGHT = 0.4;
const COMMENT_LINE = /^\s*(\/\/|\/?\*)/;

/** How likely a node of its kind is to be what a question is after. */
export function priorOf(node: GraphNode, { asksForTests }: Question): number {
  if (!isTestFile(node.file ?? '')) return PRIOR[node.type] ?? 1;
  return asksForTests ? 1 : TEST_PRIOR * (PRIOR[node.type] ?? 1);
}

/** Sums of the lines' hits. A comment goes with the code that follows it. */
function bodyHits(graph: Graph, finder: TermFinder, read: ReadSource): Map<GraphNode, Hits> {
  const bodies = new Map<GraphNode, Hits>();
  for (const file of nodesWhere(graph, ({ type }) => type === 'file')) {
    const text = read(file.id) ?? '';
    if (!finder.mayOccurIn(text)) continue;
    const owners = lineOwners(graph, file);
    const lines = splitLines(text);
    for (let line = lines.length, codeLine = line; line > 0; line--) {
      if (!COMMENT_LINE.test(lines[line - 1]!)) codeLine = line;
      for (const [term, fit] of finder.find(lines[line - 1]!)) {
        for (const node of owners.at(codeLine)) {
          const hits = bodies.get(node) ?? bodies.set(node, new Map()).get(node)!;
          hits.set(term, (hits.get(term) ?? 0) + fit);
        }
      }
    }
  }
  return bodies;
}

export function rankByText(graph: Graph, question: Question, finder: TermFinder, read: ReadSource): Ranking {
  const bodies = question.terms.length > 0 ? bodyHits(graph, finder, read) : new Map<GraphNode, Hits>();
  const counts = question.terms.map(() => 0);
  const found: { node: GraphNode; inName: Hits; inBody: Hits; inPlace: Hits }[] = [];
  for (const node of graph.nodes()) {
    const inName = finder.find(ownName(node));
    const inBody: Hits = bodies.get(node) ?? new Map();
    if (inName.size + inBody.size === 0 || node.file === undefined) continue;
    const inPlace = finder.find(`${node.file} ${node.name}`);
    for (const term of new Set([...inPlace.keys(), ...inBody.keys()])) counts[term]!++;
    found.push({ node, inName, inBody, inPlace });
  }
  const rarity = counts.map((count, i) =>
    count === 0 ? 0 : Math.log(1 + graph.nodeCount / count) * (VAGUE_VERB.test(question.terms[i]!) ? VAGUE_WEIGHT : 1),
  );
  const matches = new Map<GraphNode, Match>();
  let best = 0;
  for (const { node, inName, inBody, inPlace } of found) {
    const length = node.type === 'file' ? (node.loc ?? 1) : (node.endLine ?? 0) - (node.line ?? 0);
    const saturation = 0.5 + Math.max(length, USUAL_LINES / 2) / USUAL_LINES / 2;
    // Of two names with the same terms, the one with fewer other words is nearer.
    const closeness = 0.6 + 0.4 * Math.min(1, inName.size / Math.max(1, wordsOf(ownName(node)).length));
    let [sum, covered] = [0, 0];
    rarity.forEach((weight, term) => {
      const lines = inBody.get(term) ?? 0;
      const titled = Math.max(
        WEIGHT.name * closeness * (inName.get(term) ?? 0),
        WEIGHT.place * (inPlace.get(term) ?? 0),
      );
      sum += weight * (titled + (WEIGHT.body * lines) / (lines + saturation));
      covered += weight * Math.min(1, titled + lines);
    });
    const score = sum * Math.sqrt(covered) * priorOf(node, question);
    matches.set(node, { score, inName });
    best = Math.max(best, score);
  }
  for (const match of matches.values()) match.score /= best || 1;
  return { matches, rarity };
}
