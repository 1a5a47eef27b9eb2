// HTTP libraries that have instances with a base URL, a member per method, and an options object.
import type { Linker } from '../../link/linker';
import { nearestTo } from '../../link/project';
import { call as callOf } from '../../link/values/built-ins';
import {
  type Lazy,
  type LibraryCall,
  type LibraryValue,
  lineage,
  literalValue,
  type Options,
  UNKNOWN_VALUE,
} from '../../link/values/value';
import type { ExprId, ExprOf } from '../../model/expressions';
import { mark } from '../../model/offers';
import { argument, type Framework, giveToReceiver } from '../framework';
import { firstGiven, found, type Found, methodNamed, withBase } from './reader';

interface Client {
  module: RegExp;
  /** The path to an instance, and so what may stand before a method. */
  instance: RegExp;
  /** The options that hold the base URL. */
  baseOptions: string[];
  /** Members that take the method from the options; the empty name is the instance itself. */
  general: string[];
  /** For these methods the body comes second, and the options third. */
  bodyComesFirst?: boolean;
}

const CLIENTS: Client[] = [
  {
    module: /^(axios|redaxios)$/,
    instance: /^(\.?create\(\))*$|^Axios(Instance)?\(\)$/,
    baseOptions: ['baseURL'],
    general: ['', 'request'],
    bodyComesFirst: true,
  },
  {
    module: /^@nestjs\/axios$/,
    instance: /^HttpService\(\)(\.axiosRef)?$/,
    baseOptions: ['baseURL'],
    general: ['request'],
    bodyComesFirst: true,
  },
  {
    module: /^(ky|ky-universal|got)$/,
    instance: /^(got|(Ky|Got)(Instance)?\(\))?(\.?(create|extend)\(\))*$/,
    baseOptions: ['prefixUrl', 'prefix', 'baseUrl'],
    general: [''],
  },
  {
    module: /^(ofetch|global)$/,
    instance: /^(\$fetch|ofetch)(\.create\(\))*$/,
    baseOptions: ['baseURL'],
    general: ['', 'raw'],
  },
  { module: /^openapi-fetch$/, instance: /^\(\)$/, baseOptions: ['baseUrl'], general: [] },
  {
    module: /^@hey-api\/client-/,
    instance: /^createClient\(\)$/,
    baseOptions: ['baseUrl', 'baseURL'],
    general: ['request'],
  },
  { module: /^superagent$/, instance: /^(agent\(\))?$/, baseOptions: [], general: [] },
  { module: /^supertest$/, instance: /^(agent|SuperTest|Agent)?\(\)$/, baseOptions: [], general: [] },
  { module: /^@angular\/common\/http$/, instance: /^HttpClient\(\)$/, baseOptions: [], general: [] },
];
const ANY_CLIENT = new RegExp(CLIENTS.map(({ module }) => module.source).join('|'));

function creationOf(instance: LibraryValue): object | undefined {
  return lineage(instance).find(({ call }) => call)?.call!.expr;
}

/** `client.defaults.baseURL = …`, wherever it stands. `key` marks the assignments to that setting. */
export function assignedSetting(
  { project, values }: Linker,
  instance: LibraryValue,
  path: string,
  key = mark.assigns('baseURL'),
): Options {
  const assignments = project.marked(key).flatMap(({ file, id }) => {
    const [target, value] = (file.expr(id) as ExprOf<'array'>).items as [ExprId, ExprId];
    const isOfInstance = values
      .evaluate(file, target)
      .some(
        ({ value: written }) =>
          written.kind === 'library' &&
          written.module === instance.module &&
          creationOf(written) === creationOf(instance),
      );
    return isOfInstance ? { file, id: value } : [];
  });
  const near = nearestTo(path, assignments, ({ file }) => file.path).filter(
    ({ file }) => creationOf(instance) ?? project.packageOf(file.path) === project.packageOf(path),
  );
  return near.length > 0 ? near.flatMap((assignment) => values.of(assignment)) : literalValue(null);
}

function baseOf(
  linker: Linker,
  client: Client,
  instance: LibraryValue,
  call: LibraryCall,
  options: Lazy | undefined,
): Options {
  const { values } = linker;
  const setting = (of: Lazy | undefined): Options[] => client.baseOptions.map((name) => values.member(of, name));
  const steps = lineage(instance);
  const isOnlyTyped =
    client.baseOptions.length > 0 && !steps.some((step) => step.call) && /^(Axios|Ky|Got)/.test(instance.path);
  const ofCall = setting(options).map((given) =>
    given.filter(({ value }) => value.kind !== 'unknown' || !value.mayBeAbsent),
  );
  const assigned = client.baseOptions.includes('baseURL')
    ? [assignedSetting(linker, instance, call.call.file.path)]
    : [];
  return firstGiven([
    ...ofCall,
    ...assigned,
    ...steps.flatMap((step) => (step.call ? setting(step.call.args[0]) : [])),
    ...(isOnlyTyped ? [UNKNOWN_VALUE] : []),
  ]);
}

function readCall(linker: Linker, client: Client, call: LibraryCall): Found[] | undefined {
  const { values } = linker;
  const callee = call.from;
  const isBare = client.general.includes('') && client.instance.test(callee.path);
  const instance = isBare ? callee : callee.from;
  if (!instance || call.call.expr.form || !client.instance.test(instance.path) || (!isBare && callee.call))
    return undefined;
  const fixed = isBare ? undefined : methodNamed(callee.name.replace(/Form$/, '').replace(/^del$/, 'delete'));
  if (!fixed && !isBare && !client.general.includes(callee.name)) return undefined;
  const first = values.of(argument(call, 0));
  const isOptions =
    first.some(({ value }) => value.kind === 'object' || value.kind === 'record') ||
    (callee.name === 'request' && !isBare);
  const hasBody = client.bodyComesFirst && /^(POST|PUT|PATCH)$/.test(fixed ?? '');
  const options = argument(call, isOptions ? 0 : hasBody ? 2 : 1);
  const urls = withBase(
    baseOf(linker, client, instance, call, options),
    isOptions ? values.member(first, 'url') : first,
  );
  return found('http', urls, fixed ? literalValue(fixed) : values.member(options, 'method'));
}

export const httpClients: Framework = {
  evaluate({ module, path, call }, { values }) {
    return module.startsWith('@hey-api/client-') && path === 'createConfig()' ? values.of(call.args[0]) : undefined;
  },

  register(site, out) {
    if (site.library.some(({ module, path }) => ANY_CLIENT.test(module) && /interceptors\.\w+\.use\(\)$/.test(path)))
      giveToReceiver(out, site);
  },

  requests(call, { linker }) {
    if (!ANY_CLIENT.test(call.module)) return undefined;
    if (call.path === 'httpResource()') {
      const asked = callOf(linker.values, argument(call, 0), []);
      return asked.flatMap((option) =>
        option.value.kind === 'object'
          ? found('http', linker.values.member([option], 'url'), linker.values.member([option], 'method'))
          : found('http', [option]),
      );
    }
    if (call.path === 'HttpClient().request()')
      return found('http', linker.values.of(argument(call, 1)), linker.values.of(argument(call, 0)));
    return readCall(
      linker,
      CLIENTS.find(({ module }) => module.test(call.module))!,
      call,
    );
  },
};
