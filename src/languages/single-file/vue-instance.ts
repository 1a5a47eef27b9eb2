// What the names and the tags in a Vue template mean: the bindings of `<script setup>`, or else the component's options.
import { camelCase, pascalCase } from '../../model/casing';
import { type CallExpr, type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { ts } from '../typescript/compiler';
import { ComponentLowering } from './lowering';
import type { Script } from './scripts';
import { propertiesIn, VueOptions } from './vue-options';
import { isBuiltInComponent, isNativeTag } from './vue-tags';
import { behind, namedCalls, slotsOf, stringAt } from './written';

/** The globals that a template may name. */
const GLOBALS =
  /^(Infinity|NaN|is(Finite|NaN)|parse(Float|Int)|(de|en)codeURI(Component)?|Math|Number|Date|Array|Object|Boolean|String|RegExp|Map|Set|JSON|Intl|BigInt|console|Error|Symbol|require)$/;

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
  /** The names that a parent can reach through a `ref`. */
  readonly exposed: string[];
  private readonly options: VueOptions;
  private readonly self: ExprId;
  private readonly types: Set<string>;
  private readonly templateRefs = new Map<string | undefined, CallExpr>();
  /** The properties, where their type is declared in another file and so any name may be one. */
  private openProperties: ExprId | undefined;

  constructor(
    private readonly cx: ComponentLowering,
    scripts: readonly Script[],
    exported: ExprId,
    private readonly isSetup: boolean,
  ) {
    const { builder } = cx;
    this.types = new Set(namesImportedAsTypes(scripts));
    this.options = new VueOptions(builder);
    this.options.read(exported);
    this.exposed = [...this.options.members.keys()];
    for (const { name, call, id } of namedCalls(builder)) {
      const [first] = call.args;
      if (name === 'defineProps') this.readProperties(call, id);
      else if (name === 'defineOptions') this.options.read(id);
      else if (name === 'defineExpose') this.exposed = slotsOf(builder, first).map((slot) => slot.name);
      else if (name === 'useTemplateRef') this.templateRefs.set(stringAt(builder, first), call);
    }
    this.self = this.options.makeInstance();
  }

  /** Gives what `ref="name"` fills the type of the element or the component, unless the script states one. */
  noteRef(name: string, type: ExprId): void {
    const { builder, locals } = this.cx;
    this.options.refs.push({ name, node: builder.owner, type });
    const made = this.templateRefs.get(name) ?? behind(builder, locals.find(name)?.declared);
    if (made.kind === 'call' && (made.typeArguments?.[0] ?? UNKNOWN_EXPR) === UNKNOWN_EXPR) made.typeArguments = [type];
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
    if (isNativeTag(tag) || name === this.options.ownName) return undefined;
    return this.options.components.get(name) ?? (isBuiltInComponent(name) ? undefined : this.cx.unknownTag(name));
  }

  /** In `<script setup>`, under any spelling. An import comes before a variable, as a constant does for Vue. */
  bindingOf(written: string): ExprId | undefined {
    const { locals } = this.cx;
    const spellings = this.isSetup ? [written, camelCase(written), pascalCase(written)] : [];
    const imported = spellings.find((name) => this.isImported(name));
    if (imported !== undefined) return this.importedAs(imported);
    const local = spellings.findLast((name) => locals.find(name));
    return local === undefined ? undefined : this.variable(local);
  }

  /** Nuxt's `#components` exports what it would find for a tag. */
  private importedAs(name: string): ExprId {
    const { builder } = this.cx;
    const source = builder.expr(builder.slots.get(name)!.alias ?? UNKNOWN_EXPR);
    const tag = source.kind === 'import' && source.specifier === '#components' ? source.name : undefined;
    return tag === undefined || isBuiltInComponent(tag) ? builder.name(name) : this.cx.unknownTag(tag);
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
    const { builder } = this.cx;
    const member = this.options.members.get(name);
    if (member !== undefined || GLOBALS.test(name)) return member;
    if (name.startsWith('$')) return builder.member(this.options.holderOf(name), name);
    // What is left comes from a mixin or a spread, or in `<script setup>` may be imported automatically.
    const owner = this.isSetup ? this.openProperties : this.self;
    return owner === undefined ? undefined : builder.member(owner, name);
  }

  private readProperties(call: CallExpr, id: ExprId): void {
    const { builder } = this.cx;
    const [given] = call.args;
    const isWrittenOut = /^(object|array)$/.test(behind(builder, given).kind);
    if (isWrittenOut) call.typeArguments ??= [builder.add({ kind: 'shape', members: propertiesIn(builder, given!) })];
    const declared = behind(builder, call.typeArguments?.[0]);
    const names = declared.kind === 'shape' ? declared.members.map(({ name }) => name) : [];
    for (const name of names) this.options.members.set(name, builder.member(id, name));
    if (declared.kind !== 'shape' || declared.extends?.length || names.includes('...')) this.openProperties = id;
  }
}
