// Picks seeds, then takes the most relevant node again and again. Each one taken lends relevance to its neighbours.
import type { Graph } from '../../graph/graph';
import { endsOf } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import { compareNodes } from '../../model/order';
import type { Step } from '../results';
import { trace } from '../trace';
import { isRelay, linksOf, type Link } from './links';
import type { Question } from './question';
import { priorOf, type Ranking } from './rank';

export interface Pick {
  node: GraphNode;
  /** `named` and `match` are the seeds. */
  role: 'named' | 'match' | 'path' | 'caller' | 'callee' | 'member' | 'related';
  /** What ties it to a node before it. */
  steps: Step[];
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

function textSeeds(ranked: GraphNode[], { matches, rarity }: Ranking): GraphNode[] {
  const seeds = ranked.slice(0, TEXT_SEEDS).filter((node, i) => i === 0 || matches.get(node)!.score >= LEAST_TERM_SEED);
  for (const term of [...rarity.keys()].sort((a, b) => rarity[b]! - rarity[a]!)) {
    const bears = (node: GraphNode): boolean => matches.get(node)!.inName.has(term);
    const best = seeds.some(bears) ? undefined : ranked.find(bears);
    if (best && matches.get(best)!.score >= LEAST_TERM_SEED) seeds.push(best);
  }
  return seeds;
}

export function gather(graph: Graph, question: Question, ranking: Ranking): Pick[] {
  const { named, direction } = question;
  const textOf = (node: GraphNode): number => ranking.matches.get(node)?.score ?? 0;
  const ranked = [...ranking.matches.keys()]
    .filter((node) => !isRelay(graph, node))
    .sort((a, b) => textOf(b) - textOf(a) || compareNodes(a, b));
  const picks = new Map<GraphNode, Pick>();
  // Beside a name, the other words only colour the question.
  const ownShare = named.length > 0 ? 0.3 : 1;
  const offers = new Map<GraphNode, { lent: number; second?: number; pick: Pick }>(
    ranked.slice(0, MOST_PICKS).map((node) => [node, { lent: 0, pick: { node, role: 'related', steps: [] } }]),
  );
  const relevanceOf = (node: GraphNode): number => {
    const { lent = 0, second = 0 } = offers.get(node) ?? {};
    return 1 - (1 - ownShare * textOf(node) ** 2) * (1 - lent) * (1 - second / 2);
  };

  function offer({ node, edges }: Link, role: Pick['role'], share: number): void {
    if (picks.has(node) || node.file === undefined) return;
    const confidence = edges.reduce((product, edge) => product * (edge.confidence ?? 1), 1);
    const fit = LENT.blind * priorOf(node, question) + (1 - LENT.blind) * Math.sqrt(textOf(node));
    const lent = share * confidence * fit;
    const known = offers.get(node);
    const pick = known && known.lent >= lent ? known.pick : { node, role, steps: edges };
    // Only the two best ties count, or what everything uses would win.
    const [best = 0, second = 0] = [lent, known?.lent ?? 0, known?.second ?? 0].sort((a, b) => b - a);
    offers.set(node, { pick, lent: best, second });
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

  const seeds = named.length > 0 ? named : textSeeds(ranked, ranking);
  for (const node of seeds) {
    const steps = offers.get(node)?.pick.steps ?? [];
    take({ node, role: named.length > 0 ? 'named' : 'match', steps }, named.length > 0 ? 1 : relevanceOf(node));
    // What is said of an endpoint is meant of its handler.
    const handlers = node.type === 'api' ? graph.outgoing(node.id).filter(({ kind }) => kind === 'routes_to') : [];
    for (const edge of handlers) take({ node: graph.node(edge.to)!, role: 'callee', steps: [edge] }, 1);
  }
  const ends = named.slice(0, MOST_PATH_ENDS);
  for (const [from, to] of ends.flatMap((from, i) => ends.slice(i + 1).map((to) => [from, to] as const))) {
    let steps: Step[] = [];
    for (const step of trace(graph, from, to).steps) {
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
    for (const { node, edges } of links) take({ node, role, steps: edges }, LENT.callers);
  }
  while (picks.size < MOST_PICKS) {
    let [best, most] = [undefined as GraphNode | undefined, LEAST_RELEVANCE];
    for (const node of offers.keys()) if (relevanceOf(node) > most) [best, most] = [node, relevanceOf(node)];
    if (!best) break;
    take(offers.get(best)!.pick, most);
  }
  return [...picks.values()];
}
