// Picks seeds, then takes the most relevant node again and again. Each one taken lends relevance to its neighbours.
import type { Graph } from '../../graph/graph';
import { endsOf } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import { spreader } from '../impact';
import type { Step } from '../results';
import { chainBetween } from '../trace';
import { isRelay, linksOf, type Link } from './links';
import { priorOf } from './prior';
import type { Question } from './question';
import type { Ranking } from './ranking';

export interface Pick {
  node: GraphNode;
  /** `named` and `match` are the seeds. */
  role: 'named' | 'match' | 'path' | 'caller' | 'callee' | 'member' | 'related';
  /** What ties it to a node before it. */
  steps: Step[];
}

interface Offer {
  pick: Pick;
  /** The most that a neighbour has lent it, and the second most. */
  lent: number;
  second: number;
  relevance: number;
}

const MOST_PICKS = 48;
const LEAST_RELEVANCE = 0.05;
const TEXT_SEEDS = 3;
/** A term's best bearer is a seed only if it also scores this well on the whole question. */
const LEAST_TERM_SEED = 0.4;
const MOST_PATH_ENDS = 4;
/** The shares that a node lends; of those, a neighbour with none of the terms gets `blind`. */
const LENT = { callees: 0.7, callers: 0.6, blind: 0.55 };
/** With more links than this, each says less. */
const FEW_LINKS = 4;

/** The first few that have code of their own. */
function firstWithCode(graph: Graph, nodes: Iterable<GraphNode>, count: number): GraphNode[] {
  const found: GraphNode[] = [];
  for (const node of nodes) if (!isRelay(graph, node) && found.push(node) === count) break;
  return found;
}

function textSeeds(graph: Graph, ranked: GraphNode[], ranking: Ranking): GraphNode[] {
  const { rarity } = ranking;
  const seeds = ranked.slice(0, TEXT_SEEDS).filter((node, i) => i === 0 || ranking.scoreOf(node) >= LEAST_TERM_SEED);
  for (const term of [...rarity.keys()].sort((a, b) => rarity[b]! - rarity[a]!)) {
    if (seeds.some((node) => ranking.hasInName(node, term))) continue;
    seeds.push(...firstWithCode(graph, ranking.best(LEAST_TERM_SEED, term), 1));
  }
  return seeds;
}

export function gather(graph: Graph, question: Question, ranking: Ranking): Pick[] {
  const { named, direction } = question;
  const ranked = firstWithCode(graph, ranking.best(), MOST_PICKS);
  const picks = new Map<GraphNode, Pick>();
  // Beside a name, the other words only colour the question.
  const ownShare = named.length > 0 ? 0.3 : 1;
  const offers = new Map<GraphNode, Offer>();
  const relevanceOf = (text: number, lent = 0, second = 0): number =>
    1 - (1 - ownShare * text ** 2) * (1 - lent) * (1 - second / 2);
  for (const node of ranked) {
    const pick: Pick = { node, role: 'related', steps: [] };
    offers.set(node, { pick, lent: 0, second: 0, relevance: relevanceOf(ranking.scoreOf(node)) });
  }

  function offer({ node, edges }: Link, role: Pick['role'], share: number): void {
    if (picks.has(node) || node.file === undefined) return;
    const text = ranking.scoreOf(node);
    const confidence = edges.reduce((product, edge) => product * (edge.confidence ?? 1), 1);
    const fit = LENT.blind * priorOf(node, question) + (1 - LENT.blind) * Math.sqrt(text);
    const lent = share * confidence * fit;
    const known = offers.get(node);
    const pick = known && known.lent >= lent ? known.pick : { node, role, steps: edges };
    // Only the two best ties count, or what everything uses would win.
    const best = Math.max(lent, known?.lent ?? 0);
    const second = Math.max(Math.min(lent, known?.lent ?? 0), known?.second ?? 0);
    offers.set(node, { pick, lent: best, second, relevance: relevanceOf(text, best, second) });
  }

  function take(pick: Pick, relevance: number): void {
    const { node } = pick;
    if (picks.has(node)) return;
    picks.set(node, pick);
    offers.delete(node);
    const thinned = (count: number): number => Math.min(1, FEW_LINKS / count) ** 0.25;
    for (const side of direction === 'both' ? (['callees', 'callers'] as const) : [direction]) {
      const links = linksOf(graph, node, side).filter((link) => priorOf(link.node, question) >= 0.3);
      for (const link of links) {
        const spread = side === 'callers' ? thinned(links.length) ** 3 : thinned(graph.incoming(link.node.id).length);
        offer(link, side === 'callers' ? 'caller' : 'callee', relevance * LENT[side] * spread);
      }
    }
    if (pick.role !== 'named' && pick.role !== 'match') return;
    const members = endsOf(graph, node.id, node.type === 'file' ? 'defines' : 'has_member');
    for (const member of members) offer({ node: member, edges: [] }, 'member', relevance * thinned(members.length));
  }

  const seeds = named.length > 0 ? named : textSeeds(graph, ranked, ranking);
  for (const node of seeds) {
    const offered = offers.get(node);
    const steps = offered?.pick.steps ?? [];
    take(
      { node, role: named.length > 0 ? 'named' : 'match', steps },
      named.length > 0 ? 1 : (offered?.relevance ?? relevanceOf(ranking.scoreOf(node))),
    );
    // What is said of an endpoint is meant of its handler.
    const handlers = node.type === 'api' ? graph.outgoing(node.id).filter(({ kind }) => kind === 'routes_to') : [];
    for (const edge of handlers) take({ node: graph.node(edge.to)!, role: 'callee', steps: [edge] }, 1);
  }
  const spreadOf = spreader(graph);
  const ends = named.slice(0, MOST_PATH_ENDS);
  for (const [from, to] of ends.flatMap((from, i) => ends.slice(i + 1).map((to) => [from, to] as const))) {
    let steps: Step[] = [];
    for (const step of chainBetween(graph, from, to, spreadOf).steps) {
      const node = graph.node(step.to.id)!;
      steps.push(step.edge);
      if (isRelay(graph, node) && !picks.has(node)) continue;
      take({ node, role: 'path', steps }, LENT.callees);
      picks.get(node)!.steps = steps;
      steps = [];
    }
  }
  if (direction !== 'both') {
    const role = direction === 'callers' ? 'caller' : 'callee';
    const links = (named.length > 0 ? named : seeds.slice(0, 1)).flatMap((seed) =>
      linksOf(graph, seed, direction, true),
    );
    links.sort((a, b) => priorOf(b.node, question) - priorOf(a.node, question));
    // Where they fill the answer by themselves, what they would lend is of no use.
    const isFull = new Set(links.map(({ node }) => node)).size >= MOST_PICKS;
    for (const { node, edges } of links) {
      if (!isFull) take({ node, role, steps: edges }, LENT.callers);
      else if (!picks.has(node)) picks.set(node, { node, role, steps: edges });
    }
  }
  while (picks.size < MOST_PICKS) {
    let best: Offer | undefined;
    for (const other of offers.values()) if (other.relevance > (best?.relevance ?? LEAST_RELEVANCE)) best = other;
    if (!best) break;
    take(best.pick, best.relevance);
  }
  return [...picks.values()];
}
