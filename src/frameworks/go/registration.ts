// What one call on a router of net/http, chi or gin adds to it.
import type { CallExpr, SiteRange } from '../../model/expressions';
import type { Target } from '../claims';
import type { Output } from '../framework';
import { joinPaths } from '../paths';
import type { RouterEndpoint } from '../routers/claims';
import { parameterKey } from '../routers/identity';
import { servedBy } from './handlers';
import { argumentAt, type Code, isOpen, methodsOf, parsePattern, plainPath, textsOf } from './patterns';
import { MAKES_GROUP, type Router, type Routers, unknownAbove } from './routers';

export const REGISTERS =
  /^(get|post|put|patch|delete|head|options|trace|connect|any|match|static(fs|file(fs)?)?|handle(func)?|method(func)?|mount|use|group|route|with)$/i;

export interface Reading {
  out: Output;
  routers: Routers;
  /** The call that stands in the file being linked, and the sites of its arguments. */
  outermost: CallExpr;
  sites: SiteRange;
  /** The keys of the arguments of the calls that it has led to. */
  inner: readonly string[];
}

export class Registration {
  constructor(
    private readonly reading: Reading,
    private readonly code: Code,
    private readonly call: CallExpr,
    private readonly router: Router,
  ) {}

  /** Whether the callers of the function around it decide its path. */
  isOpen(name: string): boolean {
    const { linker } = this.reading.out;
    const count = name === 'Use' || name === 'With' ? 0 : this.takesMethod(name) ? 2 : 1;
    const texts = this.call.args.slice(0, count);
    return !!this.router.isOpen || texts.some((id) => isOpen(linker, { ...this.code, id }));
  }

  read(name: string): void {
    const { out, sites } = this.reading;
    const count = this.call.args.length;
    if (name === 'Use') out.claim({ kind: 'router-middleware', ...this.common(''), handlers: [out.handler(sites)] });
    else if (MAKES_GROUP.test(name)) this.group();
    else if (count < 2) return;
    else if (name === 'Mount') this.handle(true);
    else if (this.takesMethod(name))
      for (const path of this.paths(1)) this.serve(methodsOf(out.linker, this.argument(0)), path);
    else if (name.startsWith('Handle')) this.handle(false);
    else if (name.startsWith('Static'))
      for (const path of this.paths(0)) this.serve(['GET', 'HEAD'], name.includes('File') ? path : `${path}/*filepath`);
    else for (const path of this.paths(0)) this.serve([name === 'Any' ? 'ROUTE' : name.toUpperCase()], path);
  }

  mount(child: string, path: string, handlers: string[] = []): void {
    this.reading.out.claim({ kind: 'router-mount', ...this.common(path), child, handlers });
  }

  private takesMethod(name: string): boolean {
    return /^(Match|Method(Func)?)$/.test(name) || (name === 'Handle' && this.router.origin.framework === 'gin');
  }

  private argument(index: number): Code {
    return argumentAt(this.code, this.call.args, index);
  }

  private common(path: string): Pick<RouterEndpoint, 'router' | 'path' | 'source' | 'origin'> {
    const { key, prefix, origin } = this.router;
    return { router: key, path: joinPaths(prefix, plainPath(path)), source: this.reading.out.source, origin };
  }

  private paths(index: number): string[] {
    const { out } = this.reading;
    const paths = textsOf(out.linker, this.argument(index));
    if (paths.length === 0) out.linker.tracker.past('routers', undefined);
    return paths;
  }

  private mountAnywhere(child: string): void {
    new Registration(this.reading, this.code, this.call, unknownAbove(child, this.router)).mount(child, '');
  }

  private group(): void {
    const { out, routers, sites } = this.reading;
    const { code, call, router } = this;
    const key = routers.keyOf(code.file, call);
    const given = routers.groupPath(router, code, call);
    if (given && isOpen(out.linker, given)) return;
    const last = this.argument(-1);
    const isBuilt = router.origin.framework === 'chi' && (given !== undefined || !/With$/.test(this.calleeName()));
    const paths = given ? textsOf(out.linker, given) : [''];
    for (const path of paths) this.mount(key, path, isBuilt ? [] : [out.handler(sites)]);
    if (paths.length === 0) this.mountAnywhere(key);
    if (!isBuilt || code.file.expr(last.id).kind === 'function') return;
    const group = new Registration(this.reading, code, call, { ...router, key });
    for (const { value } of out.linker.values.of(last))
      if (value.kind === 'function') group.mount(parameterKey(out, value.file, value.expr, 0), '');
  }

  private calleeName(): string {
    const callee = this.code.file.expr(this.call.callee);
    return callee.kind === 'member' ? callee.name : '';
  }

  /** Only chi's `Mount` takes its path off for a router of chi. Any other sees the whole, unless a wrapper strips it. */
  private handle(isMount: boolean): void {
    const { out, routers } = this.reading;
    const children = routers.of(this.argument(1));
    for (const { key, origin, stripped } of children) {
      if (!isMount || origin.framework !== 'chi') this.mount(key, stripped ?? '');
      else {
        const paths = textsOf(out.linker, this.argument(0));
        for (const path of paths) this.mount(key, path);
        if (paths.length === 0) this.mountAnywhere(key);
      }
    }
    for (const pattern of children.length === 0 ? this.paths(0) : []) {
      const { method, path } = parsePattern(pattern, this.router.origin.framework);
      this.serve([method], isMount ? `${path}/*` : path);
    }
  }

  private serve(methods: string[], path: string): void {
    const { out, sites, outermost, inner } = this.reading;
    const { linker, file, source } = out;
    let served = servedBy(linker, this.argument(-1));
    // A function that registers may wrap the handler that it is given in one of its own.
    if (inner.length > 0 && served.every((one) => 'inline' in one))
      served = outermost.args.flatMap((id) =>
        linker.types.typeOf(file, id).kind === 'function' ? servedBy(linker, { file, id }) : [],
      );
    const handlers = [out.handler(sites), ...inner];
    const targets: Target[] = [];
    for (const one of served) {
      if (!('inline' in one)) targets.push({ id: linker.nodeOf(one).id, source });
      else if (one.file === file && one.inline.sites) handlers.push(out.handler(one.inline.sites));
    }
    if (methods.length === 0) out.linker.tracker.past('routers', undefined);
    for (const method of methods)
      out.claim({ kind: 'router-endpoint', ...this.common(path), method, targets, handlers });
  }
}
