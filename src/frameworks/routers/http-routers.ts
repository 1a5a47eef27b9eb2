// Express, Fastify and Hono: routes registered on router objects, which mount each other or are passed to functions.
import { posix } from 'node:path';
import type { CallSite } from '../../link/plugin';
import { partsOf } from '../../link/types/structure';
import { calleesOf } from '../../link/values/callees';
import { argumentsOfCall } from '../../link/values/calls';
import { type Lazy, type LibraryValue, lineage, type Options } from '../../link/values/value';
import { type CallExpr, type ExprId, type ExprOf, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { isTestFile } from '../../model/test-files';
import { type Framework, type Output, targetsOf } from '../framework';
import { portOf } from '../nest/bootstrap';
import { joinPaths } from '../paths';
import { methodNamed } from '../requests/reader';
import { assembleRouters, AUTOLOAD } from './assemble';
import type { RouterEndpoint } from './claims';
import { createdKey, parameterKey } from './identity';

const SERVERS = [
  {
    framework: 'express',
    module: /^express(-promise-router)?$/,
    router: /^(Router|IRouter|Express|Application)?\(\)$/,
  },
  { framework: 'fastify', module: /^fastify$/, router: /^([Ff]astify|FastifyInstance)?\(\)$/ },
  {
    framework: 'hono',
    module: /^(hono(\/(tiny|quick))?|@hono\/zod-openapi)$/,
    router: /^((OpenAPI)?Hono|createFactory\(\)\.createApp)\(\)$/,
  },
];
const REGISTERS = /^(get|post|put|patch|delete|head|options|all|on|use|route|register|openapi|addHook|listen)$/;
const RETURNS_ITSELF = /^(basePath|withTypeProvider|onError|notFound|doc|doc31|set|disable|enable|decorate\w*)$/;
const ROUTER_NAME = /^(app|api|router|server|fastify|instance|scope)$/i;

interface Router {
  key: string;
  /** From `basePath` and Express's `route`. */
  prefix: string;
  /** `route('/x')` has given the path already. */
  hasPath: boolean;
  /** Of the call before in a chain, which Hono reuses where none is given. */
  lastPaths: string[];
  origin: RouterEndpoint['origin'];
}

function routerOfValue(out: Output, value: LibraryValue, parameter: string | undefined): Router | undefined {
  const server = SERVERS.find(({ module }) => module.test(value.module));
  const steps = server ? lineage(value) : [];
  const creation = steps.find(({ path }) => server!.router.test(path));
  const after = creation ? steps.slice(0, steps.indexOf(creation)) : [];
  if (
    !server ||
    !creation ||
    !value.path.endsWith('()') ||
    after.some(({ name }) => !REGISTERS.test(name) && !RETURNS_ITSELF.test(name))
  )
    return undefined;
  const prefixing = after.filter(
    ({ name, call }) =>
      call?.args.length === 1 && (name === 'basePath' || (name === 'route' && server.framework === 'express')),
  );
  const home = creation.call?.file.path ?? out.file.path;
  const key = parameter ?? (creation.call ? createdKey(out, value, creation) : `${home}#${creation.path}`);
  const prefix = joinPaths(...prefixing.reverse().map(({ call }) => out.linker.values.strings(call!.args[0])[0] ?? ''));
  const root = key
    .split(' ')
    .at(-1)!
    .replace(/[@#][^/]*$/, '');
  const app = { id: root, folder: out.linker.project.packageOf(root) };
  const previous =
    server.framework === 'hono'
      ? after.find(({ call, name }) => methodNamed(name) && call && call.args.length > 1)
      : undefined;
  const lastPaths = out.linker.values.strings(previous?.call!.args[0]);
  // An Express router serves nothing until it is mounted.
  const needsMount = server.framework === 'express' && creation.name.endsWith('Router');
  return {
    key,
    prefix,
    lastPaths,
    hasPath: prefixing.some(({ name }) => name === 'route'),
    origin: { framework: server.framework, app, mayHavePrefix: needsMount },
  };
}

/** The parameter at the start of `app.use(…).get(…)`, if that is one. */
function parameterAt({ file }: Output, id: ExprId): { owner: FunctionExpr; index: number; name: string } | undefined {
  for (let expr = file.expr(id), steps = 0; steps < 200; steps++) {
    if (expr.kind === 'parameter')
      return { owner: file.expr(expr.function) as FunctionExpr, index: expr.index, name: expr.name };
    const callee = expr.kind === 'call' ? file.expr(expr.callee) : undefined;
    const isChained = callee?.kind === 'member' && (REGISTERS.test(callee.name) || RETURNS_ITSELF.test(callee.name));
    const next = isChained ? callee.object : expr.kind === 'local' ? (expr.origin ?? expr.value) : undefined;
    if (next === undefined) break;
    expr = file.expr(next);
  }
  return undefined;
}

/** With `isUsedAsOne`, a parameter of any name may be a router. */
function routersOf(out: Output, id: ExprId, isUsedAsOne = false): Router[] {
  const { file, linker } = out;
  const types = partsOf(linker.types, linker.types.typeOf(file, id));
  const isOfServer = types.some(
    (type) => type.kind === 'library' && SERVERS.some(({ module }) => module.test(type.module)),
  );
  const parameter =
    isOfServer || types.some(({ kind }) => kind === 'unknown' || kind === 'library') ? parameterAt(out, id) : undefined;
  const options = isOfServer ? linker.values.evaluate(file, id) : [];
  const key = (): string | undefined => parameter && parameterKey(out, file, parameter.owner, parameter.index);
  const known = options.flatMap(({ value }) => (value.kind === 'library' && routerOfValue(out, value, key())) || []);
  return known.length > 0 || !parameter || !(isUsedAsOne || ROUTER_NAME.test(parameter.name))
    ? known
    : [{ key: key()!, prefix: '', hasPath: false, lastPaths: [], origin: undefined }];
}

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
  const callees = calleesOf(linker.values, file, site.expr).flatMap(({ value }) =>
    value.kind === 'function' ? value : [],
  );
  site.expr.args.slice(0, callees.length > 0 ? 3 : 0).forEach((id, index) => {
    if (!/^(name|local|parameter|member)$/.test(file.expr(id).kind)) return;
    for (const router of routersOf(out, id)) {
      for (const callee of callees)
        new Registration(out, site, router).mount(parameterKey(out, callee.file, callee.expr, index), '');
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
    if (site.expr.form || isTestFile(out.file.path)) return;
    const routers =
      callee.kind === 'member' && REGISTERS.test(callee.name)
        ? routersOf(out, callee.object, looksLikeRegistration(out, site.expr))
        : [];
    for (const router of routers) new Registration(out, site, router).read((callee as { name: string }).name);
    if (routers.length === 0) claimPassing(out, site);
  },

  assemble: assembleRouters,
};
