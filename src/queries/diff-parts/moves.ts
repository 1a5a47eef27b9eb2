// Pairs the nodes that have gone with those that have come. A pair needs each to be the other's one best match.
import type { Graph } from '../../graph/graph';
import { isAddress, nodesWhere, ownName, withContents } from '../../graph/structure';
import { append, groupBy } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import { compareNodes } from '../../model/order';
import { refOf } from '../results';
import { holderOf, likeness, type Profile, profileOf } from './likeness';
import type { Move } from './types';

/** One match can make its neighbours recognisable. */
const MOST_ROUNDS = 4;
/** A key that more nodes share points at none of them, and would make the search quadratic. */
const MOST_CANDIDATES_PER_KEY = 40;

/** Two graphs, and how the ids of the older one read in the newer. */
export interface Pairing {
  before: Graph;
  after: Graph;
  newId(oldId: string): string;
  oldId(newId: string): string;
}

/** A route or an endpoint stays in the graph while something asks for it, but then has no file. */
export function declaredIn(graph: Graph, id: string): GraphNode | undefined {
  const node = graph.node(id);
  return node?.file === undefined ? undefined : node;
}

/** Holders are matched before what they hold. */
function levelOf(node: GraphNode): number {
  return node.type === 'file' ? 0 : isAddress(node) ? 3 : node.name === ownName(node) ? 1 : 2;
}

function bestPairs(gone: Profile[], come: Profile[]): [GraphNode, GraphNode][] {
  const keysOf = ({ name, holder, traits }: Profile): string[] => [`named ${name}`, `in ${holder}`, ...traits];
  const byKey = new Map<string, Profile[]>();
  for (const profile of come) for (const key of keysOf(profile)) append(byKey, key, profile);
  const byName = groupBy([...gone, ...come], ({ name }) => name);
  const best = new Map<Profile, { score: number; match?: Profile }>();
  const offer = (profile: Profile, match: Profile, score: number): void => {
    const held = best.get(profile)?.score ?? 0;
    if (score >= held) best.set(profile, { score, match: score > held ? match : undefined });
  };
  for (const old of gone) {
    const lists = keysOf(old).map((key) => byKey.get(key) ?? []);
    for (const fresh of new Set(lists.filter(({ length }) => length <= MOST_CANDIDATES_PER_KEY).flat())) {
      const score = likeness(old, fresh, byName.get(old.name)!.length === 2);
      offer(old, fresh, score);
      offer(fresh, old, score);
    }
  }
  return gone.flatMap((old): [GraphNode, GraphNode][] => {
    const match = best.get(old)?.match;
    return match && best.get(match)?.match === old ? [[old.node, match.node]] : [];
  });
}

/** From old ids to new ones. */
function matchIds(before: Graph, after: Graph): Map<string, string> {
  const onlyIn = (graph: Graph, other: Graph): Map<string, GraphNode> =>
    new Map(nodesWhere(graph, ({ id, file }) => file !== undefined && !declaredIn(other, id)).map((n) => [n.id, n]));
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  const matched = new Map<string, string>();
  // A neighbour that is itself still unmatched goes by its name.
  const oldLabel = (id: string): string => matched.get(id) ?? gone.get(id)?.name ?? id;
  const newLabel = (id: string): string => come.get(id)?.name ?? id;
  const profiles = (graph: Graph, nodes: typeof gone, level: number, label: typeof oldLabel): Profile[] =>
    [...nodes.values()].filter((node) => levelOf(node) === level).map((node) => profileOf(graph, node, label));

  for (let round = 0, known = -1; round < MOST_ROUNDS && matched.size > known && gone.size * come.size > 0; round++) {
    known = matched.size;
    for (const level of [0, 1, 2, 3]) {
      const pairs = bestPairs(profiles(before, gone, level, oldLabel), profiles(after, come, level, newLabel));
      for (const [old, fresh] of pairs) {
        for (const { id } of withContents(before, old)) {
          const to = fresh.id + id.slice(old.id.length);
          if (gone.has(id) && come.delete(to) && gone.delete(id)) matched.set(id, to);
        }
      }
    }
  }
  return matched;
}

export function findMoves(before: Graph, after: Graph): { pairing: Pairing; moves: Move[] } {
  const matched = matchIds(before, after);
  const origins = new Map([...matched].map(([from, to]) => [to, from]));
  const newId = (id: string): string => matched.get(id) ?? id;
  const moves = [...matched].flatMap(([from, to]): Move[] => {
    const [old, fresh] = [before.node(from)!, after.node(to)!];
    const isRenamed = ownName(old) !== ownName(fresh);
    const isMoved = newId(holderOf(before, old) ?? '') !== (holderOf(after, fresh) ?? '');
    if (!isRenamed && !isMoved) return [];
    const how = isMoved && isRenamed ? 'moved and renamed' : isMoved ? 'moved' : 'renamed';
    const along = withContents(before, old).filter(({ id }) => matched.get(id) === to + id.slice(from.length));
    return [{ ...refOf(fresh), before: refOf(old), how, carried: along.length - 1 }];
  });
  return { pairing: { before, after, newId, oldId: (id) => origins.get(id) ?? id }, moves: moves.sort(compareNodes) };
}
