// Marks the files that a Nuxt app finds by their paths.
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';

export function markForNuxt(builder: FactsBuilder): void {
  const { path } = builder;
  if (/(^|\/)nuxt\.config\.m?[jt]s$/.test(path)) builder.mark(mark.nuxt('config'), UNKNOWN_EXPR, path);
  else if (/(^|\/)(composables|utils|stores|shared\/types)\//.test(path))
    builder.mark(mark.nuxt('imports'), UNKNOWN_EXPR, path);
}
