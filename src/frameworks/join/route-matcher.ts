// Decides which route a link leads to.
import type { RequestClaim, Route } from '../claims';
import { pathOf, UNKNOWN_SEGMENT } from '../requests/address';
import { type Match, PathIndex } from './path-index';
import { bestPerApp, certainty, doubtsOf, idOf, type Reach, type Served } from './reach';

/** A leading parameter that the router fills by itself. */
const LOCALE = /^\/:(locale|lang|lng)\b/;

export class RouteMatcher {
  /** The packages that have screens. */
  readonly folders: ReadonlySet<string>;
  private readonly index = new PathIndex<Served>();

  constructor(routes: readonly Route[]) {
    for (const route of routes) this.index.add(route.path, route);
    this.folders = new Set(routes.map(({ app }) => app.folder));
  }

  reach({ address, folder }: RequestClaim): Reach[] {
    const segments = address.segments!;
    // A link in an app stays in that app; one in a shared package may be shown by any.
    const app = this.folders.has(folder) ? folder : undefined;
    const find = (path: string[], isLoose = false): Match<Served>[] =>
      this.index.find(path, isLoose).filter(({ item }) => app === undefined || item.app.folder === app);
    const exact = find(segments);
    const isPlain = exact.some(({ isWildcard, rank }) => !isWildcard && !rank.startsWith('b'));
    const localised = isPlain
      ? []
      : find([UNKNOWN_SEGMENT, ...segments]).filter(({ item, isWildcard }) => LOCALE.test(item.path) && !isWildcard);
    const matches = bestPerApp(localised.length > 0 ? localised : exact).filter(
      ({ rank }) => rank !== 'c' || segments.length === 0,
    );
    if (matches.length === 0) {
      const isVague =
        address.hasTail ||
        segments[0] === UNKNOWN_SEGMENT ||
        (segments.includes(UNKNOWN_SEGMENT) && find(segments, true).length > 0);
      return isVague
        ? []
        : [
            {
              id: `route:${pathOf(address)}`,
              kind: 'navigates_to',
              isDeclared: false,
              app,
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
}
