// Findings of one file that become nodes and edges only when they are joined with those of other files. Plain data.
import type { Source } from '../model/graph';
import type { NestClaim } from './nest/claims';
import type { Address } from './requests/address';
import type { RouterClaim } from './routers/claims';
import type { TagClaim } from './screens/vue-tags';

/** A bootstrap call or the root of a router. Apps may declare the same paths. */
export interface App {
  id: string;
  /** The folder of its package. */
  folder: string;
  port?: string;
}

/** What a route or an endpoint leads to. */
export interface Target {
  id: string;
  source: Source;
  /** It takes part, as a guard or a loader does, and is not what is served. */
  isHelper?: boolean;
}

interface Served {
  app: App;
  path: string;
  framework: string;
  source: Source;
  targets: Target[];
}

export interface Endpoint extends Served {
  kind: 'endpoint';
  /** `ROUTE` for any method, `TRPC` for a procedure. */
  method: string;
  /** Keys of inline code that belongs to it. */
  handlers?: string[];
  /** It is served under a prefix that is not known. */
  mayHavePrefix?: boolean;
}

export interface Route extends Served {
  kind: 'route';
  /** The component that declares it: if a route that ends in a wildcard mounts that, this one lies below it. */
  declaredIn?: string;
  /** Its place in a tree of layouts. */
  scope?: string;
}

/** Wraps the routes of its package whose scope lies below its own. */
export interface Layout {
  kind: 'layout';
  app: App;
  scope: string;
  targets: Target[];
}

/** A `link` leads to a route or an endpoint if the project has one, and else to nothing. */
export type Channel = 'http' | 'navigation' | 'link';

export interface Request {
  channel: Channel;
  /** Undefined where it is not known. */
  method: string | undefined;
  address: Address;
  /** Names it for the callers that pass it more. */
  key: string;
  /** The requests inside wrappers that this one fills in. */
  refines: string[];
}

export interface RequestClaim extends Request {
  kind: 'request';
  from: string;
  owner: string;
  source: Source;
  /** The package whose server or router is meant, if several have the path. */
  folder: string;
}

/** What a proxy or an interceptor makes of the start of a URL. */
export interface Rewrite {
  kind: 'rewrite';
  from: string;
  to: string;
  /** Set for a client's interceptor: it applies to that package's requests, where they reach nothing as written. */
  folder?: string;
}

/** Runs before the routes and endpoints of an app that lie at its path. */
export interface Interceptor {
  kind: 'interceptor';
  app: string;
  path: string;
  /** Starts of paths. */
  excluded: string[];
  target: Target;
}

/** Code that a framework finds by a name. */
export interface Subscriber {
  kind: 'subscriber';
  topic: string;
  id: string;
  folder: string;
}

export type Claim =
  Endpoint | Interceptor | Subscriber | Layout | NestClaim | RequestClaim | Rewrite | Route | RouterClaim | TagClaim;

export function claimsOf<Kind extends Claim['kind']>(claims: readonly Claim[], kind: Kind): (Claim & { kind: Kind })[] {
  return claims.filter((claim): claim is Claim & { kind: Kind } => claim.kind === kind);
}
