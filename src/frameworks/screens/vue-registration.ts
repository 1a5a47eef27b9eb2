// The ways in which a Vue app gives a component a tag for all its templates.
import type { Lazy } from '../../link/values/value';
import { type CallExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { Output } from '../framework';
import { componentsAmong } from './single-file-values';
import { registerTag } from './vue-tags';

/** `app.component(name, X)`. */
export function register(out: Output, name: Lazy | undefined, component: Lazy | undefined): void {
  const { linker } = out;
  const options = linker.values.of(component);
  const components = componentsAmong(options, linker);
  const ids = components.length > 0 ? components : options.map(({ place }) => place && linker.nodeOf(place).id);
  const names = linker.values.strings(name);
  // In a loop, nothing says which name goes with which component.
  if (names.length !== 1 || (!ids.some(Boolean) && options.some(({ value }) => value.kind !== 'library'))) return;
  for (const id of ids) registerTag(out, names[0]!, id);
}

/** `install(app)` in plain JavaScript does not say what `app` is, but it is given a Vue file under a name. */
export function registerOnParameter({ callee, args }: CallExpr, out: Output): void {
  const { file, linker } = out;
  const member = args.length === 2 && !file.isTest ? file.expr(callee) : undefined;
  if (member?.kind !== 'member' || member.name !== 'component') return;
  if (file.expr(member.object).kind !== 'parameter' || linker.types.typeOf(file, member.object).kind !== 'unknown')
    return;
  const [name, component] = args.map((id) => linker.values.evaluate(file, id));
  if (componentsAmong(component!, linker).some((id) => id.includes('.vue#'))) register(out, name, component);
}

/** `Name: typeof import('./Name.vue')['default']` in `declare module 'vue'`, as `GlobalComponents` has it. */
export function registerDeclared(out: Output): void {
  const { file, linker } = out;
  for (const id of [...file.marked(mark.augments('vue')), ...file.marked(mark.augments('@vue/runtime-core'))]) {
    const shape = file.expr(id);
    for (const { name, type = UNKNOWN_EXPR } of shape.kind === 'shape' ? shape.members : []) {
      const whole = file.expr(type);
      const query = whole.kind === 'indexed' ? file.expr(whole.object) : whole;
      const key = whole.kind === 'indexed' ? file.expr(whole.key) : undefined;
      let meaning = query.kind === 'typeOf' && /^[A-Z]/.test(name) ? linker.names.meaningOf(file, query.of) : undefined;
      if (meaning && key?.kind === 'literal') meaning = linker.names.memberOf(meaning, String(key.value));
      if (meaning?.kind === 'place') registerTag(out, name, linker.nodeOf(meaning).id);
      else if (meaning?.kind === 'library' && !meaning.isMissing) registerTag(out, name, undefined);
    }
  }
}
