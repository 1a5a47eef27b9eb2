// What a request reaches, and how sure that is.
import { groupBy } from '../../model/collections';
import { compareText } from '../../model/order';
import type { Endpoint, Route } from '../claims';
import { type Address, UNKNOWN_SEGMENT } from '../requests/address';
import type { Match } from './path-index';

export type Served = Endpoint | Route;

export interface Reach {
  id: string;
  kind: 'calls' | 'navigates_to';
  isDeclared: boolean;
  isWildcard?: boolean;
  app?: string;
  confidence: number;
  reason?: string;
}

const DOUBTS = {
  environment: [0.9, 'base URL from the environment taken as the project’s own'],
  pattern: [0.8, 'matched dynamic route pattern'],
  template: [0.7, 'normalized template literal'],
  tail: [0.6, 'unknown end of the URL taken as a query'],
  base: [0.6, 'unknown base URL taken as the project’s own'],
  prefix: [0.6, 'base URL taken to hold the start of the path'],
  method: [0.6, 'unknown method taken as the only one served'],
  interceptor: [0.6, 'prefix added by an interceptor'],
  unanchored: [0.5, 'start of the path taken as the server’s unknown prefix'],
  apps: [0.5, 'several apps serve this path'],
} as const;
type Doubt = keyof typeof DOUBTS;

export function idOf(served: Served): string {
  return served.kind === 'route' ? `route:${served.path}` : `api:${served.method} ${served.path}`;
}

export function isSettled({ isDeclared, isWildcard }: Reach): boolean {
  return isDeclared && !isWildcard;
}

export function certainty(doubts: (Doubt | false | undefined)[]): Pick<Reach, 'confidence' | 'reason'> {
  const present = doubts.flatMap((doubt) => (doubt ? [DOUBTS[doubt]] : [])).sort((a, b) => a[0] - b[0]);
  return present[0]
    ? { confidence: present[0][0], reason: present.map(([, reason]) => reason).join('; ') }
    : { confidence: 1 };
}

export function doubtsOf({ base, hasTail, segments }: Address): (Doubt | false | undefined)[] {
  return [base === 'unknown' ? 'base' : base, hasTail && 'tail', segments!.includes(UNKNOWN_SEGMENT) && 'template'];
}

/** The best match in each app. A method of its own beats one that takes any. */
export function bestPerApp(matches: Match<Served>[]): Match<Served>[] {
  const rankOf = ({ rank, item }: Match<Served>): string =>
    `${rank} ${item.kind === 'endpoint' && item.method === 'ROUTE' ? 1 : 0}`;
  return [...groupBy(matches, ({ item }) => item.app.id).values()].flatMap((own) => {
    const best = own.map(rankOf).sort(compareText)[0];
    return [
      ...new Map(own.filter((match) => rankOf(match) === best).map((match) => [idOf(match.item), match])).values(),
    ];
  });
}
