// Nest's events, queues, commands and Passport strategies: who sends is joined to who handles by the name between them.
import { placesOf } from '../../link/types/members';
import { type ClassValue, type LibraryCall, lineage, only, type Options } from '../../link/values/value';
import type { ExprId, ParameterExpr } from '../../model/expressions';
import { libraryBaseOf } from '../classes';
import { argument, classOf, decoratorsOf, type Framework, named, nodeIdOf, type Output, targetsOf } from '../framework';
import { publish, subscribe } from '../topics';

const QUEUES = /^@nestjs\/bull(mq)?$/;
/** Stands for a job whose name is not known. */
const ANY_JOB = '*';
const BY_NAME = { kind: 'invokes', confidence: 0.9, reason: 'handles the message of that name' } as const;

/** A string, or the class or constant that stands for one. */
function namesOf(out: Output, options: Options): string[] {
  const { values } = out.linker;
  return values.flatten(options).flatMap((option) => values.strings([option])[0] ?? nodeIdOf(out.linker, option) ?? []);
}

function subscribeMethod(out: Output, owner: ClassValue, method: string, topics: string[]): void {
  for (const { id } of targetsOf(out, out.linker.values.member(only({ ...owner, kind: 'instance' }), method)))
    for (const topic of topics) subscribe(out, topic, id);
}

function subscribeClass(out: Output, owner: ClassValue): void {
  const { file, linker } = out;
  const { values } = linker;
  const first = (call: LibraryCall): Options =>
    values
      .of(argument(call, 0))
      .flatMap((option) => (option.value.kind === 'object' ? values.member([option], 'name') : option));
  const decorators = decoratorsOf(linker, file, owner.expr.decorators);
  const queues = named(decorators, QUEUES, 'Processor').flatMap((call) => namesOf(out, first(call)));
  const commands = named(decorators, '@nestjs/cqrs', /Handler$/).flatMap(({ call }) =>
    call.args.flatMap((sent) => namesOf(out, values.of(sent))),
  );
  subscribeMethod(
    out,
    owner,
    'process',
    queues.map((queue) => `queue ${queue}`),
  );
  for (const method of commands.length > 0 ? ['execute', 'handle'] : [])
    subscribeMethod(
      out,
      owner,
      method,
      commands.map((name) => `command ${name}`),
    );
  for (const member of owner.expr.members) {
    for (const call of decoratorsOf(linker, file, member.decorators)) {
      const names = namesOf(out, first(call));
      const topics =
        call.name === 'OnEvent'
          ? names.map((name) => `event ${name}`)
          : call.name === 'Process'
            ? queues.flatMap((queue) => [['queue', queue, ...names].join(' '), `queue ${queue} ${ANY_JOB}`])
            : [];
      for (const topic of topics) subscribe(out, topic, file.nodeId(member.node));
    }
  }
  const base = libraryBaseOf(values, owner);
  if (base?.module !== '@nestjs/passport' || base.name !== 'PassportStrategy') return;
  const strategy = values.of(argument(base, 0))[0]?.value;
  const name =
    values.strings(argument(base, 1))[0] ??
    (strategy?.kind === 'library' ? /passport-(?:http-)?([a-z]+)/.exec(strategy.module)?.[1] : undefined);
  if (!name) return;
  subscribe(out, `strategy ${name}`, out.owner);
  subscribeMethod(out, owner, 'validate', [`strategy ${name}`]);
}

/** The name in the `@InjectQueue` of the field that a call is made on. */
function injectedQueues(out: Output, callee: ExprId): string[] {
  const { file, linker } = out;
  const expr = file.expr(callee);
  const [field] = expr.kind === 'member' ? placesOf(linker.types.declarationsOf(file, expr.object)) : [];
  const parameter = field?.slot.value === undefined ? undefined : (field.file.expr(field.slot.value) as ParameterExpr);
  const decorators = field ? decoratorsOf(linker, field.file, parameter?.decorators ?? field.slot.decorators) : [];
  return named(decorators, QUEUES, 'InjectQueue').flatMap((call) => namesOf(out, linker.values.of(argument(call, 0))));
}

function topicsSentBy(out: Output, call: LibraryCall): string[] {
  const sent = (): string[] => namesOf(out, out.linker.values.of(argument(call, 0)));
  const root = lineage(call).at(-1)!.path;
  if (root === 'EventEmitter2' && /^emit(Async)?$/.test(call.name)) return sent().map((name) => `event ${name}`);
  if (call.module === '@nestjs/cqrs' && /^(execute|publish)$/.test(call.name))
    return sent().map((name) => `command ${name}`);
  if (!/^bull(mq)?$/.test(call.module) || !/^add(Bulk)?$/.test(call.name)) return [];
  const queues = injectedQueues(out, call.call.expr.callee);
  const known = out.linker.values.strings(argument(call, 0));
  const jobs = known.length > 0 ? known : [ANY_JOB];
  return queues.flatMap((queue) => [`queue ${queue}`, ...jobs.map((job) => `queue ${queue} ${job}`)]);
}

export const nestMessages: Framework = {
  declaration(place, out) {
    const expr = classOf(place);
    if (expr && out.file.facts.imports.some(({ specifier }) => specifier.startsWith('@nestjs/')))
      subscribeClass(out, { kind: 'class', file: out.file, expr });
  },

  call(call, out) {
    if (/^(@nestjs\/|bull|eventemitter2)/.test(call.module))
      for (const topic of topicsSentBy(out, call)) publish(out, topic, BY_NAME);
  },
};
