// The linker's limits by the names that an answer and docs/limits.md give them.
import type { Source, Unresolved } from './graph';

/** The gravest comes last. A line that meets several is reported under that one. */
export const LIMITS = ['steps', 'list items', 'depth', 'wrappers', 'requests', 'routes', 'routers'] as const;
export type Limit = (typeof LIMITS)[number];

/** For a limit that the join meets, which knows no declarations. */
export function limitSite(name: Limit, { file, line }: Source): Unresolved {
  return { kind: 'limit', name, from: file, file, line };
}

/**
 * What is missing from the graph past a limit: requests, or the routes and endpoints that they go to. The other limits
 * only make a value or a type unknown, and a call or a request that needs it is unresolved by itself.
 */
export function lostTo(limit: string): 'requests' | 'addresses' | undefined {
  if (limit === 'wrappers' || limit === 'requests') return 'requests';
  return limit === 'routes' || limit === 'routers' ? 'addresses' : undefined;
}

/** How deeply a file may nest. It fits the smallest stack, which is the main thread's. */
export const MOST_NESTING = 400;
