// Next: the app and pages routers, route handlers, and navigation.
import { posix } from 'node:path';
import type { SourceFile } from '../../link/source-file';
import { isTestFile } from '../../model/test-files';
import type { Target } from '../claims';
import { argument, type Framework, type Output } from '../framework';
import { found, foundNavigation, HTTP_METHODS } from '../requests/reader';
import { exportTarget } from '../screens/exports';
import { appUrl, locate, type NextFile, pagesUrl } from './app-folder';
import { claimMiddleware } from './middleware';

const DATA_EXPORTS = [
  'getServerSideProps',
  'getStaticProps',
  'getStaticPaths',
  'generateMetadata',
  'generateStaticParams',
  'metadata',
];
const WRAPPERS = ['layout', 'template'];
const STAND_INS = ['loading', 'error', 'not-found'];
const NAVIGATES = /^(useRouter\(\)\.|Router\.)?(push|replace)\(\)$|^(permanentR|r)edirect\(\)$/;

/** What a page or a layout brings to a route: its component, and the functions that Next calls for it. */
function targetsIn(out: Output, file: SourceFile, isHelper?: boolean): Target[] {
  return [
    exportTarget(out, file, 'default', isHelper),
    ...DATA_EXPORTS.map((name) => exportTarget(out, file, name, true)),
  ].filter((target) => target !== undefined);
}

function surroundings(out: Output, { router, base, folders, extensions }: NextFile): Target[] {
  const { project } = out.linker;
  const at = (folder: string, names: string[], isHelper?: boolean): Target[] =>
    names.flatMap((name) => {
      const path = project.findSource(posix.join(folder, name), extensions);
      return path === undefined ? [] : targetsIn(out, project.file(path), isHelper);
    });
  if (router === 'pages') return [...at(base, ['_app']), ...at(base, ['_document'], true)];
  const levels = [base, ...folders.map((_, index) => posix.join(base, ...folders.slice(0, index + 1)))];
  return levels.flatMap((folder) => [...at(folder, WRAPPERS), ...at(folder, STAND_INS, true)]);
}

function claimFile(out: Output, next: NextFile): void {
  const { file } = out;
  const common = { app: { id: next.root, folder: out.linker.project.packageOf(file.path) }, framework: 'next' };
  const serve = (method: string, path: string, exported: string): void => {
    const target = exportTarget(out, file, exported);
    if (target)
      out.claim({
        kind: 'endpoint',
        ...common,
        method,
        path: next.basePath + path,
        source: target.source,
        targets: [target],
      });
  };
  const show = (path: string): void => {
    const [page, ...rest] = targetsIn(out, file);
    if (page && !page.isHelper)
      out.claim({
        kind: 'route',
        ...common,
        path,
        source: page.source,
        targets: [page, ...rest, ...surroundings(out, next)],
      });
  };
  if (next.router === 'pages') {
    const path = pagesUrl(next);
    if (/^\/api(\/|$)/.test(path)) serve('ROUTE', path, 'default');
    else if (!/^\/_(app|document|error)$/.test(path)) show(path);
    return;
  }
  const path = appUrl(next);
  if (path !== undefined && next.stem === 'page') show(path);
  if (path !== undefined && next.stem === 'route') for (const method of HTTP_METHODS) serve(method, path, method);
}

export const next: Framework = {
  file(out) {
    claimMiddleware(out);
    const located = /(^|\/)(app|pages)\//.test(out.file.path) ? locate(out.linker, out.file.path) : undefined;
    if (located && !isTestFile(`${located.stem}.ts`)) claimFile(out, located);
  },

  requests(call, { linker: { values } }) {
    // next-intl makes its own `Link`, `useRouter` and `redirect`, which work as Next's do.
    const path = call.module === 'next-intl/navigation' ? call.path.replace(/^create\w+\(\)\./, '') : call.path;
    if (!/^next(-intl)?\//.test(call.module)) return undefined;
    const first = argument(call, 0);
    if (path === 'NextResponse.redirect()') return found('link', values.of(first));
    const isLink = call.call.expr.form === 'element' && (call.module === 'next/link' || path === 'Link()');
    if (!isLink && !NAVIGATES.test(path)) return undefined;
    const target = isLink ? values.member(first, 'href') : values.of(first);
    return foundNavigation(values, target);
  },
};
