// TypeORM, Sequelize, Mongoose and MikroORM: a model is an entity, used by the code that calls its repository.
import type { Linker } from '../../link/linker';
import { placesOf } from '../../link/types/members';
import { partsOf } from '../../link/types/structure';
import type { Type } from '../../link/types/type';
import { lineage } from '../../link/values/value';
import { classOf, decoratorsOf, type Framework, giveToReceiver, initializersOf, type Output } from '../framework';
import { classChain } from '../classes';

const LIBRARY = /^(?:@nestjs\/)?(typeorm|mongoose|sequelize)(?:-typescript)?$|^@(mikro-orm|sequelize)\//;
const MODEL_DECORATORS = /^(Entity|ViewEntity|ChildEntity|Table|Schema)$/;
const MAKES_MODEL = /(^|\.)(model|define|EntitySchema)\(\)$/;

function libraryOf(module: string): string | undefined {
  const match = LIBRARY.exec(module);
  return match?.[1] ?? match?.[2];
}

/** The entities that a type such as `Model<HydratedDocument<Ticket>>` names. */
function entitiesIn(linker: Linker, type: Type): string[] {
  return linker.tracker.step([], () =>
    partsOf(linker.types, type).flatMap((part) => {
      if (part.kind === 'library' || part.kind === 'intersection')
        return (part.kind === 'library' ? (part.args ?? []) : part.parts).flatMap((inner) => entitiesIn(linker, inner));
      const isClass = (part.kind === 'structure' || part.kind === 'class') && part.expr.kind === 'class';
      const node = isClass && 'node' in part.expr ? linker.node(part.file, part.expr.node) : undefined;
      return node?.type === 'entity' ? node.id : [];
    }),
  );
}

/** `this.find()` in a class that extends `Repository<Order>`, or a static method of the model itself. */
function entitiesOfReceiver({ linker, file }: Output, callee: number): string[] {
  const expr = file.expr(callee);
  const receivers = expr.kind === 'member' ? partsOf(linker.types, linker.types.typeOf(file, expr.object)) : [];
  return receivers.flatMap((receiver) => {
    const isOwn = 'expr' in receiver && receiver.expr.kind === 'class';
    const bases =
      isOwn && 'baseArguments' in receiver.expr
        ? receiver.expr.baseArguments!.map((id) => linker.types.annotations.evaluate(receiver.file, id))
        : [];
    return [receiver, ...bases].flatMap((type) => entitiesIn(linker, type));
  });
}

export const classModels: Framework = {
  classify(place, linker) {
    const { file } = place;
    const expr = classOf(place);
    const decorated = decoratorsOf(linker, file, expr?.decorators).filter(({ name }) => MODEL_DECORATORS.test(name));
    const made = initializersOf(place, linker).filter(({ path }) => MAKES_MODEL.test(path));
    const root =
      expr?.base === undefined ? undefined : classChain(linker.values, { kind: 'class', file, expr }).at(-1)!;
    const bases =
      root?.expr.base === undefined ? [] : linker.values.evaluate(root.file, root.expr.base).map(({ value }) => value);
    const inherited = bases.flatMap((base) =>
      base.kind === 'library' && /^@?sequelize(\/core)?$/.test(base.module) && base.name === 'Model' ? base : [],
    );
    const [framework] = [...decorated, ...made, ...inherited].flatMap(({ module }) => libraryOf(module) ?? []);
    return framework ? { type: 'entity', framework } : undefined;
  },

  register(site, out) {
    if (
      site.library.some(
        ({ module, path }) =>
          module === 'mongoose' && /^Schema\(\)\.(pre|post|method|static|virtual|plugin)\(\)$/.test(path),
      )
    )
      giveToReceiver(out, site);
  },

  /** A method that is inherited from a generic base touches the entity that the receiver's class gives that base. */
  site({ callee }, out) {
    const { file, linker } = out;
    const expr = file.expr(callee);
    const [method] = expr.kind === 'member' ? placesOf(linker.types.declarationsOf(file, callee)) : [];
    if (!method || expr.kind !== 'member') return;
    for (const receiver of partsOf(linker.types, linker.types.typeOf(file, expr.object))) {
      const isInherited =
        'expr' in receiver &&
        receiver.expr.kind === 'class' &&
        receiver.expr.baseArguments &&
        !receiver.expr.members.includes(method.slot);
      if (isInherited) for (const id of entitiesOfReceiver(out, callee)) out.edge('uses', id);
    }
  },

  call(call, out) {
    if (!libraryOf(call.module)) return;
    const { linker } = out;
    const steps = lineage(call.from);
    const typed = steps.flatMap(
      ({ typeArguments }) => typeArguments?.flatMap((type) => entitiesIn(linker, type)) ?? [],
    );
    const passed = steps.flatMap((step) =>
      /^get\w*Repository$/.test(step.name) && step.call ? linker.values.of(step.call.args[0]) : [],
    );
    const named = passed.flatMap(({ place }) =>
      place && linker.nodeOf(place).type === 'entity' ? linker.nodeOf(place).id : [],
    );
    for (const id of [...typed, ...named, ...entitiesOfReceiver(out, call.call.expr.callee)]) out.edge('uses', id);
  },
};
