// The risk of a whole change: that of its reach, the changed code included, and of what the graph alone cannot show.
import type { ImpactCounts } from '../impact';
import { counted } from '../results';
import { assessRisk, type Risk } from '../risk';
import type { Touched } from './symbols';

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
  return stillUsed > 0
    ? raise('high', `moved, unexported or deleted code is still used in ${counted(stillUsed, 'place')}`)
    : risk;
}
