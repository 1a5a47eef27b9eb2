import type { FactsBuilder } from './facts-builder';
import type { GrammarName } from './tree/grammars';

export interface FrontEnd {
  files: RegExp;
  /** Its files have nodes in the graph, and do not only configure others. */
  isSource: boolean;
  grammars?: readonly GrammarName[];
  lower(builder: FactsBuilder, text: string): void;
}
