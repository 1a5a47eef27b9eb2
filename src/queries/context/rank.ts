// Scores nodes by the terms in their name, their place and their own lines. A rare term counts for more.
import type { Graph } from '../../graph/graph';
import { Findings } from './findings';
import { priorBy } from './prior';
import type { Question } from './question';
import { Ranking } from './ranking';
import { RowScanner } from './row-scanner';
import type { TermFinder } from './terms';
import { textIndex, type ReadSource } from './text-index';

/** A longer body holds any word by chance. */
const USUAL_LINES = 40;
/** These say little in a question, however rare they are in one project's names. */
const VAGUE_VERB = /^((check|handl|process|perform|manag|find|mak|look|tak)(e|s|es|ed|ing)?|found|made)$/;
const VAGUE_WEIGHT = 0.4;

function find(graph: Graph, finder: TermFinder, read: ReadSource): Findings {
  const index = textIndex(graph);
  const sheets = [...index.sheets.values()];
  // All is read first, since the scanner must know every token.
  const tokens = sheets.map((sheet) => index.tokensOf(sheet, finder, read));
  const findings = new Findings(graph, new RowScanner(index.vocabulary, finder), finder.terms.length);
  sheets.forEach((sheet, i) => findings.add(sheet, tokens[i]!));
  return findings;
}

export function rankByText(graph: Graph, question: Question, finder: TermFinder, read: ReadSource): Ranking {
  if (question.terms.length === 0)
    return new Ranking({ nodes: [], inName: [], spans: new Map() }, new Float64Array(), []);
  const findings = find(graph, finder, read);
  const { places, held, titled, lines, counts } = findings;
  const rarity = counts.map((count, i) =>
    count === 0 ? 0 : Math.log(1 + graph.nodeCount / count) * (VAGUE_VERB.test(question.terms[i]!) ? VAGUE_WEIGHT : 1),
  );
  const scores = new Float64Array(places.length);
  let at = 0;
  for (const { sheet, start, end } of findings.spans.values()) {
    for (let i = start; i < end; i++) {
      const saturation = 0.5 + Math.max(sheet.lengths[places[i]!]!, USUAL_LINES / 2) / USUAL_LINES / 2;
      let sum = 0;
      let covered = 0;
      for (let term = 0; term < rarity.length; term++) {
        if (!(held[i]! & (1 << term))) continue;
        sum += rarity[term]! * (titled[at]! + lines[at]! / (lines[at]! + saturation));
        covered += rarity[term]! * Math.min(1, titled[at]! + lines[at]!);
        at++;
      }
      const prior = priorBy(sheet.typePriors[places[i]!]!, sheet.areTests[places[i]!]!, question);
      scores[i] = sum * Math.sqrt(covered) * prior;
    }
  }
  return new Ranking(findings, scores, rarity);
}
