// What the names and the tags in a Vue template mean: the bindings of `<script setup>`, or else the component's options.
import { camelCase, pascalCase } from '../../model/casing';
import { type CallExpr, type Expr, type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ts } from '../typescript/compiler';
import { ComponentLowering } from './lowering';
import type { Script } from './scripts';
import { isBuiltInComponent, isNativeTag } from './vue-tags';

/** The globals that a template may name, and the properties that Vue and its plugins add to every instance. */
const OF_LIBRARIES =
  /^(\$.*|Infinity|NaN|is(Finite|NaN)|parse(Float|Int)|(de|en)codeURI(Component)?|Math|Number|Date|Array|Object|Boolean|String|RegExp|Map|Set|JSON|Intl|BigInt|console|Error|Symbol|require)$/;
const MOST_STEPS = 8;

function namesImportedAsTypes(scripts: readonly Script[]): string[] {
  return scripts
    .flatMap(({ pieces }) => pieces)
    .flatMap(({ statement }) => {
      const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
      const bindings = clause?.namedBindings;
      const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
      return clause?.phaseModifier === ts.SyntaxKind.TypeKeyword
        ? [clause.name?.text ?? '', ...named.map(({ name }) => name.text)]
        : named.filter(({ isTypeOnly }) => isTypeOnly).map(({ name }) => name.text);
    });
}

export class VueInstance {
  private readonly members = new Map<string, ExprId>();
  private readonly components = new Map<string, ExprId>();
  private readonly types: Set<string>;
  private ownName: string | undefined;
  /** The properties, where their type is declared in another file and so any name may be one. */
  private openProperties: ExprId | undefined;

  constructor(
    private readonly cx: ComponentLowering,
    scripts: readonly Script[],
    exported: ExprId,
    private readonly isSetup: boolean,
  ) {
    this.types = new Set(namesImportedAsTypes(scripts));
    this.readOptions(exported);
    cx.builder.facts.exprs.slice().forEach((expr, id) => {
      const callee = expr.kind === 'call' ? cx.builder.expr(expr.callee) : undefined;
      if (callee?.kind !== 'name') return;
      if (callee.name === 'defineProps') this.readProperties(expr as CallExpr, id);
      if (callee.name === 'defineOptions') this.readOptions(id);
    });
  }

  /** The walk over the template, which sees the variables of the scripts only with `<script setup>`. */
  templateLowering(): ComponentLowering {
    const cx = new ComponentLowering(this.cx.builder);
    cx.locals.outerTypes = this.cx.locals;
    cx.locals.implicit = (name) => this.meaningOf(name);
    return cx;
  }

  /** Undefined for an element, and for the component itself. */
  componentOf(tag: string): ExprId | undefined {
    const [first = '', ...rest] = tag.split('.');
    if (isNativeTag(tag)) return undefined;
    const bound = this.bindingOf(first);
    if (bound === undefined) return this.registeredAs(tag);
    return rest.reduce((object, name) => this.cx.builder.member(object, name), bound);
  }

  registeredAs(tag: string): ExprId | undefined {
    const name = pascalCase(tag);
    if (isNativeTag(tag) || name === this.ownName) return undefined;
    return this.components.get(name) ?? (isBuiltInComponent(name) ? undefined : this.cx.unknownTag(name));
  }

  /** In `<script setup>`, under any spelling. An import comes before a variable, as a constant does for Vue. */
  bindingOf(written: string): ExprId | undefined {
    const { builder, locals } = this.cx;
    const spellings = this.isSetup ? [written, camelCase(written), pascalCase(written)] : [];
    const imported = spellings.find((name) => this.isImported(name));
    if (imported !== undefined) return builder.name(imported);
    const local = spellings.findLast((name) => locals.find(name));
    return local === undefined ? undefined : this.variable(local);
  }

  private isImported(name: string): boolean {
    return this.cx.builder.slots.has(name) && !this.types.has(name);
  }

  /** As code sees it that runs after the script. */
  private variable(name: string): ExprId {
    const { locals } = this.cx;
    return locals.inFunction(() => locals.read(name));
  }

  private meaningOf(name: string): ExprId | undefined {
    if (this.isSetup && this.cx.locals.find(name)) return this.variable(name);
    if (this.isSetup && this.isImported(name)) return undefined;
    const member = this.members.get(name);
    if (member !== undefined || OF_LIBRARIES.test(name)) return member;
    // What is left comes from a mixin or a spread, or in `<script setup>` may be imported automatically.
    const owner = this.isSetup ? this.openProperties : UNKNOWN_EXPR;
    return owner === undefined ? undefined : this.cx.builder.member(owner, name);
  }

  /** The expression behind any locals and names of local types. */
  private behind(id: ExprId | undefined): Expr {
    let expr = this.cx.builder.expr(id ?? UNKNOWN_EXPR);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      if (expr.kind !== 'local' && expr.kind !== 'typeName' && expr.kind !== 'alias') break;
      const inner = expr.kind === 'local' ? expr.value : expr.kind === 'alias' ? expr.type : expr.target;
      expr = this.cx.builder.expr(inner ?? UNKNOWN_EXPR);
    }
    return expr;
  }

  /** Of an object, or of those that a function returns. */
  private slotsOf(id: ExprId | undefined): Slot[] {
    const expr = this.behind(id);
    const objects = expr.kind === 'function' ? (expr.returns ?? []).map((result) => this.behind(result.expr)) : [expr];
    return objects.flatMap((object) => (object.kind === 'object' ? object.members : []));
  }

  private readProperties({ typeArguments, args }: CallExpr, id: ExprId): void {
    const declared = this.behind(typeArguments?.[0] ?? args[0]);
    const slots = declared.kind === 'shape' || declared.kind === 'object' ? declared.members : undefined;
    for (const { name } of slots ?? []) this.members.set(name, this.cx.builder.member(id, name));
    for (const item of declared.kind === 'array' ? declared.items : []) {
      const name = this.behind(item);
      if (name.kind === 'literal') this.members.set(String(name.value), this.cx.builder.member(id, String(name.value)));
    }
    const isClosed = declared.kind === 'shape' ? !declared.extends?.length : (slots ?? declared.kind === 'array');
    if (!isClosed) this.openProperties = id;
  }

  /** Of an object, of `defineComponent(…)` and its like, or of a class with a decorator. */
  private readOptions(id: ExprId): void {
    const { builder } = this.cx;
    const expr = this.behind(id);
    const maker = expr.kind === 'class' ? this.behind(expr.decorators?.[0]) : expr;
    for (const { name: option, value } of this.slotsOf(maker.kind === 'call' ? maker.args[0] : id)) {
      const given = this.behind(value);
      if (option === 'name' && given.kind === 'literal') this.ownName = pascalCase(String(given.value));
      for (const { name, value: member = UNKNOWN_EXPR } of this.slotsOf(value)) {
        if (option === 'components') this.components.set(pascalCase(name), member);
        else if (/^(methods|filters|data|setup)$/.test(option)) this.members.set(name, member);
        else if (option === 'computed')
          this.members.set(name, builder.add({ kind: 'call', callee: member, args: [], line: 0 }));
      }
    }
    if (expr.kind !== 'class') return;
    const instance = builder.add({ kind: 'this', owner: builder.facts.exprs.indexOf(expr) });
    for (const { name } of expr.members) this.members.set(name, builder.member(instance, name));
  }
}
