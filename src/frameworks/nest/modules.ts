// Modules, what they provide, and what classes ask to have injected.
import { methodsOf } from '../../link/conformance';
import { declaredType, type Type } from '../../link/types/type';
import { call as callOf } from '../../link/values/built-ins';
import { valuesOfType } from '../../link/values/typed-values';
import {
  type ClassValue,
  type Lazy,
  type LibraryCall,
  type Option,
  type Options,
  stringOf,
} from '../../link/values/value';
import type { ExprId, FunctionExpr, ParameterExpr } from '../../model/expressions';
import { classChain } from '../classes';
import { argument, decoratorsOf, libraryCalls, named, nodeIdOf, type Output } from '../framework';
import { joinPaths } from '../paths';
import { type Methods, type NestModule, overridesOf } from './claims';
import { COMMON, enhancersOf } from './enhancers';

function tokenOf({ linker }: Output, option: Option): string | undefined {
  const text = stringOf(option.value);
  return text === undefined ? nodeIdOf(linker, option) : `"${text}"`;
}

function classIds({ linker }: Output, options: Options): string[] {
  return options.flatMap((option) =>
    option.value.kind === 'class' || option.value.kind === 'instance' ? nodeIdOf(linker, option)! : [],
  );
}

function methodIds({ linker }: Output, type: Type): Methods {
  return methodsOf(linker, type).map((method) => [method.slot.name, linker.nodeOf(method).id]);
}

function addRouterPaths(out: Output, module: NestModule, routes: Lazy | undefined, parent: string): void {
  const { values, tracker } = out.linker;
  for (const route of values.flatten(routes)) {
    const isEntry = route.value.kind === 'object';
    const path = isEntry ? joinPaths(parent, values.strings(values.member([route], 'path'))[0] ?? '') : parent;
    for (const id of classIds(out, isEntry ? values.member([route], 'module') : [route]))
      module.paths.push({ module: id, path });
    if (isEntry) tracker.step(undefined, () => addRouterPaths(out, module, values.member([route], 'children'), path));
  }
}

function addProvider(out: Output, module: NestModule, provider: Option): void {
  const { values } = out.linker;
  if (provider.value.kind !== 'object') return void module.members.push(...classIds(out, [provider]));
  const member = (name: string): Options => values.member([provider], name);
  const made = member('useFactory').flatMap((factory) =>
    factory.value.kind === 'function' ? callOf(values, [factory]) : [],
  );
  const supplied = [...member('useClass'), ...member('useExisting'), ...member('useValue'), ...made];
  module.members.push(...classIds(out, member('useClass')));
  for (const token of member('provide')) {
    if (token.value.kind === 'library' && token.value.name.startsWith('APP_'))
      module.enhancers.push(...enhancersOf(out, [supplied], out.source));
    const key = tokenOf(out, token);
    // Where the token is a class, its methods are what callers see.
    const replaced =
      token.value.kind === 'class' ? methodIds(out, declaredType('structure', token.value.file, token.value.expr)) : [];
    if (key !== undefined)
      for (const { value } of supplied) {
        if (value.kind !== 'class' && value.kind !== 'instance') continue;
        const methods = methodIds(out, declaredType('structure', value.file, value.expr));
        for (const edge of overridesOf(methods, replaced, out.source)) out.foreignEdge(edge.from, edge.kind, edge.to);
        module.bindings.push({ token: key, to: value.file.nodeId(value.expr.node), methods });
      }
  }
}

/** `id` is the module that the metadata is of; a dynamic module brings metadata for another. */
export function claimModule(out: Output, id: string, metadata: Lazy | undefined): void {
  const { values, tracker } = out.linker;
  const list = (name: string): Options => values.flatten(values.member(metadata, name));
  const module: NestModule = {
    kind: 'nest-module',
    id,
    imports: [],
    members: classIds(out, list('controllers')),
    bindings: [],
    paths: [],
    enhancers: [],
  };
  for (const provider of list('providers')) tracker.metered(() => addProvider(out, module, provider));
  for (const imported of list('imports')) {
    const isDynamic = imported.value.kind === 'object';
    const ids = classIds(out, isDynamic ? values.member([imported], 'module') : [imported]);
    module.imports.push(...ids);
    if (isDynamic && ids[0] !== undefined && ids[0] !== id)
      tracker.step(undefined, () => claimModule(out, ids[0]!, [imported]));
    for (const router of libraryCalls([imported]))
      if (router.path === 'RouterModule.register()') addRouterPaths(out, module, argument(router, 0), '');
  }
  out.claim(module);
  if (id !== out.owner) return;
  for (const imported of module.imports) out.edge('imports', imported);
  for (const member of module.members) out.edge('contains', member);
}

export function claimInjections(out: Output, owner: ClassValue): void {
  const { linker } = out;
  const { values, types } = linker;
  const inject = (
    { file }: ClassValue,
    decorators: ExprId[] | undefined,
    type: ExprId | undefined,
    isOptIn: boolean,
  ): void => {
    const calls: LibraryCall[] = decoratorsOf(linker, file, decorators);
    const [explicit] = named(calls, COMMON, 'Inject');
    // Another library's decorator, such as `@InjectModel`, brings a token of its own.
    if (!explicit && (isOptIn || calls.some(({ name }) => name.startsWith('Inject')))) return;
    const typed = (type !== undefined && valuesOfType(types, types.annotations.evaluate(file, type))) || [];
    const annotation = type === undefined ? undefined : file.expr(type);
    const site =
      file === out.file && annotation
        ? out.sites.find(([, id, , node]) => id === type && node === owner.expr.node)
        : undefined;
    for (const token of explicit && argument(explicit, 0) ? values.of(argument(explicit, 0)) : typed) {
      const key = tokenOf(out, token);
      const source = { file: out.file.path, line: site?.[2] ?? out.line };
      if (key !== undefined)
        out.claim({
          kind: 'nest-injection',
          from: out.owner,
          token: key,
          fallback: classIds(out, [token, ...typed])[0],
          methods: explicit && type !== undefined ? methodIds(out, types.annotations.evaluate(file, type)) : undefined,
          source,
        });
    }
  };
  const level = classChain(values, owner).find(({ expr }) => expr.initializer !== undefined);
  for (const id of level ? (level.file.expr(level.expr.initializer!) as FunctionExpr).parameters : []) {
    const { decorators, type } = level!.file.expr(id) as ParameterExpr;
    inject(level!, decorators, type, false);
  }
  for (const { decorators, type } of owner.expr.members) if (decorators) inject(owner, decorators, type, true);
}
