// Decides what one request reaches, and how sure that is.
import { groupBy } from '../../model/collections';
import { compareText } from '../../model/order';
import type { Endpoint, RequestClaim, Rewrite, Route } from '../claims';
import { segmentsOf } from '../paths';
import { type Address, pathOf, UNKNOWN_SEGMENT } from '../requests/address';
import { TRPC } from '../routers/assemble';
import { type Match, PathIndex } from './path-index';

type Served = Endpoint | Route;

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

function certainty(doubts: (Doubt | false | undefined)[]): Pick<Reach, 'confidence' | 'reason'> {
  const present = doubts.flatMap((doubt) => (doubt ? [DOUBTS[doubt]] : [])).sort((a, b) => a[0] - b[0]);
  return present[0]
    ? { confidence: present[0][0], reason: present.map(([, reason]) => reason).join('; ') }
    : { confidence: 1 };
}

function doubtsOf({ base, hasTail, segments }: Address): (Doubt | false | undefined)[] {
  return [base === 'unknown' ? 'base' : base, hasTail && 'tail', segments!.includes(UNKNOWN_SEGMENT) && 'template'];
}

/** The best match in each app. A method of its own beats one that takes any. */
function bestPerApp(matches: Match<Served>[]): Match<Served>[] {
  const rankOf = ({ rank, item }: Match<Served>): string =>
    `${rank} ${item.kind === 'endpoint' && item.method === 'ROUTE' ? 1 : 0}`;
  return [...groupBy(matches, ({ item }) => item.app.id).values()].flatMap((own) => {
    const best = own.map(rankOf).sort(compareText)[0];
    return [
      ...new Map(own.filter((match) => rankOf(match) === best).map((match) => [idOf(match.item), match])).values(),
    ];
  });
}

export class Matcher {
  private readonly endpoints = new PathIndex<Served>();
  private readonly routes = new PathIndex<Served>();
  private readonly procedures = new PathIndex<Served>();
  private readonly routerFolders: Set<string>;
  private readonly rewrites: Rewrite[];
  private readonly intercepted: Rewrite[];
  /** The endpoints whose prefix is not known. */
  private readonly unanchored: Set<string>;

  constructor(endpoints: readonly Endpoint[], routes: readonly Route[], rewrites: readonly Rewrite[]) {
    for (const endpoint of endpoints)
      (endpoint.method === TRPC ? this.procedures : this.endpoints).add(endpoint.path, endpoint);
    for (const route of routes) this.routes.add(route.path, route);
    this.routerFolders = new Set(routes.map(({ app }) => app.folder));
    this.unanchored = new Set(endpoints.filter(({ mayHavePrefix }) => mayHavePrefix).map(idOf));
    this.intercepted = rewrites.filter(({ folder }) => folder !== undefined);
    this.rewrites = rewrites.filter(({ folder }) => folder === undefined).sort((a, b) => b.from.length - a.from.length);
  }

  /** Empty where it leads nowhere; undefined where it cannot be told. */
  reach(request: RequestClaim): Reach[] | undefined {
    const { channel, address } = request;
    if (channel === 'http') return address.segments && this.request({ ...request, address: this.rewritten(address) });
    if (!address.segments || address.origin || address.base === 'unknown') return [];
    const routes = this.navigation(request);
    if (routes.some(isSettled)) return routes;
    const calls = (this.call({ ...request, address: this.rewritten(address) }) ?? []).filter(isSettled);
    return calls.length > 0 ? calls : channel === 'link' ? [] : routes;
  }

  /** As written, or else with a prefix that an interceptor adds, or without one that the server is not known to have. */
  private request(request: RequestClaim): Reach[] | undefined {
    const { address, folder } = request;
    const asWritten = this.call(request);
    if (address.origin || asWritten?.some(isSettled)) return asWritten;
    const segments = address.segments!;
    const added = this.intercepted
      .filter((rewrite) => rewrite.folder === folder)
      .map(({ to }) => [...segmentsOf(to), ...segments]);
    const shortened =
      this.unanchored.size > 0
        ? [1, 2, 3].filter((count) => count < segments.length).map((count) => segments.slice(count))
        : [];
    for (const other of [...added, ...shortened]) {
      const reaches = this.call({ ...request, address: { ...address, segments: other } }) ?? [];
      const settled = reaches.filter(
        (reach) => isSettled(reach) && (added.includes(other) || this.unanchored.has(reach.id)),
      );
      if (settled.length > 0)
        return settled.map((reach) => ({
          ...reach,
          ...certainty([added.includes(other) ? 'interceptor' : 'unanchored']),
        }));
    }
    return asWritten;
  }

  private rewritten(address: Address): Address {
    const url = pathOf(address);
    const rewrite = this.rewrites.find(({ from }) => `${url}/`.startsWith(from.replace(/\/?$/, '/')));
    if (!rewrite) return address;
    return {
      ...address,
      origin: undefined,
      segments: segmentsOf(`${rewrite.to}/${url.slice(rewrite.from.replace(/\/$/, '').length)}`),
    };
  }

