// The named routes of Flutter's own Navigator.
import type { SourceFile } from '../../link/source-file';
import { entriesOf } from '../../link/values/members';
import type { FunctionValue, Lazy, LibraryCall } from '../../link/values/value';
import type { ExprId } from '../../model/expressions';
import { argument, type Framework, namedArgument, type Output } from '../framework';
import { joinPaths } from '../paths';
import { found } from '../requests/reader';
import { claimBranch } from '../screens/route-tree';
import { IN_DART } from './classes';
import { screensOf } from './screens';
import { rooted } from './uris';

const APP = /^((Get)?(Material|Cupertino)|Widgets)App\(\)$/;
const PUSHES = /^(restorableP|p)(ush(Replacement)?Named|ushNamedAndRemoveUntil|opAndPushNamed)$/;
const NAVIGATOR = /^(Navigator\.(of|maybeOf)\(\)|NavigatorState\(\)|GlobalKey\(\)\.currentState)$/;

function claimScreen(out: Output, name: string, builder: Lazy, source = out.source): void {
  const targets = out.linker.tracker.metered(() => screensOf(out, [builder], source));
  claimBranch(out, { framework: 'flutter', path: joinPaths(name), source, targets });
}

function isRouteName(file: SourceFile, id: ExprId): boolean {
  const expr = file.expr(id);
  if (expr.kind === 'local') return expr.value !== undefined && isRouteName(file, expr.value);
  return expr.kind === 'member' && (expr.name === 'name' || expr.name === 'path');
}

/** What a test compares `settings.name` with. */
function comparedIn(file: SourceFile, test: ExprId): ExprId[] {
  const expr = file.expr(test);
  if (expr.kind === 'logical') return [...comparedIn(file, expr.left), ...comparedIn(file, expr.right)];
  return expr.kind === 'equals' && isRouteName(file, expr.left) ? [expr.right] : [];
}

/** `onGenerateRoute` returns a route for each name that it tests for. */
function claimGenerated(out: Output, { file, expr, frame }: FunctionValue): void {
  const { values } = out.linker;
  const visit = (id: ExprId, tests: readonly ExprId[]): void => {
    const result = file.expr(id);
    const names = tests.flatMap((test) => comparedIn(file, test)).flatMap((name) => values.strings({ file, id: name }));
    const source = result.kind === 'call' ? out.sourceIn(file, result.line) : undefined;
    for (const name of names) claimScreen(out, name, { file, id, frame }, source);
    if (names.length > 0) return;
    if (result.kind === 'conditional') {
      visit(result.then, [result.test]);
      visit(result.otherwise, []);
    } else if (result.kind === 'call') {
      // As in `(settings) => router.generate(settings)`.
      for (const { value } of values.evaluate(file, result.callee, frame))
        if (value.kind === 'function' && value.expr !== expr)
          values.tracker.step(undefined, () => claimGenerated(out, value));
    }
  };
  for (const { expr: id, when = [] } of expr.returns ?? []) visit(id, when);
}

function claimApp(out: Output, app: LibraryCall): void {
  const { values } = out.linker;
  const home = namedArgument(app, 'home');
  if (home) claimScreen(out, '/', home);
  for (const { value: table } of values.of(namedArgument(app, 'routes'))) {
    const entries = entriesOf(values, table);
    entries.forEach(({ name, value, file, slot }, index) => {
      // An entry that a loop makes has all the names and all the builders, which cannot be paired.
      const isLooped = slot && (entries[index - 1]?.slot === slot || entries[index + 1]?.slot === slot);
      const source =
        file && table.kind === 'object' && table.file === file ? out.sourceIn(file, table.expr.line) : undefined;
      claimScreen(out, name, isLooped ? [] : value, source);
    });
  }
  for (const { value } of values.of(namedArgument(app, 'onGenerateRoute')))
    if (value.kind === 'function') claimGenerated(out, value);
}

export const navigator: Framework = {
  languages: IN_DART,

  call(call, out) {
    if (APP.test(call.path) && !out.file.isTest) claimApp(out, call);
  },

  requests(call, { linker: { values } }) {
    const receiver = PUSHES.test(call.name) && call.module.startsWith('dart:') ? call.from.from?.path : undefined;
    if (receiver !== 'Navigator' && !NAVIGATOR.test(receiver ?? '')) return undefined;
    return found('navigation', rooted(values.of(argument(call, receiver === 'Navigator' ? 1 : 0))));
  },
};
