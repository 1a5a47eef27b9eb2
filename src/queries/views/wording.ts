// The short phrases that lenses and pictures share.
import type { ImpactCounts } from '../impact';
import { counted } from '../results';

/** `{ screen: 2, test: 0 }` gives `['2 screens']`. */
export function countedIfAny(counts: Record<string, number | undefined>): string[] {
  return Object.entries(counts).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
}

export function impactSummary({ direct, total, screens, endpoints, tests, atLeast }: ImpactCounts): string {
  if (total === 0) return atLeast ? 'none found, but some may be hidden' : 'no dependents';
  return [
    `${atLeast ? 'at least ' : ''}${direct} direct`,
    `${total} total`,
    ...countedIfAny({ screen: screens, endpoint: endpoints, test: tests }),
  ].join(' · ');
}

export function diffTitle(baseline: string): string {
  return `Changes since ${baseline}`;
}
