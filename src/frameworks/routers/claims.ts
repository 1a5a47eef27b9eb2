// Servers that build a tree of router objects. A router is known by a key, made from where it is created or received.
import type { Source } from '../../model/graph';
import type { App, Target } from '../claims';

interface Origin {
  framework: string;
  app: App;
  mayHavePrefix?: boolean;
  /** Where it is served unless something mounts it. */
  prefix?: string;
}

interface OnRouter {
  router: string;
  path: string;
  source: Source;
  /** Set if the router is certain to be one. A parameter that is only used like one counts once a router is passed to it. */
  origin?: Origin;
  /** The key of the code in the call's arguments. */
  handlers: string[];
}

export interface RouterEndpoint extends OnRouter {
  kind: 'router-endpoint';
  method: string;
  targets: Target[];
}

export interface RouterMount extends OnRouter {
  kind: 'router-mount';
  child: string;
}

/** Code that runs for the endpoints below its path that are registered after it. */
export interface RouterMiddleware extends OnRouter {
  kind: 'router-middleware';
}

export interface RouterPort {
  kind: 'router-port';
  router: string;
  port: string;
}

export type RouterClaim = RouterEndpoint | RouterMiddleware | RouterMount | RouterPort;
