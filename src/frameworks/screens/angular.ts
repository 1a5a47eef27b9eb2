// Angular: components, services and their injection, routes and navigation.
import { partsOf } from '../../link/types/structure';
import { call as callOf } from '../../link/values/built-ins';
import { entriesOf } from '../../link/values/members';
import { each } from '../../link/values/options';
import { concatenate } from '../../link/values/text';
import { libraryResult, literalValue, only, type Option, type Options } from '../../link/values/value';
import type { Source } from '../../model/graph';
import {
  argument,
  classOf,
  decoratorsOf,
  type Framework,
  named,
  type Output,
  packageApp,
  targetsOf,
  pathsOf,
} from '../framework';
import { loaded } from '../react/react';
import { parseAddress } from '../requests/address';
import { found } from '../requests/reader';
import { linkTemplate } from './angular-templates';
import { type Branch, claimRouteTree, type TreeRouter } from './route-tree';

const CORE = '@angular/core';
const ROUTER_MODULE = '@angular/router';
const GUARDS = ['canActivate', 'canActivateChild', 'canDeactivate', 'canMatch', 'canLoad'];

/** The routes that a lazily loaded value stands for: a list, or a module that registers one. */
function routesIn(out: Output, options: Options): Options {
  const { values, tracker } = out.linker;
  return options.flatMap((option) => {
    const { value } = option;
    if (value.kind === 'library') return value.path === 'RouterModule.forChild()' ? values.of(value.call?.args[0]) : [];
    if (value.kind !== 'class') return option;
    const [module] = named(decoratorsOf(out.linker, value.file, value.expr.decorators), CORE, 'NgModule');
    const imports = module ? values.flatten(values.member(argument(module, 0), 'imports')) : [];
    return tracker.step([], () =>
      routesIn(
        out,
        imports.filter((inner) => inner.value.kind === 'class' || inner.value.kind === 'library'),
      ),
    );
  });
}

function readRoute(out: Output, route: Option, source: Source): Branch | undefined {
  const { values } = out.linker;
  if (route.value.kind !== 'object') return undefined;
  const member = (name: string): Options => values.member([route], name);
  const lazily = (name: string): Options =>
    loaded(
      values,
      member(name).filter(({ value }) => value.kind === 'function'),
    );
  const resolvers = member('resolve').flatMap(({ value }) =>
    entriesOf(values, value).flatMap((entry) => values.of(entry.value)),
  );
  const guards = [...values.flatten(GUARDS.flatMap((name) => member(name))), ...resolvers];
  const methods = guards.flatMap((guard) =>
    guard.value.kind === 'class'
      ? [...GUARDS, 'resolve'].flatMap((name) =>
          values.member(only({ ...guard.value, kind: 'instance' } as Option['value']), name),
        )
      : guard,
  );
  return {
    paths: pathsOf(out, member('path')),
    targets: [
      ...targetsOf(out, [...member('component'), ...lazily('loadComponent')], source),
      ...targetsOf(out, methods, source, true),
    ],
    children: [...member('children'), ...routesIn(out, lazily('loadChildren'))].filter(
      ({ value }) => value.kind === 'array',
    ),
  };
}

const ROUTER: TreeRouter = { framework: 'angular', read: readRoute };

export const angular: Framework = {
  classify(place, linker) {
    const [decorator] = named(
      decoratorsOf(linker, place.file, classOf(place)?.decorators),
      CORE,
      /^(Component|Injectable)$/,
    );
    return decorator && { type: decorator.name === 'Component' ? 'component' : 'service', framework: 'angular' };
  },

  evaluate(call, { values }) {
    if (call.module !== CORE) return undefined;
    if (call.path === 'forwardRef()') return callOf(values, argument(call, 0), []);
    if (call.path !== 'inject()') return undefined;
    return each(values.of(argument(call, 0)), (token) =>
      only(
        token.kind === 'class'
          ? { ...token, kind: 'instance' }
          : token.kind === 'library' && !token.call
            ? libraryResult(token)
            : { kind: 'unknown' },
      ),
    );
  },

  declaration(place, out) {
    const { file, linker } = out;
    const expr = classOf(place);
    const [decorator] = named(decoratorsOf(linker, file, expr?.decorators), CORE, /^(Component|Directive|Pipe)$/);
    if (!expr || !decorator) return;
    // Its template and Angular itself may use any member.
    for (const member of expr.members) if (member.own) out.edge('references', file.nodeId(member.node));
    linkTemplate(out, argument(decorator, 0));
  },

  /** `request.clone({ url: prefix + request.url })` in an interceptor. */
  site({ callee, args }, out) {
    const {
      file,
      linker: { types, values },
    } = out;
    const expr = file.expr(callee);
    const receivers =
      expr.kind === 'member' && expr.name === 'clone' ? partsOf(types, types.typeOf(file, expr.object)) : [];
    const isRequest = receivers.some((type) => type.kind === 'library' && type.module === '@angular/common/http');
    const urls = isRequest && args[0] !== undefined ? values.member({ file, id: args[0] }, 'url') : [];
    for (const { value } of urls) {
      const to =
        value.kind === 'text' ? parseAddress(value.parts.slice(0, -1), out.file)?.segments?.join('/') : undefined;
      if (to) out.claim({ kind: 'rewrite', from: '/', to, folder: packageApp(out).folder });
    }
  },

  call(call, out) {
    if (call.module === ROUTER_MODULE && /^(provideRouter|RouterModule\.forRoot)\(\)$/.test(call.path))
      claimRouteTree(out, ROUTER, argument(call, 0));
  },

  requests(call, { linker: { values } }) {
    if (call.module !== ROUTER_MODULE) return undefined;
    if (call.path === 'Router().navigateByUrl()') return found('navigation', values.of(argument(call, 0)));
    if (!/^Router\(\)\.(navigate|createUrlTree)\(\)$/.test(call.path)) return undefined;
    const urls = each(values.of(argument(call, 0)), (commands) => {
      const items =
        commands.kind === 'array'
          ? commands.items.filter((item) => values.of(item).some(({ value }) => value.kind !== 'object'))
          : [only(commands)];
      return concatenate(
        items
          .flatMap((item, index) =>
            index === 0 || values.strings(items[index - 1])[0] === '/' ? [item] : [literalValue('/'), item],
          )
          .map((piece) => () => values.of(piece)),
      );
    });
    return found('navigation', urls);
  },
};
