// NestJS: modules, controllers, services and their injection.
import { call as callOf } from '../../link/values/built-ins';
import { type ClassValue, libraryResult, only } from '../../link/values/value';
import type { NodeType } from '../../model/graph';
import { argument, classOf, decoratorsOf, type Framework, named } from '../framework';
import { assembleNest } from './assemble';
import { claimBootstrap } from './bootstrap';
import { claimHandlers } from './controllers';
import { COMMON } from './enhancers';
import { claimInjections, claimModule } from './modules';

const TYPE_OF_DECORATOR: Record<string, NodeType> = { Controller: 'controller', Module: 'module' };
const MODULES = /^@nestjs\/(common|graphql|websockets|bull(mq)?|cqrs)$/;
const CLASS_DECORATORS =
  /^(Controller|Module|Injectable|Resolver|WebSocketGateway|Processor|(Command|Query|Events)Handler)$/;

export const nest: Framework = {
  classify(place, linker) {
    const decorators = named(decoratorsOf(linker, place.file, classOf(place)?.decorators), MODULES, CLASS_DECORATORS);
    const [type = 'service'] = decorators.flatMap(({ name }) => TYPE_OF_DECORATOR[name] ?? []);
    return decorators.length > 0 ? { type, framework: 'nestjs' } : undefined;
  },

  evaluate(call, { values }) {
    if (!call.module.startsWith('@nestjs/')) return undefined;
    if (call.path === 'forwardRef()') return callOf(values, argument(call, 0), []);
    if (/^ConfigService\(\)\.get(OrThrow)?\(\)$/.test(call.path)) {
      return [
        { value: { kind: 'unknown', origin: 'environment' } },
        ...values.of(argument(call, 1)).filter(({ value }) => value.kind === 'text'),
      ];
    }
    const [token] = call.name === 'get' ? values.of(argument(call, 0)) : [];
    return token?.value.kind === 'library' && !token.value.call ? only(libraryResult(token.value)) : undefined;
  },

  declaration(place, out) {
    const { file, linker } = out;
    const expr = classOf(place);
    const decorators = named(decoratorsOf(linker, file, expr?.decorators), MODULES, CLASS_DECORATORS);
    if (!expr || decorators.length === 0) return;
    const value: ClassValue = { kind: 'class', file, expr };
    claimInjections(out, value);
    for (const module of named(decorators, COMMON, 'Module')) {
      const dynamic = expr.members
        .filter((member) => member.static)
        .flatMap((member) => callOf(linker.values, linker.values.ofSlot(file, member)));
      for (const metadata of [
        argument(module, 0),
        ...dynamic.filter((option) => option.value.kind === 'object').map((option) => [option]),
      ])
        claimModule(out, out.owner, metadata);
    }
    if (!/[.-](spec|test)\.\w+$/.test(file.path))
      for (const controller of named(decorators, COMMON, 'Controller')) claimHandlers(out, value, controller);
  },

  call(call, out) {
    if (call.module.startsWith('@nestjs/') && !out.file.isTest) claimBootstrap(out, call);
  },

  assemble: assembleNest,
};
