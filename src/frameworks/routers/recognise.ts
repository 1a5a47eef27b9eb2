// Which expressions are routers of Express, Fastify or Hono.
import { partsOf } from '../../link/types/structure';
import { type LibraryValue, lineage } from '../../link/values/value';
import type { ExprId, FunctionExpr } from '../../model/expressions';
import type { Output } from '../framework';
import { joinPaths } from '../paths';
import { methodNamed } from '../requests/reader';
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
export const REGISTERS = /^(get|post|put|patch|delete|head|options|all|on|use|route|register|openapi|addHook|listen)$/;
const RETURNS_ITSELF = /^(basePath|withTypeProvider|onError|notFound|doc|doc31|set|disable|enable|decorate\w*)$/;
const ROUTER_NAME = /^(app|api|router|server|fastify|instance|scope)$/i;

export interface Router {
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
export function routersOf(out: Output, id: ExprId, isUsedAsOne = false): Router[] {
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
