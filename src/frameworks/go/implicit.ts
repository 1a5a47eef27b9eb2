// What Go connects without a word in the source: methods to interfaces, and a blank import to its package's files.
import { isDeclared } from '../../link/languages/go/method-sets';
import { type Implementation, Satisfaction } from '../../link/languages/go/satisfaction';
import type { Linker } from '../../link/linker';
import { declaredType } from '../../link/types/type';
import { groupBy } from '../../model/collections';
import type { ClassExpr } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import type { GraphEdge } from '../../model/graph';
import { mark } from '../../model/offers';
import type { Framework, Output } from '../framework';
import { passOnRouters } from './servers';

const DOUBT: Partial<GraphEdge> = { confidence: 0.8, reason: "the interface embeds a library's, which is not read" };

const satisfaction = ({ types }: Linker): Satisfaction => new Satisfaction(types);

function addOverride(out: Output, { method, demanded, unread }: Implementation): void {
  const doubt = unread.length > 0 ? DOUBT : undefined;
  const [from, to] = [out.linker.nodeOf(method).id, out.linker.nodeOf(demanded).id];
  if (from === out.from) out.edge('overrides', to, doubt);
  else out.foreignEdge(from, 'overrides', to, doubt);
  passOnRouters(out, demanded, method);
}

function addMethods(out: Output, expr: ClassExpr): void {
  const { file, linker } = out;
  const targets = linker.types.additions.targetsOf({ file, expr }).filter(isDeclared);
  const all = targets.flatMap((type) => linker.service(satisfaction).of(type.file, type.expr));
  const implementations = groupBy(all, ({ method }) => method.slot);
  for (const slot of expr.members) {
    out.enter(slot.node, file.facts.declarations[slot.node]!.line);
    for (const one of implementations.get(slot) ?? []) addOverride(out, one);
  }
}

function addBlankImports(out: Output): void {
  const { file, linker } = out;
  for (const { specifier, line, bindsNames } of file.facts.imports) {
    const module = bindsNames ? undefined : linker.names.module(file, specifier);
    if (module?.kind !== 'module') continue;
    out.enter(FILE_NODE, line);
    for (const path of linker.project.markedPaths(mark.space('go', module.space!)))
      if (!path.endsWith('_test.go')) out.edge('imports', path);
  }
}

export const implicitLinks: Framework = {
  languages: ['go'],

  file(out) {
    const { file, linker } = out;
    const prefix = mark.adds('go', '');
    addBlankImports(out);
    for (const [key, id] of file.facts.marks)
      if (key.startsWith(prefix)) linker.tracker.metered(() => addMethods(out, file.expr(id) as ClassExpr));
  },

  /** A promoted method may satisfy an interface only together with those of the type that embeds it. */
  declaration({ file, slot }, out) {
    const expr = slot.declares && file.expr(slot.declares[0]!);
    if (expr?.kind !== 'class' || !expr.bases) return;
    if (slot.traits?.[0] === 'interface') return;
    const type = declaredType('structure', file, expr);
    const own = new Set(out.linker.types.additions.to(type).flatMap((addition) => addition.expr.members));
    for (const one of out.linker.service(satisfaction).of(file, expr))
      if (!own.has(one.method.slot) && one.method.slot.own) addOverride(out, one);
  },
};
