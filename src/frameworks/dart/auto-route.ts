// auto_route. A generated route is known by its name, so its file need not be there.
import { PAGES, RENAMED_PAGES } from '../../languages/dart/scope';
import { importsPackage } from '../../link/languages/dart/libraries';
import { GENERATED } from '../../link/languages/dart/uris';
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import type { Lazy, Option } from '../../link/values/value';
import type { ExprId } from '../../model/expressions';
import type { Source } from '../../model/graph';
import { argument, classOf, type Framework, namedArgument, type Output, pathsOf } from '../framework';
import { found } from '../requests/reader';
import { type Branch, claimRouteTree, type TreeRouter } from '../screens/route-tree';
import { publish } from '../topics';
import { constructionOf, IN_DART, libraryBasesOf } from './classes';
import { screensOf } from './screens';
import { rooted } from './uris';

const AUTO_ROUTE = 'dart:auto_route';
const GOES_BY_PATH =
  /(\.router|AutoRouter\.of\(\)|Router\(\))(\.root)?\.(push|replace|navigate)(Named|Path)\(\)$|^BuildContext\(\)\.(navigateNamedTo|navigateToPath)\(\)$/;

const byPage = (id: string): string => `auto_route ${id}`;

/** The `@RoutePage` widget that a generated route's name stands for. */
function pageNamed(linker: Linker, file: SourceFile, id: ExprId): { id: string; name: string } | undefined {
  const { names } = linker;
  const expr = file.expr(id);
  if (expr.kind !== 'name' || !/^[A-Z]/.test(expr.name)) return undefined;
  const page =
    names.inSpace(file, PAGES, expr.name) ??
    (expr.name.endsWith('Route') ? names.inSpace(file, RENAMED_PAGES, expr.name) : undefined);
  if (page?.kind !== 'place') return undefined;
  const meaning = names.meaningOf(file, id);
  const isGenerated =
    meaning?.kind === 'place'
      ? GENERATED.test(meaning.file.path)
      : meaning?.kind === 'library' && meaning.module === 'dart:';
  return isGenerated ? { id: linker.nodeOf(page).id, name: expr.name } : undefined;
}

function pageOf(linker: Linker, given: Lazy | undefined): ReturnType<typeof pageNamed> {
  const expr = given && 'id' in given ? given.file.expr(given.id) : undefined;
  return given && 'id' in given && expr?.kind === 'member' ? pageNamed(linker, given.file, expr.object) : undefined;
}

function kebabCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();
}

function readRoute(out: Output, { value }: Option, source: Source): Branch | undefined {
  const { linker } = out;
  const route = constructionOf(linker, value);
  if (route?.module !== AUTO_ROUTE || route.name === 'RedirectRoute') return undefined;
  const [given, path] = [namedArgument(route, 'page'), namedArgument(route, 'path')];
  const page = pageOf(linker, given);
  // Before version 6, `page` is the widget's class.
  const targets = page ? [{ id: page.id, source }] : screensOf(out, [given], source);
  const isInitial = linker.values
    .of(namedArgument(route, 'initial'))
    .some((one) => one.value.kind === 'constant' && one.value.value);
  const name = page?.name ?? targets[0]?.id.replace(/.*#/, '');
  const paths = path ? pathsOf(out, path) : isInitial ? [''] : name === undefined ? undefined : [kebabCase(name)];
  return { paths, targets, children: namedArgument(route, 'children'), topics: targets.map(({ id }) => byPage(id)) };
}

const TREE: TreeRouter = { framework: 'auto_route', hasAbsolutePaths: true, read: readRoute };

export const autoRoute: Framework = {
  languages: IN_DART,

  declaration(place, out) {
    const { file } = place;
    const { values, names } = out.linker;
    const expr = classOf(place);
    const routes = expr?.members.find(({ name }) => name === 'routes');
    if (!routes || !importsPackage(names, file, 'auto_route')) return;
    // Before version 9 it extends a generated class.
    const isRouter = libraryBasesOf(out.linker, place).some(({ name = '' }) => /^(RootStackRouter$|_?\$)/.test(name));
    if (isRouter) claimRouteTree(out, TREE, values.ofSlot(file, routes));
  },

  call(call, out) {
    if (call.module === AUTO_ROUTE && /^\w+AutoRouter\(\)$/.test(call.path))
      claimRouteTree(out, TREE, namedArgument(call, 'routes'));
  },

  /** A route is made only to go there. */
  site({ callee }, out) {
    const page = GENERATED.test(out.file.path) ? undefined : pageNamed(out.linker, out.file, callee);
    if (page) publish(out, byPage(page.id), { kind: 'navigates_to' });
  },

  requests(call, { linker: { values, names } }) {
    if (!GOES_BY_PATH.test(call.path) || !importsPackage(names, call.call.file, 'auto_route')) return undefined;
    return found('navigation', rooted(values.of(argument(call, 0))));
  },
};
