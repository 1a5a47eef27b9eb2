// The widgets that a route's builder shows.
import type { Linker } from '../../link/linker';
import { resultOf } from '../../link/values/calls';
import { argumentFor } from '../../link/values/parameters';
import type { Lazy, Value } from '../../link/values/value';
import type { Source } from '../../model/graph';
import type { Target } from '../claims';
import type { Output } from '../framework';
import { constructionOf } from './classes';

/** The arguments in which pages, transitions and providers hold what they wrap. */
const CONTENT = ['child', 'builder', 'pageBuilder', 'body', 'page', 'screen', 'widget'];
const DEEPEST_WRAPPING = 8;

function shownBy(linker: Linker, value: Value, depth: number): string[] {
  const { values } = linker;
  if (depth > DEEPEST_WRAPPING) return [];
  const inside = (content: Lazy | undefined): string[] =>
    content ? values.of(content).flatMap((option) => shownBy(linker, option.value, depth + 1)) : [];
  const contentOf = (args: Lazy[] = []): string[] =>
    CONTENT.flatMap((name) => inside(argumentFor(args, undefined, name)));
  if (value.kind === 'function') return inside(resultOf(values, value));
  if (value.kind === 'library') return contentOf(value.call?.args);
  if (value.kind !== 'instance' && value.kind !== 'class') return [];
  const { id, type } = linker.node(value.file, value.expr.node);
  const args = value.kind === 'instance' ? value.args : undefined;
  if (type === 'component') return [id, ...contentOf(args)];
  // A page class of the project, which may take its widget first.
  return [...contentOf(args), ...inside(args?.[0]), ...contentOf(constructionOf(linker, value)?.call.args)];
}

export function screensOf({ linker }: Output, builders: (Lazy | undefined)[], source: Source): Target[] {
  const ids = builders.flatMap((builder) =>
    linker.values.of(builder).flatMap(({ value }) => shownBy(linker, value, 0)),
  );
  return [...new Set(ids)].map((id) => ({ id, source }));
}
