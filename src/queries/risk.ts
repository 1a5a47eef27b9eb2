// The risk level of a change. The thresholds are written here and nowhere else.
import type { ImpactCounts } from './impact';
import { counted } from './results';

export interface Risk {
  /** `unknown`: nothing was found, but something could be hidden. */
  level: 'low' | 'medium' | 'high' | 'unknown';
  reasons: string[];
}

const THRESHOLDS = [
  { measure: 'screens', noun: 'screen', medium: 3, high: 10 },
  { measure: 'endpoints', noun: 'endpoint', medium: 3, high: 10 },
  { measure: 'code', noun: 'other declaration', medium: 20, high: 100 },
] as const;

export function assessRisk(counts: ImpactCounts): Risk {
  if (counts.total === 0) {
    return counts.atLeast
      ? { level: 'unknown', reasons: ['no dependent was found, but some could be hidden'] }
      : { level: 'low', reasons: ['nothing in the project depends on it'] };
  }
  const untested = counts.tests === 0 ? ['no test is known to reach it'] : [];
  for (const level of ['high', 'medium'] as const) {
    const reasons = THRESHOLDS.filter((row) => counts[row.measure] >= row[level]).map(
      (row) => `reaches ${counted(counts[row.measure], row.noun)} (${level} from ${row[level]})`,
    );
    if (reasons.length > 0) return { level, reasons: [...reasons, ...untested] };
  }
  const limits = THRESHOLDS.map((row) => counted(row.medium, row.noun)).join(', ');
  return { level: 'low', reasons: [`reaches fewer than ${limits}`, ...untested] };
}
