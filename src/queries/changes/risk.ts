// The risk of a whole change: that of its reach, the changed code included, and of what the graph alone cannot show.
import type { Graph } from '../../graph/graph';
import { isAddress } from '../../graph/structure';
import { isDependency } from '../dependency-rules';
import type { ImpactCounts } from '../impact';
import { counted, stepOf, type Step } from '../results';
import { assessRisk, type Risk } from '../risk';
import type { Touched } from './symbols';

/** The old edges from code that was left as it is to a deleted symbol, where nothing has taken that symbol's place. */
export function usesOfDeleted(old: Graph, now: Graph, touched: Touched[]): Step[] {
  const edited = new Set(touched.flatMap(({ node, change }) => (change === 'relinked' ? [] : node.id)));
  const linkCount = (graph: Graph, id: string): number =>
    graph.outgoing(id).filter((edge) => isDependency(edge) && graph.node(edge.to)?.file !== undefined).length;
  const isLeftHanging = (id: string): boolean => {
    const user = now.node(id);
    return !!user && !isAddress(user) && !edited.has(id) && linkCount(now, id) < linkCount(old, id);
  };
  return touched
    .flatMap(({ node, change }) => (change === 'deleted' ? old.incoming(node.id) : []))
    .filter((edge) => isDependency(edge) && isLeftHanging(edge.from))
    .map(stepOf);
}

interface Findings {
  summary: ImpactCounts;
  /** Outside tests. */
  touched: Touched[];
  stillUsed: number;
  unjudged: number;
  isReachedByTest: boolean;
}

export function riskOfChange({ summary, touched, stillUsed, unjudged, isReachedByTest }: Findings): Risk {
  const counts = { ...summary, tests: summary.tests || Number(isReachedByTest) };
  // Where everything is changed, little is left to be affected.
  const all = { ...counts, total: counts.total + touched.length };
  for (const { node, change } of touched) {
    if (change !== 'added') all[node.type === 'route' ? 'screens' : node.type === 'api' ? 'endpoints' : 'code']++;
  }
  const whole = assessRisk(all);
  let risk: Risk = whole.level === 'low' ? assessRisk(counts) : whole;
  if (touched.length === 0) risk = { level: 'low', reasons: ['no code outside tests is changed'] };
  const raise = (level: Risk['level'], reason: string): Risk => ({
    level,
    reasons: [reason, ...(risk.level === 'low' ? [] : risk.reasons)],
  });
  if (unjudged > 0) {
    risk = raise(
      risk.level === 'low' ? 'unknown' : risk.level,
      `the graph cannot judge ${counted(unjudged, 'changed file')}`,
    );
  }
  return stillUsed > 0 ? raise('high', `deleted code is still used in ${counted(stillUsed, 'place')}`) : risk;
}
