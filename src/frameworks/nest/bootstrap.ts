// What `main.ts` says about an app, and the middleware that modules apply.
import { type Lazy, type LibraryCall, lineage } from '../../link/values/value';
import type { Values } from '../../link/values/values';
import { appOf, argument, nodeIdOf, type Output, portOf } from '../framework';
import { joinPaths } from '../paths';
import type { NestSetting } from './claims';
import { versionsOf } from './controllers';
import { enhancersOf } from './enhancers';

const APPLICATION = /^(NestFactory\.create|INestApplication|Nest(Express|Fastify)Application)\(\)\./;

/** Paths as strings or as `{ path, method }`. */
function routesOf(values: Values, routes: readonly (Lazy | undefined)[]): { path: string; method?: string }[] {
  return routes
    .flatMap((route) => values.flatten(route))
    .flatMap((option) => {
      const isObject = option.value.kind === 'object';
      const verb = isObject ? values.member([option], 'method')[0]?.value : undefined;
      const method = verb?.kind === 'library' && verb.name !== 'ALL' ? verb.name : undefined;
      return values
        .strings(isObject ? values.member([option], 'path') : [option])
        .map((path) => ({ path: joinPaths(path), method }));
    });
}

function settingOf(out: Output, call: LibraryCall): Partial<NestSetting> | undefined {
  const { values } = out.linker;
  const first = argument(call, 0);
  if (call.name.startsWith('useGlobal') || call.name === 'use')
    return {
      enhancers:
        call.name === 'use' && values.strings(first).length > 0 ? [] : enhancersOf(out, call.call.args, out.source),
    };
  if (call.name === 'setGlobalPrefix')
    return {
      prefix: {
        path: values.strings(first)[0],
        excluded: routesOf(values, [values.member(argument(call, 1), 'exclude')]),
      },
    };
  if (call.name === 'listen') return { port: portOf(values, values.of(first)) };
  if (call.name !== 'enableVersioning') return undefined;
  const isInPath = values.member(first, 'type').every(({ value }) => value.kind !== 'library' || value.name === 'URI');
  const prefixes = values.member(first, 'prefix');
  const hasNone = prefixes.some(({ value }) => value.kind === 'constant' && value.value === false);
  return isInPath
    ? {
        versioning: {
          prefix: hasNone ? '' : (values.strings(prefixes)[0] ?? 'v'),
          defaults: versionsOf(values, values.member(first, 'defaultVersion')),
        },
      }
    : undefined;
}

function claimMiddleware(out: Output, call: LibraryCall): void {
  const { linker } = out;
  const steps = lineage(call).filter((step) => step.call);
  const applied = steps.findIndex(({ name }) => name === 'apply');
  if (applied < 0) return;
  const routes = call.call.args.flatMap((route) => linker.values.flatten(route));
  out.claim({
    kind: 'nest-middleware',
    module: out.owner.replace(/\.[^.#]+$/, ''),
    targets: enhancersOf(out, steps[applied]!.call!.args, out.source),
    controllers: routes.flatMap((route) => (route.value.kind === 'class' ? nodeIdOf(linker, route)! : [])),
    paths: routesOf(linker.values, call.call.args).map(({ path }) => path),
    excluded: routesOf(
      linker.values,
      steps.slice(0, applied).flatMap((step) => (step.name === 'exclude' ? step.call!.args : [])),
    ).map(({ path }) => path),
  });
}

export function claimBootstrap(out: Output, call: LibraryCall): void {
  const { values } = out.linker;
  if (call.path === 'NestFactory.create()') {
    const [root] = values
      .of(argument(call, 0))
      .flatMap((option) => (option.value.kind === 'object' ? values.member([option], 'module') : option));
    out.claim({ kind: 'nest-app', app: appOf(out), rootModule: root && nodeIdOf(out.linker, root) });
  } else if (call.path.startsWith('MiddlewareConsumer()') && call.name === 'forRoutes') claimMiddleware(out, call);
  else if (APPLICATION.test(call.path)) {
    const setting = settingOf(out, call);
    const creation = lineage(call).find((step) => step.path === 'NestFactory.create()');
    if (setting) out.claim({ kind: 'nest-setting', file: out.file.path, app: creation?.call?.file.path, ...setting });
  }
}
