// What the options of a Vue component put on its instance, which is `this` in them and the scope of its template.
import { camelCase, pascalCase } from '../../model/casing';
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import { behind, idBehind, itemsOf, slotsOf, stringAt, valueIn } from './written';

/** What Vue and its usual plugins add to every instance. Any other name with `$`, such as `$root`, may lead to the project. */
const OF_LIBRARIES =
  /^\$(attrs|d|el|emit|forceUpdate|i18n|n|nextTick|q|route|router|rt|set|slots|style|t[cem]?|vuetify|watch)$/;

/** The type that a property is given at run time: `String`, `Object as PropType<T>`, a class, or `{ type: … }`. */
function typeOfProperty(builder: FactsBuilder, given: ExprId = UNKNOWN_EXPR): ExprId {
  const id = valueIn(builder, given, 'type') ?? given;
  const expr = builder.expr(id);
  if (expr.kind === 'name') {
    const isPrimitive = /^(String|Number|Boolean)$/.test(expr.name);
    if (isPrimitive) return builder.primitive(expr.name === 'String' ? 'string' : 'other');
    return builder.slots.has(expr.name) ? builder.add({ kind: 'instanceOf', of: id }) : UNKNOWN_EXPR;
  }
  const cast = builder.expr((expr.kind === 'local' && expr.type) || UNKNOWN_EXPR);
  return (cast.kind === 'typeName' ? cast.args?.[0] : cast.kind === 'function' && cast.returnType) || UNKNOWN_EXPR;
}

/** Those of a list of names or of an object. */
export function propertiesIn(builder: FactsBuilder, id: ExprId): Slot[] {
  const node = builder.owner;
  return [
    ...itemsOf(builder, id)
      .flatMap((item) => stringAt(builder, item) ?? [])
      .map((name) => ({ name, value: undefined })),
    ...slotsOf(builder, id),
  ].map(({ name, value }) => ({ name: camelCase(name), node, type: typeOfProperty(builder, value) }));
}

export class VueOptions {
  readonly members = new Map<string, ExprId>();
  readonly components = new Map<string, ExprId>();
  /** What the template marks with `ref`. It is filled as that is read. */
  readonly refs: Slot[] = [];
  ownName: string | undefined;
  private readonly inherited: ExprId[] = [];
  /** The objects in whose functions `this` is the instance. */
  private readonly holders = new Set<ExprId>();

  constructor(private readonly builder: FactsBuilder) {}

  /** Of an object, of `defineComponent(…)` and its like, or of a class with a decorator. */
  read(id: ExprId): void {
    const { builder } = this;
    const expr = behind(builder, id);
    const maker = expr.kind === 'class' ? behind(builder, expr.decorators?.[0]) : expr;
    const options = idBehind(builder, maker.kind === 'call' ? maker.args[0] : id);
    this.holders.add(options);
    for (const { name, value = UNKNOWN_EXPR } of slotsOf(builder, options)) this.readOption(name, value);
    if (expr.kind !== 'class') return;
    const instance = builder.add({ kind: 'this', owner: idBehind(builder, id) });
    for (const { name } of expr.members) this.members.set(name, builder.member(instance, name));
  }

  /** Makes the instance what `this` means in all the options that were read, and yields it. */
  makeInstance(): ExprId {
    const { builder } = this;
    const node = builder.owner;
    // Last of all, a member may come from a global mixin or a plugin.
    const members: Slot[] = [...this.inherited, UNKNOWN_EXPR].map((value) => ({ name: '...', node, value }));
    for (const [name, value] of this.members) members.push({ name, node, value });
    const instance = builder.add({ kind: 'object', members, line: 0 });
    const { exprs } = builder.facts;
    for (const expr of exprs) if (expr.kind === 'this' && this.holders.has(expr.owner)) expr.owner = instance;
    for (const expr of exprs.slice()) {
      const object = expr.kind === 'member' ? exprs[expr.object]! : undefined;
      if (expr.kind === 'member' && expr.name.startsWith('$') && object?.kind === 'this' && object.owner === instance)
        if (!this.members.has(expr.name)) expr.object = this.holderOf(expr.name);
    }
    return instance;
  }

  /** What has a member of this name, which begins with `$`. */
  holderOf(name: string): ExprId {
    const { builder } = this;
    const vue = builder.shared('vue', { kind: 'import', specifier: 'vue' });
    if (OF_LIBRARIES.test(name)) return vue;
    // The project may state the type of a plugin's member in `declare module 'vue'`.
    const value = builder.add(
      name === '$refs'
        ? { kind: 'object', members: this.refs, line: 0 }
        : { kind: 'logical', operator: '??', left: builder.member(vue, name), right: UNKNOWN_EXPR },
    );
    return builder.shared(name, { kind: 'object', members: [{ name, node: builder.owner, value }], line: 0 });
  }

  private readOption(option: string, value: ExprId): void {
    const { builder } = this;
    const resultOf = (callee: ExprId): ExprId => builder.add({ kind: 'call', callee, args: [], line: 0 });
    if (option === 'name') this.ownName = pascalCase(stringAt(builder, value) ?? '');
    else if (option === 'props')
      for (const { name, type } of propertiesIn(builder, value))
        this.members.set(name, builder.add({ kind: 'local', value: UNKNOWN_EXPR, type }));
    else if (option === 'mixins' || option === 'extends')
      for (const mixin of itemsOf(builder, value))
        this.inherited.push(builder.member(mixin, 'methods'), resultOf(builder.member(mixin, 'data')));
    if (/^(methods|computed|watch)$/.test(option)) this.holders.add(idBehind(builder, value));
    for (const { name, value: member = UNKNOWN_EXPR } of slotsOf(builder, value)) {
      if (option === 'computed' || option === 'watch') this.holders.add(member);
      if (name === '...') continue;
      if (option === 'components') this.components.set(pascalCase(name), member);
      else if (/^(methods|filters|data|setup)$/.test(option)) this.members.set(name, member);
      else if (option === 'computed') this.members.set(name, resultOf(valueIn(builder, member, 'get') ?? member));
    }
  }
}
