// Reads a question: the nodes that it names, the words to look for, and which way it looks.
import { stemmer } from 'stemmer';
import type { Graph } from '../../graph/graph';
import { isInTest } from '../../graph/structure';
import { unique } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import { nodesMeant } from '../resolve-target';
import { wordsOf } from '../search';

export type Direction = 'callers' | 'callees' | 'both';

export interface Question {
  /** Every node that a name in it could mean. */
  named: GraphNode[];
  /** Spelled like code, but nothing in the graph is called so. */
  unknownNames: string[];
  /** Names that too many nodes bear to follow them all. */
  ambiguous: { name: string; candidates: string[] }[];
  /** In lower case, one for each stem. */
  terms: string[];
  direction: Direction;
  asksForTests: boolean;
  /** It is after a literal, a comment or the like. */
  asksForText: boolean;
}

/** Each has a bit in an integer. */
const MOST_TERMS = 24;
const MOST_NAMES = 12;
/** A name that more nodes bear is only a word. */
const MOST_NAMESAKES = 6;
const FILLERS = new Set(
  `a about after all also an and any are as at be been before between but by can code could did do does done each
  explain flow for from function functions get gets go goes had happen happens has have how i if implemented in into is it its
  me method methods my not of on or our should show so that the their them then there these they this through to until up us
  use used uses using via was we were what when where whether which while who why will with work works would you`.split(
    /\s+/,
  ),
);
const CALLEES =
  /\b(callees|dependencies) of\b|\b(called|used|rendered) by(?= +(?!who|what|which)[^\s?])|(?<=\b(?:what|which)\b.*\bdo(?:es)? .+ )(call|use|render|import|depend on)\W*$/i;
const CALLERS =
  /\b(callers?|usages?|uses|dependents|consumers) of\b|\breferences to\b|(?<=\b(?:who|what|which \w+) )(calls?|uses?|renders?|imports?|depends? on|breaks)\b|(?<=\bwhere (?:is|are) .+ )(called|used|rendered)\W*$|\b(called|used|rendered) by\b/i;
const TEXT =
  /\b(TODO|FIXME)s?\b|\b(comments? (that|say|mention)|typos?|string literals?|(log|error) messages?|wording|readme|grep)\b|"[^"]+ [^"]+"/i;
const ENDPOINT_OR_WORD = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRPC) [/\w]\S*|\S+/g;
const LIKE_CODE = /^`|\p{Ll}\p{Lu}|\w[._#]#?\w|^\/|\w\/.*\.\w|^[A-Z]+ |\(\)/u;

function nodesNamed(graph: Graph, name: string, root: string | undefined): GraphNode[] {
  const all = nodesMeant(graph, name, root);
  const product = all.filter((node) => !isInTest(node));
  return product.length > 0 ? product : all;
}

export function readQuestion(graph: Graph, text: string, root?: string): Question {
  const direction = CALLEES.test(text) ? 'callees' : CALLERS.test(text) ? 'callers' : 'both';
  const tokens = text.replace(direction === 'callees' ? CALLEES : CALLERS, ' ').match(ENDPOINT_OR_WORD) ?? [];
  const telling = tokens
    .map((token) => ({ token, bare: token.replace(/^[`'"(]+|('s|\(\))?[`'"),.;:?!]*$/g, '') }))
    .filter(({ token, bare }) => bare && (LIKE_CODE.test(token) || !FILLERS.has(bare.toLowerCase())));
  const question = { named: [] as GraphNode[], unknownNames: [] as string[] };
  const ambiguous: Question['ambiguous'] = [];
  const words: string[] = [];
  let lookups = 0;
  for (const { token, bare } of telling) {
    const isLikeCode = LIKE_CODE.test(token);
    // In "callers of compose", and as the whole question, a plain word is a name too.
    const mayBeName = (isLikeCode || telling.length === 1) && lookups++ < MOST_NAMES;
    const nodes = mayBeName ? nodesNamed(graph, bare, root) : [];
    if (nodes.length > 0 && nodes.length <= MOST_NAMESAKES) {
      question.named.push(...nodes);
      continue;
    }
    if (nodes.length > 0) ambiguous.push({ name: bare, candidates: nodes.map(({ id }) => id) });
    if (mayBeName && isLikeCode && nodes.length === 0) question.unknownNames.push(bare);
    for (const part of bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) words.push(part);
    if (isLikeCode) words.push(...wordsOf(bare));
  }
  const kept = words.filter((word) => word.length > 1 && !FILLERS.has(word));
  return {
    named: unique(question.named),
    unknownNames: unique(question.unknownNames),
    ambiguous,
    terms: [...new Map(kept.map((word) => [stemmer(word), word])).values()].slice(0, MOST_TERMS),
    direction,
    asksForTests: /\b(tests?|tested|specs?)\b/i.test(text),
    asksForText: TEXT.test(text),
  };
}
