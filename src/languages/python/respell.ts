// Python that is newer than the grammar, spelled so that it parses. Every character keeps its place.
import { blank } from '../tree/unbalanced';

const TYPE_PARAMETERS = /^[ \t]*(?:(?:async )?def|class|type) +\w+\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/gm;
const DEFAULT = /=(?:[^[\],]|\[(?:[^[\]]|\[[^[\]]*\])*\])*/g;
const LAZY_IMPORT = /^([ \t]*)lazy (import|from)\b/gm;

export function respell(text: string): string {
  return text.replace(TYPE_PARAMETERS, (header) => header.replace(DEFAULT, blank)).replace(LAZY_IMPORT, '$1$2     ');
}
