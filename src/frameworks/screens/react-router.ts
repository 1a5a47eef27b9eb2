// React Router: routes as elements and as objects, and navigation.
import { call as callOf } from '../../link/values/built-ins';
import { type LibraryCall, type Option, type Options } from '../../link/values/value';
import type { Source } from '../../model/graph';
import { argument, type Framework, type Output, targetsOf, pathsOf } from '../framework';
import { propertiesOfElement, tagOf, tagsIn } from '../react/elements';
import { foundNavigation } from '../requests/reader';
import { DATA_FUNCTIONS } from './route-modules';
import { type Branch, claimRouteTree, type TreeRouter } from './route-tree';

const MODULE = /^(react-router(-dom|\/dom)?|@remix-run\/(react|node)|wouter)$/;
const ROOTS = /^(create(Browser|Hash|Memory|Static)Router|useRoutes)\(\)$/;
const NAVIGATES =
  /^(useNavigate\(\)|useHistory\(\)\.(push|replace)|useLocation\(\)\.1|redirect(Document)?|replace|create\w+Router\(\)\.navigate)\(\)$/;

function isTrue(options: Options): boolean {
  return options.some(({ value }) => value.kind === 'constant' && value.value === true);
}

function readRoute(out: Output, route: Option, source: Source): Branch | undefined {
  const { values } = out.linker;
  const { value } = route;
  if (value.kind !== 'element' && value.kind !== 'object' && value.kind !== 'record') return undefined;
  const own = value.kind === 'element' ? propertiesOfElement(values, [route]) : [route];
  const isRoute =
    value.kind !== 'element' ||
    tagOf(values, value).some(({ value: tag }) => (tag.kind === 'library' ? tag.name === 'Route' : true));
  const children = values.member(own, 'children');
  // Fragments and the like only group routes.
  if (!isRoute) return { paths: [], targets: [], children };
  const lazy = values.member(own, 'lazy').filter((option) => option.value.kind === 'function');
  const settings = [own, ...(lazy.length > 0 ? [callOf(values, lazy, [])] : [])];
  const all = (names: string[]): Options =>
    settings.flatMap((setting) => names.flatMap((name) => values.member(setting, name)));
  const isNestedRoute = (tag: Option): boolean => tag.value.kind === 'library' && tag.value.name === 'Route';
  // Version 5 writes the screen as the route's child, or returns it from `render`.
  const inside = tagsIn(values, children);
  const rendered = callOf(
    values,
    all(['render']).filter((option) => option.value.kind === 'function'),
  );
  const paths = pathsOf(out, values.member(own, 'path'));
  const shown = [
    ...tagsIn(values, [...all(['element']), ...rendered]),
    ...all(['Component', 'component']),
    ...(inside.some(isNestedRoute) || !paths?.length ? [] : inside),
  ];
  const targets = [
    ...targetsOf(out, shown, source),
    ...targetsOf(out, [...all(DATA_FUNCTIONS), ...tagsIn(values, all(['errorElement']))], source, true),
  ];
  return { paths, isIndex: isTrue(values.member(own, 'index')), targets, children };
}

const ROUTER: TreeRouter = { framework: 'react-router', hasAbsolutePaths: true, read: readRoute };

function isElement({ call, name }: LibraryCall, names: RegExp): boolean {
  return call.expr.form === 'element' && names.test(name);
}

export const reactRouter: Framework = {
  evaluate(call, { values }) {
    return MODULE.test(call.module) && /^(createRoutesFrom(Elements|Children)|generatePath|href)\(\)$/.test(call.path)
      ? values.of(argument(call, 0))
      : undefined;
  },

  call(call, out) {
    if (!MODULE.test(call.module)) return;
    const first = argument(call, 0);
    if (ROOTS.test(call.path)) claimRouteTree(out, ROUTER, first, call.name === 'useRoutes' ? out.owner : undefined);
    else if (isElement(call, /^(Routes|Switch)$/))
      claimRouteTree(
        out,
        ROUTER,
        out.linker.values.member(first, 'children'),
        call.name === 'Routes' ? out.owner : undefined,
      );
  },

  requests(call, { linker: { values } }) {
    if (!MODULE.test(call.module)) return undefined;
    const first = argument(call, 0);
    const isLink = isElement(call, /^(Link|NavLink|Navigate|Redirect)$/);
    if (!isLink && !NAVIGATES.test(call.path)) return undefined;
    const target = isLink ? ['to', 'href'].flatMap((name) => values.member(first, name)) : values.of(first);
    return foundNavigation(values, target);
  },
};
