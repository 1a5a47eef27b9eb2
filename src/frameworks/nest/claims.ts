import type { GraphEdge, Source } from '../../model/graph';
import type { App, Target } from '../claims';

/** Stands for `VERSION_NEUTRAL` among versions. */
export const NEUTRAL = '';

export type Methods = [name: string, id: string][];

/** A class that is bound to a token is called through the token's type, with or without `implements`. */
export function overridesOf(bound: Methods, expected: Methods, source: Source): GraphEdge[] {
  const bases = new Map(expected);
  return bound.flatMap(([name, from]) =>
    bases.has(name) ? { from, to: bases.get(name)!, kind: 'overrides', source } : [],
  );
}

/** `NestFactory.create`. */
export interface NestApp {
  kind: 'nest-app';
  app: App;
  rootModule?: string;
}

/** A call on the application object. Without `app` it stands in a helper, and holds for the nearest apps. */
export interface NestSetting {
  kind: 'nest-setting';
  file: string;
  app?: string;
  /** `path` is undefined where it is not a constant. */
  prefix?: { path: string | undefined; excluded: { path: string; method?: string }[] };
  versioning?: { prefix: string; defaults: string[] };
  port?: string;
  enhancers?: Target[];
}

export interface NestModule {
  kind: 'nest-module';
  id: string;
  imports: string[];
  /** Its controllers and providers. */
  members: string[];
  bindings: { token: string; to: string; methods: Methods }[];
  /** From `RouterModule`. */
  paths: { module: string; path: string }[];
  /** Provided as `APP_GUARD` and the like. */
  enhancers: Target[];
}

export interface NestMiddleware {
  kind: 'nest-middleware';
  module: string;
  targets: Target[];
  controllers: string[];
  paths: string[];
  excluded: string[];
}

export interface NestHandler {
  kind: 'nest-handler';
  controller: string;
  /** For a controller that no app is known to serve. */
  app: App;
  method: string;
  path: string;
  versions: string[];
  source: Source;
  targets: Target[];
}

export interface NestInjection {
  kind: 'nest-injection';
  from: string;
  token: string;
  /** The class, if the token is one. */
  fallback?: string;
  /** Of the type that the token is annotated with. */
  methods?: Methods;
  source: Source;
}

export type NestClaim = NestApp | NestHandler | NestInjection | NestMiddleware | NestModule | NestSetting;
