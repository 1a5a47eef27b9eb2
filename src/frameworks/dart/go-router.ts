// go_router: its tree of routes, the typed routes of go_router_builder, and navigation.
import { importsPackage } from '../../link/languages/dart/libraries';
import type { Linker } from '../../link/linker';
import { call as callOf } from '../../link/values/built-ins';
import { memberOf } from '../../link/values/members';
import { valuesOfType } from '../../link/values/typed-values';
import { type LibraryCall, only, type Option } from '../../link/values/value';
import type { Source } from '../../model/graph';
import { argument, type Framework, namedArgument, type Output, pathsOf } from '../framework';
import { found } from '../requests/reader';
import { type Branch, claimRouteTree, type TreeRouter } from '../screens/route-tree';
import { publish } from '../topics';
import { classNodeOf, constructionOf, IN_DART, namedClass } from './classes';
import { screensOf } from './screens';

const GO_ROUTER = 'dart:go_router';
const GOES = /^(go|push|pushReplacement|replace)(Named)?$/;
const ROUTER = /^GoRouter(\.(of|maybeOf|routingConfig))?\(\)$/;
const CONTEXT = /^BuildContext\(\)$|(^|\.)(context|currentContext)$/;

const byName = (name: string): string => `go_router name ${name}`;
const byClass = (id: string): string => `go_router class ${id}`;

/** A typed route is built by the methods of its class. */
function typedBuilders({ types, values }: Linker, { call }: LibraryCall): Option[] {
  const [type] = call.expr.typeArguments ?? [];
  const instances = type === undefined ? [] : (valuesOfType(types, types.annotations.evaluate(call.file, type)) ?? []);
  return instances.flatMap(({ value }) =>
    ['build', 'buildPage', 'builder', 'pageBuilder'].flatMap((name) => memberOf(values, value, name)),
  );
}

function readRoute(out: Output, { value }: Option, source: Source): Branch | undefined {
  const { linker } = out;
  const { values } = linker;
  const route = constructionOf(linker, value);
  if (route?.module !== GO_ROUTER) return undefined;
  const given = (name: string): ReturnType<typeof namedArgument> => namedArgument(route, name);
  const children = given('routes') ?? given('branches');
  const builders = [given('builder'), given('pageBuilder'), typedBuilders(linker, route)];
  const targets = screensOf(out, builders, source);
  if (!route.name.endsWith('GoRoute')) return { paths: [], targets, children };
  const paths = pathsOf(out, given('path'));
  // A `switch` that is not decided would give each route the paths of all.
  const isUndecided = values.of(given('path')).filter(({ when }) => when?.length).length > 2;
  const data = namedClass(linker, route.call.file, route.call.expr.typeArguments?.[0]);
  const topics = [...values.strings(given('name')).map(byName), ...(data ? [byClass(data.id)] : [])];
  const isScreen = Boolean(builders[0] ?? builders[1] ?? data);
  return { paths: isUndecided ? undefined : paths, targets, children, isScreen, topics };
}

const TREE: TreeRouter = { framework: 'go_router', hasAbsolutePaths: true, read: readRoute };

function isNavigation({ names }: Linker, { name, from, call }: LibraryCall): boolean {
  const receiver = GOES.test(name) ? from.from : undefined;
  if (!receiver) return false;
  if (receiver.module === GO_ROUTER) return ROUTER.test(receiver.path);
  return CONTEXT.test(receiver.path) && importsPackage(names, call.file, 'go_router');
}

/** Whether the present call stands in no other, as an annotation does. */
function isOutermost({ file, sites }: Output, { call }: LibraryCall): boolean {
  const id = file.idOf(call.expr);
  const at = sites.findIndex((site) => site[1] === id);
  return !sites.some(([use, other], index) => {
    const expr = use === 'call' && index > at ? file.expr(other) : undefined;
    return expr?.kind === 'call' && index - (expr.siteCount ?? 0) <= at;
  });
}

export const goRouter: Framework = {
  languages: IN_DART,

  call(call, out) {
    const { linker } = out;
    if (call.module === GO_ROUTER && /^(GoRouter|RoutingConfig)\(\)$/.test(call.path))
      claimRouteTree(out, TREE, namedArgument(call, 'routes'));
    else if (call.module === GO_ROUTER && call.path.startsWith('Typed') && isOutermost(out, call))
      claimRouteTree(out, TREE, only(call));
    else if (call.name === 'namedLocation' || (call.name.endsWith('Named') && isNavigation(linker, call)))
      for (const name of linker.values.strings(argument(call, 0))) publish(out, byName(name), { kind: 'navigates_to' });
  },

  /** `HomeRoute().go(context)`, whose method is generated. */
  site(call, out) {
    const { file, linker } = out;
    const callee = file.expr(call.callee);
    if (callee.kind !== 'member' || !GOES.test(callee.name)) return;
    const data = classNodeOf(linker, linker.types.typeOf(file, callee.object));
    if (data) publish(out, byClass(data.id), { kind: 'navigates_to' });
  },

  requests(call, { linker }) {
    const redirect = call.module === GO_ROUTER ? namedArgument(call, 'redirect') : undefined;
    if (redirect)
      return found(
        'navigation',
        callOf(linker.values, redirect).filter(({ value }) => value.kind === 'text'),
      );
    if (call.name.endsWith('Named') || !isNavigation(linker, call)) return undefined;
    return found('navigation', linker.values.of(argument(call, 0)));
  },
};
