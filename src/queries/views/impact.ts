// What a change reaches, in layers from the screen down, each card linked along its chain of evidence.
import type { Graph } from '../../graph/graph';
import { isDependency } from '../dependency-rules';
import { impact } from '../impact';
import type { AffectedNode, Impact } from '../impact';
import { countTypes, focusBand, passesFilter, requireNode, shownIds } from './cards';
import { layeredBands } from './layers';
import { chainLink, linksAmong } from './links';
import { MOST_CAVEAT_SITES } from './picture';
import type { Link, Picture, View } from './picture';
import { countedIfAny, impactSummary } from './wording';

/** Links through folded nodes are long, and many of them bury the rest. */
const MOST_BRIDGES = 4;

/** The node that each step of a chain leads to. A step may run against its edge, as from a base to its overrider. */
function stopsOf({ id, chain }: AffectedNode): string[] {
  let at = id;
  return chain.map((step) => (at = step.from === at ? step.to : step.from));
}

/** To the first shown node on the way to the target, so that a filter or a fold leaves no card adrift. */
function linkTowardsTarget(graph: Graph, node: AffectedNode, shown: Set<string>, target: string): Link {
  const stops = stopsOf(node);
  const first = stops.findIndex((stop) => shown.has(stop));
  return first < 0
    ? chainLink(graph, node.id, target, node.chain)
    : chainLink(graph, node.id, stops[first]!, node.chain.slice(0, first + 1));
}

function caveatOf({ unresolved, problems }: Impact): Picture['caveat'] {
  const files = new Set(problems.map((problem) => problem.file)).size;
  const causes = countedIfAny({ 'unresolved reference': unresolved.length, 'unreadable file': files });
  if (causes.length === 0) return undefined;
  const sites = [
    ...problems.map(({ file, line, message }) => ({ text: message, source: { file, line: line ?? 1 } })),
    ...unresolved.map(({ kind, name, file, line }) => ({ text: `${kind} ${name}`, source: { file, line } })),
  ];
  return { text: `${causes.join(' and ')} could hide more`, sites: sites.slice(0, MOST_CAVEAT_SITES) };
}

export function impactPicture(graph: Graph, view: View, id: string): Picture {
  const target = requireNode(graph, id);
  const result = impact(graph, target);
  const kept = result.affected.filter((node) => passesFilter(view, node));

  // What lies on the way to the nearest screens goes first, so that whole lines survive the fold.
  const screens = kept.filter((node) => node.group === 'screens').slice(0, view.cap);
  const onTheWay = new Set(screens.flatMap(stopsOf));
  const ranked = kept.toSorted((a, b) => Number(onTheWay.has(b.id)) - Number(onTheWay.has(a.id)));
  const clients = kept.filter((node) => node.chain.some((step) => step.kind === 'calls'));
  const nodes = ranked.map((node) => graph.node(node.id)!);
  const bands = layeredBands(graph, view, nodes, new Set(clients.map((node) => node.id)));
  const tests = bands.findIndex((band) => band.key === 'Tests');
  bands.splice(tests < 0 ? bands.length : tests, 0, focusBand('If this changes', target));

  const shown = shownIds(bands);
  const chains = ranked.filter((node) => shown.has(node.id)).map((node) => linkTowardsTarget(graph, node, shown, id));
  const bridges = chains.filter((link) => link.indirect);
  if (view.types.length === 0) for (const link of bridges.slice(MOST_BRIDGES)) link.minor = true;
  const drawn = new Set(chains.map((link) => link.id));
  const edges = [...shown].flatMap((from) => graph.outgoing(from)).filter(isDependency);
  const others = linksAmong(graph, edges, shown).filter((link) => !drawn.has(link.id));
  return {
    title: `Impact of ${target.name}`,
    summary: impactSummary(result.summary),
    risk: result.risk,
    caveat: caveatOf(result),
    bands,
    links: [...chains, ...others.map((link) => ({ ...link, minor: true }))],
    typeCounts: countTypes(result.affected),
  };
}
