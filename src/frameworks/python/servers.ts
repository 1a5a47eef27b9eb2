// The endpoints of FastAPI and Flask: decorated functions, and routers that include each other.
import type { CallSite } from '../../link/plugin';
import { argumentsOfCall } from '../../link/values/calls';
import { argumentFor } from '../../link/values/parameters';
import type { Lazy } from '../../link/values/value';
import type { CallExpr } from '../../model/expressions';
import { type Framework, namedArgument, type Output, targetsOf } from '../framework';
import { joinPaths } from '../paths';
import { HTTP_METHODS, methodNamed } from '../requests/reader';
import { pathOf, type Router, routersOf } from './routers';

const DECORATES = /^(get|post|put|patch|delete|head|options|route|api_route)$/;
const ADDS = /^(add_url_rule|add_api_route)$/;
const MOUNTS = /^(include_router|register_blueprint|mount)$/;

class Registration {
  private readonly args: Lazy[];

  constructor(
    private readonly out: Output,
    call: CallExpr,
    private readonly name: string,
    private readonly receiver: Lazy,
  ) {
    this.args = argumentsOfCall(out.linker.values, out.file, call, undefined);
  }

  serve(handler: Lazy | undefined, only?: string): void {
    const { out, args } = this;
    const { values } = out.linker;
    const path = pathOf(out, argumentFor(args, undefined, 'rule') ?? argumentFor(args, 0, 'path'));
    const listed = values.strings(values.flatten(argumentFor(args, undefined, 'methods')));
    const methods = listed.length > 0 ? listed : [only ?? methodNamed(this.name) ?? 'GET'];
    for (const { key, origin } of routersOf(out, this.receiver)) {
      if (path === undefined) return out.unresolved('limit', 'routers');
      const handlers = values
        .of(handler)
        .flatMap(({ value, place }) =>
          value.kind === 'function' && !place && value.file === out.file && value.expr.sites
            ? out.handler(value.expr.sites)
            : [],
        );
      const common = { router: key, path: joinPaths(path), source: out.source, origin, handlers };
      for (const method of methods.map((given) => given.toUpperCase()).filter((given) => given === (only ?? given)))
        out.claim({ kind: 'router-endpoint', ...common, method, targets: targetsOf(out, handler) });
    }
  }

  /** `add_url_rule` may be given `View.as_view(…)`, whose methods are named after those of HTTP. */
  add(): void {
    const { file, linker } = this.out;
    const handler =
      this.name === 'add_url_rule' ? argumentFor(this.args, 2, 'view_func') : argumentFor(this.args, 1, 'endpoint');
    let expr = handler && 'id' in handler ? file.expr(handler.id) : undefined;
    while (expr?.kind === 'local' && expr.value !== undefined) expr = file.expr(expr.value);
    const made = expr?.kind === 'name' ? file.slots.get(expr.name)?.value : undefined;
    if (made !== undefined) expr = file.expr(made);
    const callee = expr?.kind === 'call' ? file.expr(expr.callee) : undefined;
    if (callee?.kind !== 'member' || callee.name !== 'as_view') return this.serve(handler);
    const member = (name: string): Lazy =>
      linker.values.member({ file, id: callee.object }, name).filter(({ value }) => value.kind === 'function');
    const own = HTTP_METHODS.filter((method) => linker.values.of(member(method.toLowerCase())).length > 0);
    for (const method of own) this.serve(member(method.toLowerCase()), method);
    if (own.length === 0) this.serve(member('dispatch_request'));
  }

  mount(site: CallSite): void {
    const { out, args, name } = this;
    const isMount = name === 'mount';
    const given = isMount
      ? argumentFor(args, 0, 'path')
      : argumentFor(args, undefined, name === 'include_router' ? 'prefix' : 'url_prefix');
    const children = routersOf(
      out,
      isMount ? argumentFor(args, 1, 'app') : argumentFor(args, 0, name === 'include_router' ? 'router' : 'blueprint'),
    );
    const path = pathOf(out, given);
    // Under a prefix that is not known, a router stays a root that may have one.
    if (path === undefined) return;
    const parents = children.length > 0 ? routersOf(out, this.receiver) : [];
    for (const child of children) {
      // A blueprint's own prefix gives way to that of its mount, and a FastAPI router's follows it.
      const isReplaced = given !== undefined && child.origin.framework === 'flask';
      if (child.isVague && !isReplaced) continue;
      for (const { key, origin } of parents.length > 0 ? parents : [this.appAround(child)]) {
        out.claim({
          kind: 'router-mount',
          router: key,
          child: child.key,
          path: joinPaths(path, isReplaced ? '' : (child.origin.prefix ?? '')),
          source: out.source,
          origin,
          handlers: [out.handler(site.argumentSites)],
        });
      }
    }
  }

  /** What a router is registered on is an app, though it be a parameter of no known type. */
  private appAround({ origin: { framework } }: Router): Router {
    const { file, linker } = this.out;
    const app = { id: file.path, folder: linker.project.packageOf(file.path) };
    return { key: `${file.path}#app`, origin: { framework, app } };
  }
}

export const pythonServers: Framework = {
  languages: ['python'],

  /** A prefix that the environment may change is taken at its default. */
  evaluate: (call, { values }) => {
    const isRead = call.module === 'python:os' && /^(getenv|environ\.get)\(\)$/.test(call.path);
    const fallback = isRead ? namedArgument(call, 'default', 1) : undefined;
    return fallback && values.of(fallback);
  },

  register(site, out) {
    const { file } = out;
    const outer = file.expr(site.expr.callee);
    const call = outer.kind === 'call' ? outer : site.expr;
    const callee = file.expr(call.callee);
    if (callee.kind !== 'member' || file.isTest) return;
    const registration = (): Registration => new Registration(out, call, callee.name, { file, id: callee.object });
    if (call !== site.expr) {
      if (DECORATES.test(callee.name) && site.expr.args.length === 1)
        registration().serve({ file, id: site.expr.args[0]! });
    } else if (ADDS.test(callee.name)) registration().add();
    else if (MOUNTS.test(callee.name)) registration().mount(site);
  },
};
