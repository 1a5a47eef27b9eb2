// Routers whose routes are a tree of objects or elements: child paths join their parent's, and parents wrap children.
import type { Lazy, Option } from '../../link/values/value';
import type { Source } from '../../model/graph';
import type { Route, Target } from '../claims';
import { type Output, packageApp } from '../framework';
import { joinPaths } from '../paths';
import { subscribe } from '../topics';

export interface Branch {
  /** Empty for a layout that adds no segment; undefined where the path is not known. */
  paths: string[] | undefined;
  /** It is shown at its parent's path. */
  isIndex?: boolean;
  /** It is a screen whatever it shows, and wraps none of its children. */
  isScreen?: boolean;
  /** The names by which code may go to it. */
  topics?: string[];
  targets: Target[];
  children?: Lazy;
  /** Set where it serves data and no screen. */
  endpoints?: { method: string; target: Target }[];
}

export interface TreeRouter {
  framework: string;
  /** A child path that begins with a slash is whole. */
  hasAbsolutePaths?: boolean;
  read(out: Output, route: Option, source: Source): Branch | undefined;
}

function sourceOf(out: Output, { value }: Option): Source {
  if (value.kind === 'object' || value.kind === 'element') return out.sourceIn(value.file, value.expr.line);
  return value.kind === 'library' && value.call ? out.sourceIn(value.call.file, value.call.expr.line) : out.source;
}

export function claimBranch(
  out: Output,
  route: Omit<Route, 'kind' | 'app'>,
  endpoints: Branch['endpoints'] = [],
): void {
  const { framework, path, source } = route;
  const app = packageApp(out);
  if (endpoints.length === 0) out.claim({ kind: 'route', app, ...route });
  for (const { method, target } of endpoints)
    out.claim({ kind: 'endpoint', app, framework, method, path, source, targets: [target] });
}

const DEEPEST_ROUTE = 16;
/** Routes that share their children multiply at each level. */
const MOST_ROUTES = 10_000;

export function claimRouteTree(out: Output, router: TreeRouter, roots: Lazy | undefined, declaredIn?: string): void {
  if (out.file.isTest || /\.stories\./.test(out.file.path)) return;
  const { values, tracker } = out.linker;
  let visits = 0;
  const visit = (routes: Lazy | undefined, parent: string, around: Target[], above: readonly object[]): void => {
    for (const route of values.flatten(routes)) {
      if (above.length >= DEEPEST_ROUTE || ++visits > MOST_ROUTES) return tracker.past('routes', undefined);
      const { value } = route;
      // Instances of one class are different routes.
      const written = 'expr' in value && !value.frame && value.kind !== 'instance' ? value.expr : value;
      const source = sourceOf(out, route);
      const branch = above.includes(written) ? undefined : tracker.metered(() => router.read(out, route, source));
      if (!branch?.paths) continue;
      const targets = [...branch.targets, ...around];
      const inner = branch.isScreen ? around : targets;
      for (const own of branch.paths.length > 0 ? branch.paths : [undefined]) {
        const path = own?.startsWith('/') && router.hasAbsolutePaths ? joinPaths(own) : joinPaths(parent, own ?? '');
        const isShown = branch.isScreen || branch.targets.some(({ isHelper }) => !isHelper);
        const isLeaf = values.flatten(branch.children).length === 0;
        if ((own !== undefined || branch.isIndex) && (isShown || isLeaf)) {
          claimBranch(
            out,
            { framework: router.framework, path, source, targets: isShown ? targets : [], declaredIn },
            branch.endpoints,
          );
          for (const topic of branch.topics ?? []) subscribe(out, topic, `route:${path}`);
        }
        tracker.metered(() => visit(branch.children, path.replace(/\/:\w+\*$/, ''), inner, [...above, written]));
      }
    }
  };
  visit(roots, '/', [], []);
  if (tracker.limit) tracker.past('routes', undefined);
}
