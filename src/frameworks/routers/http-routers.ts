// Express, Fastify and Hono: routes registered on router objects, which mount each other or are passed to functions.
import { posix } from 'node:path';
import type { CallSite } from '../../link/plugin';
import { calleesOf } from '../../link/values/callees';
import { argumentsOfCall } from '../../link/values/calls';
import { type Lazy, type Options } from '../../link/values/value';
import { NONE } from '../../model/collections';
import { type CallExpr, type ExprOf, UNKNOWN_EXPR } from '../../model/expressions';
import { type Framework, type Output, portOf, targetsOf } from '../framework';
import { joinPaths } from '../paths';
import { methodNamed } from '../requests/reader';
import { assembleRouters, AUTOLOAD } from './assemble';
import type { RouterEndpoint } from './claims';
import { parameterKey } from './identity';
import { REGISTERS, type Router, routersOf } from './recognise';

class Registration {
  private readonly args: Lazy[];

  constructor(
    private readonly out: Output,
    private readonly site: CallSite,
    private readonly router: Router,
  ) {
    this.args = argumentsOfCall(out.linker.values, out.file, site.expr, undefined);
  }

  read(name: string): void {
    const { values } = this.out.linker;
    const [first, second] = this.args;
    const method = name === 'all' ? 'ROUTE' : methodNamed(name);
    const isOptions = values.of(first).some(({ value }) => value.kind === 'object');
    if (method && this.router.hasPath) this.serve([method], [''], this.args.at(-1));
    else if (method && second) this.serve([method], this.strings(first), this.args.at(-1));
    else if (method && this.router.lastPaths.length > 0) this.serve([method], this.router.lastPaths, first);
    else if (name === 'on')
      this.serve(
        this.strings(first),
        this.strings(second).filter((path) => path.startsWith('/')),
        this.args.at(-1),
      );
    else if (name === 'openapi' || (name === 'route' && isOptions)) {
      const paths = [...values.member(first, 'path'), ...values.member(first, 'url')];
      this.serve(this.strings(values.member(first, 'method')), this.strings(paths), second ?? first);
    } else if (name === 'register') this.register(first, second);
    else if (name === 'use' || name === 'addHook' || (name === 'route' && second))
      this.use(name === 'addHook' ? [] : this.strings(first));
    else if (name === 'listen') {
      const port = portOf(values, isOptions ? values.member(first, 'port') : values.of(first));
      if (port) this.out.claim({ kind: 'router-port', router: this.router.key, port });
    }
  }

  mount(child: string, path: string, handlers: string[] = []): void {
    this.out.claim({ kind: 'router-mount', ...this.common(path), child, handlers });
  }

  private strings(of: Lazy | undefined): string[] {
    const { values } = this.out.linker;
    return values.strings(values.flatten(of));
  }

  private common(path: string): Pick<RouterEndpoint, 'router' | 'path' | 'source' | 'origin'> {
    const { key, prefix, origin } = this.router;
    return { router: key, path: joinPaths(prefix, path), source: this.out.source, origin };
  }

  private serve(methods: string[], paths: string[], last: Lazy | undefined): void {
    const { out } = this;
    const { values } = out.linker;
    if (methods.length === 0 || paths.length === 0) return;
    const handler: Options = values
      .flatten(last)
      .slice(-1)
      .flatMap((option) => (option.value.kind === 'object' ? values.member([option], 'handler') : option));
    const local = handler.flatMap(({ value, place }) =>
      value.kind === 'function' && !place && value.file === out.file && !value.frame && value.expr.sites
        ? out.handler(value.expr.sites)
        : [],
    );
    const handlers = [out.handler(this.site.argumentSites), ...local];
    const targets = targetsOf(out, handler);
    for (const method of methods)
      for (const path of paths)
        out.claim({ kind: 'router-endpoint', ...this.common(path), method: method.toUpperCase(), targets, handlers });
  }

  private register(plugin: Lazy | undefined, options: Lazy | undefined): void {
    const { out } = this;
    const { values } = out.linker;
    const prefix =
      this.strings([
        ...values.member(options, 'prefix'),
        ...values.member(values.member(options, 'options'), 'prefix'),
      ])[0] ?? '';
    if (values.of(plugin).some(({ value }) => value.kind === 'library' && value.module === '@fastify/autoload')) {
      // The folder is given from the file's own: `join(__dirname, 'routes')`.
      const tails = values
        .member(options, 'dir')
        .flatMap(({ value }) => (value.kind === 'text' ? value.parts.slice(-1) : []));
      for (const tail of tails)
        if (typeof tail === 'string')
          this.mount(`${AUTOLOAD}${posix.join(posix.dirname(out.file.path), tail)}/`, prefix);
    }
    const plugins = values
      .of(plugin)
      .flatMap((option) => (option.value.kind === 'module' ? values.member([option], 'default') : option));
    for (const { value } of plugins)
      if (value.kind === 'function') this.mount(parameterKey(out, value.file, value.expr, 0), prefix);
  }

  private use(given: string[]): void {
    const { out, site } = this;
    const paths = given.length > 0 ? given : [''];
    const listed = site.expr.args.flatMap((id) => routersOf(out, id).filter(({ origin }) => origin));
    const handlers = [out.handler(site.argumentSites)];
    for (const path of paths) {
      for (const child of listed) this.mount(child.key, path, handlers);
      if (listed.length === 0) out.claim({ kind: 'router-middleware', ...this.common(path), handlers });
    }
  }
}

function looksLikeRegistration({ file }: Output, { callee, args }: CallExpr): boolean {
  const [name, first] = [(file.expr(callee) as ExprOf<'member'>).name, file.expr(args[0] ?? UNKNOWN_EXPR)];
  if (name === 'route' || name === 'register') return args.length > 0;
  return args.length > 1 && first.kind === 'literal' && String(first.value).startsWith('/');
}

/** `addRoutes(app)` makes the function's parameter stand for the router. */
function claimPassing(out: Output, site: CallSite): void {
  const { file, linker } = out;
  const { args } = site.expr;
  const callees = args.length > 0 ? calleesOf(linker.values, file, site.expr) : NONE;
  if (!callees.some(({ value }) => value.kind === 'function')) return;
  args.slice(0, 3).forEach((id, index) => {
    const { kind } = file.expr(id);
    if (kind !== 'name' && kind !== 'local' && kind !== 'parameter' && kind !== 'member') return;
    for (const router of routersOf(out, id)) {
      for (const { value } of callees)
        if (value.kind === 'function')
          new Registration(out, site, router).mount(parameterKey(out, value.file, value.expr, index), '');
    }
  });
}

export const httpRouters: Framework = {
  evaluate({ module, path, call }, { values }) {
    const isUnchanged =
      (module === '@hono/zod-openapi' && path === 'createRoute()') ||
      (module === 'fastify-plugin' && /^(fastifyPlugin)?\(\)$/.test(path));
    return isUnchanged ? values.of(call.args[0]) : undefined;
  },

  register(site, out) {
    const callee = out.file.expr(site.expr.callee);
    if (site.expr.form || out.file.isTest) return;
    const mayRegister = callee.kind === 'member' && REGISTERS.test(callee.name);
    const isLikely = mayRegister && looksLikeRegistration(out, site.expr);
    const routers = mayRegister ? routersOf(out, callee.object, isLikely) : [];
    if (isLikely && routers.length === 0 && out.linker.tracker.limit) out.linker.tracker.past('routers', undefined);
    for (const router of routers) new Registration(out, site, router).read((callee as { name: string }).name);
    if (routers.length === 0) claimPassing(out, site);
  },

  assemble: assembleRouters,
};
