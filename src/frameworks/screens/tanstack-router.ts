// TanStack Router: file routes, routes written in code, and navigation.
import { call as callOf } from '../../link/values/built-ins';
import type { LibraryCall } from '../../link/values/value';
import type { Target } from '../claims';
import { argument, type Framework, libraryCalls, type Output, packageApp, targetsOf } from '../framework';
import { joinPaths } from '../paths';
import { loaded } from '../react/react';
import { found } from '../requests/reader';

const MODULE = /^@tanstack\/(react|solid)-router$/;
const ROOT = /^createRootRoute(WithContext\(\))?\(\)$/;
const FILE_ROUTE = /^create(Lazy)?FileRoute\(\)\(\)$/;
const NAVIGATES = /(^|\.)(useNavigate\(\)|navigate|redirect|Link|Navigate|createLink\(\))\(\)$/;

/** The route's id, which spells out its layouts: `/_shell/posts/`. */
function idOf(out: Output, call: LibraryCall): string | undefined {
  const { values, tracker } = out.linker;
  if (ROOT.test(call.path)) return '';
  if (FILE_ROUTE.test(call.path)) return values.strings(call.from.call?.args[0])[0];
  if (call.path !== 'createRoute()') return undefined;
  const options = argument(call, 0);
  const [parent] = libraryCalls(callOf(values, values.member(options, 'getParentRoute'), []));
  const [path] = values.strings(values.member(options, 'path'));
  const [layout] = values.strings(values.member(options, 'id'));
  const own = path?.replace(/^\//, '') ?? (layout && `_${layout.replace(/^_/, '')}`);
  const above = parent && tracker.step(undefined, () => idOf(out, parent));
  return above === undefined || own === undefined ? undefined : `${above.replace(/\/$/, '')}/${own}`;
}

function urlOf(id: string): string {
  const segments = id.split('/').filter((segment) => !/^(_.*|\(.*\))$/.test(segment));
  return joinPaths(...segments.map((segment) => segment.replace(/_$/, '')));
}

export const tanstackRouter: Framework = {
  evaluate(call, { values }) {
    if (!MODULE.test(call.module) || call.path !== 'lazyRouteComponent()') return undefined;
    const [name] = values.strings(argument(call, 1));
    return name ? values.member(callOf(values, argument(call, 0), []), name) : loaded(values, argument(call, 0));
  },

  call(call, out) {
    const id = MODULE.test(call.module) ? idOf(out, call) : undefined;
    if (id === undefined) return;
    const named = targetsOf(out, out.linker.values.member(argument(call, 0), 'component'));
    // Loaders and inline components belong to the constant that holds the route.
    const holder: Target = { id: out.owner, source: out.source, isHelper: named.length > 0 };
    const targets = [...named, holder];
    const app = packageApp(out);
    if (!id.endsWith('/')) out.claim({ kind: 'layout', app, scope: id, targets });
    if (id !== '' && !/\/(_[^/]*|\([^/]*\))$/.test(id))
      out.claim({
        kind: 'route',
        app,
        framework: 'tanstack-router',
        path: urlOf(id),
        source: out.source,
        targets,
        scope: id,
      });
  },

  requests(call, { linker: { values } }) {
    return MODULE.test(call.module) && NAVIGATES.test(call.path)
      ? found('navigation', values.member(argument(call, 0), 'to'))
      : undefined;
  },
};