  private navigation({ address, folder }: RequestClaim): Reach[] {
    const segments = address.segments!;
    // A link in an app stays in that app; one in a shared package may be shown by any.
    const isInReach = ({ item }: Match<Served>): boolean =>
      !this.routerFolders.has(folder) || item.app.folder === folder;
    const exact = this.routes.find(segments).filter(isInReach);
    // A leading parameter is often a locale or a tenant, which the router adds by itself.
    const shifted = exact.some((match) => !match.isWildcard && !match.rank.startsWith('b'))
      ? []
      : this.routes
          .find([UNKNOWN_SEGMENT, ...segments])
          .filter((match) => isInReach(match) && /^\/:(locale|lang|lng)\b/.test(match.item.path) && !match.isWildcard);
    const matches = bestPerApp(shifted.length > 0 ? shifted : exact).filter(
      ({ rank }) => rank !== 'c' || segments.length === 0,
    );
    if (matches.length === 0) {
      const isVague = address.hasTail || this.routes.find(segments, true).some(isInReach);
      return isVague && (address.hasTail || segments.includes(UNKNOWN_SEGMENT))
        ? []
        : [
            {
              id: `route:${pathOf(address)}`,
              kind: 'navigates_to',
              isDeclared: false,
              app: this.routerFolders.has(folder) ? folder : undefined,
              ...certainty(doubtsOf(address)),
            },
          ];
    }
    return matches.map(({ item, rank, isWildcard }) => {
      const doubts = certainty([
        /[bc]/.test(rank) && 'pattern',
        address.hasTail && 'tail',
        matches.length > 1 && 'apps',
      ]);
      return { id: idOf(item), kind: 'navigates_to', isDeclared: true, isWildcard, app: item.app.id, ...doubts };
    });
  }

  private call(request: RequestClaim): Reach[] | undefined {
    const { method, address } = request;
    const segments = address.segments!;
    const path = method === TRPC ? segments[0] : pathOf(address);
    const undeclared = (): Reach[] => [
      { id: `api:${method ?? 'ROUTE'} ${path}`, kind: 'calls', isDeclared: false, ...certainty(doubtsOf(address)) },
    ];
    if (address.origin) return undeclared();
    const index = method === TRPC ? this.procedures : this.endpoints;
    const takesMethod = ({ item }: Match<Served>): boolean =>
      method === undefined ||
      [method, 'ROUTE'].includes((item as Endpoint).method) ||
      (method === 'HEAD' && (item as Endpoint).method === 'GET');
    const exact = index.find(segments).filter(takesMethod);
    const isSpecific = (match: Match<Served>): boolean => !match.isWildcard;
    const prefixed =
      address.base && !exact.some(isSpecific)
        ? index.findBelowPrefix(segments).filter((match) => takesMethod(match) && isSpecific(match))
        : [];
    const isUnsure = address.hasTail || address.base === 'unknown';
    // With an unknown base, only static segments show that the project's own server is meant.
    const usable = (prefixed.length > 0 ? prefixed : exact).filter(
      (match) => !isUnsure || (isSpecific(match) && match.rank.startsWith('a')),
    );
    const matches = this.ofLikelyApps(request, bestPerApp(usable));
    const apps = new Set(matches.map(({ item }) => item.app.id));
    if (matches.length > apps.size && (method === undefined || prefixed.length > 0)) return undefined;
    const mayBeStatic =
      segments.includes(UNKNOWN_SEGMENT) &&
      !matches.some(isSpecific) &&
      index.find(segments, true).some((match) => takesMethod(match) && isSpecific(match));
    if (mayBeStatic) return undefined;
    const isBlank = segments.length > 0 && segments.every((segment) => segment === UNKNOWN_SEGMENT);
    if (matches.length === 0) return address.hasTail || isBlank ? undefined : undeclared();
    const doubts = certainty([
      ...doubtsOf(address),
      prefixed.length > 0 && 'prefix',
      method === undefined && 'method',
      apps.size > 1 && 'apps',
    ]);
    return matches.map(({ item, isWildcard }) => ({
      id: idOf(item),
      kind: 'calls',
      isDeclared: true,
      isWildcard,
      app: item.app.id,
      ...doubts,
    }));
  }

  /** A wildcard, which is often a proxy, comes last; then the port decides, and then the caller's package. */
  private ofLikelyApps({ address, folder }: RequestClaim, matches: Match<Served>[]): Match<Served>[] {
    const preferences: ((match: Match<Served>) => boolean)[] = [
      ({ item }) => address.port !== undefined && item.app.port === address.port,
      ({ isWildcard }) => !isWildcard,
      ({ item }) => item.app.folder === folder,
      // A Next app's own routes are not there for the pages of another app.
      ({ item }) => item.framework !== 'next' || !this.routerFolders.has(folder),
    ];
    return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), matches);
  }
}
