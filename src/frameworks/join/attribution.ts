// A request that passes through wrappers is claimed at every level. The edge starts at the level that settles its target.
import { append, groupBy } from '../../model/collections';
import type { RequestClaim } from '../claims';
import { UNKNOWN_SEGMENT } from '../requests/address';
import type { Matcher } from './matcher';
import { isSettled as isSettledReach, type Reach } from './reach';

export interface Outcome {
  request: RequestClaim;
  reaches: Reach[] | undefined;
}

function targetOf({ reaches }: Outcome): string | undefined {
  return reaches?.map(({ id }) => id).join('\n');
}

function isSettled({ reaches }: Outcome): boolean {
  return reaches?.some(isSettledReach) ?? false;
}

/** Whether a caller only fills in parameters of what the wrapper asks for. */
function addsNothing(inner: Outcome, outer: Outcome): boolean {
  if (inner.reaches && targetOf(inner) === targetOf(outer)) return true;
  const [a, b] = [inner.request, outer.request];
  const isSameShape =
    a.method === b.method &&
    a.address.origin === b.address.origin &&
    a.address.segments?.length === b.address.segments?.length;
  // Right after a prefix such as `/api` stands the name of a resource, and no parameter.
  const isResourceOpen = a.address.segments?.find((segment) => !/^(api|v\d+)$/.test(segment)) === UNKNOWN_SEGMENT;
  return (
    isSameShape &&
    !isResourceOpen &&
    !a.address.hasTail &&
    inner.reaches !== undefined &&
    !isSettled(inner) &&
    !isSettled(outer)
  );
}

/** Whether code only passes on what its callers give it. */
function isWrapper(inner: Outcome, callers: Outcome[]): boolean {
  const { address } = inner.request;
  if (callers.length === 0) return !inner.reaches && address.openTo === 'parameter';
  if (!inner.reaches) return true;
  const isGuess =
    address.hasTail ||
    address.base === 'unknown' ||
    !isSettled(inner) ||
    callers.every(({ request }) => request.method !== inner.request.method);
  return isGuess && !callers.some((caller) => addsNothing(inner, caller));
}

/** Of the URLs that one call may ask for, those that rest on an assumed base count only if they reach something. */
function withoutStrays(alternatives: Outcome[]): Outcome[] {
  const isSound = (outcome: Outcome): boolean =>
    isSettled(outcome) || (outcome.reaches !== undefined && !outcome.request.address.base);
  const sound = alternatives.filter(isSound);
  return sound.length === 0
    ? alternatives
    : alternatives.filter((outcome) => isSound(outcome) || !outcome.request.address.base);
}

export function attribute(requests: readonly RequestClaim[], matcher: Matcher): Outcome[] {
  const outcomes = requests.map((request) => ({ request, reaches: matcher.reach(request) }));
  const byKey = groupBy(outcomes, ({ request }) => request.key);
  const callersOf = new Map<string, Outcome[]>();
  for (const outcome of outcomes) for (const key of outcome.request.refines) append(callersOf, key, outcome);
  const wrappers = new Set(
    [...byKey].filter(([key, [first]]) => isWrapper(first!, callersOf.get(key) ?? [])).map(([key]) => key),
  );
  const isCovered = (outcome: Outcome): boolean =>
    outcome.request.refines.some(
      (key) => !wrappers.has(key) && byKey.has(key) && addsNothing(byKey.get(key)![0]!, outcome),
    );
  const bySite = groupBy(outcomes, ({ request: { source, from, channel } }) => `${from} ${source.line} ${channel}`);
  const isPassedOn = ({ request }: Outcome): boolean =>
    wrappers.has(request.key) && request.address.openTo !== undefined;
  return [...bySite.values()]
    .flatMap(withoutStrays)
    .filter(
      (outcome) =>
        !isCovered(outcome) && !(isPassedOn(outcome) || (wrappers.has(outcome.request.key) && outcome.reaches)),
    );
}
