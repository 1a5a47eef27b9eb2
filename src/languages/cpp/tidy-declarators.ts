// What follows the head of a declaration: parameters, the words after them, initializers and a body.
import { AFTER_PARAMETERS, tidyParameters } from './tidy-heads';
import type { TokenList } from './token-list';
import { isReserved } from './tokens';

/** Yields the end of the declaration. `code` tidies a body or an initializer. */
export function tidyDeclarators(
  list: TokenList,
  start: number,
  to: number,
  isC: boolean,
  code: (from: number, to: number) => void,
): number {
  let stage: 'name' | 'suffixes' | 'result' | 'initializers' | 'value' = 'name';
  for (let at = start; at < to; at = list.next(at)) {
    const text = list.text(at);
    if (text === ';') return at + 1;
    if (stage === 'result' && list.text(at - 1) === 'decltype' && list.items(at).length > 1)
      list.drop(at + 1, list.items(at).at(-1)![0]);
    if (text === ':' && stage === 'name' && /^[={]$/.test(list.text(at + 2))) list.drop(at, at + 2);
    if (text === 'operator' && stage === 'name' && !list.isWord(at + 1)) at++;
    else if (text === '=') stage = 'value';
    else if (stage === 'value' || stage === 'initializers' || text === '{') {
      if (text === '{' || text === '(') code(text === '(' && stage === 'value' ? at - 1 : at, list.next(at));
      const isField = stage === 'initializers' && !/^([)}]|\.\.\.)$/.test(list.text(at - 1));
      const isBody =
        text === '{' && (stage === 'name' ? list.text(list.next(at) - 2) === ';' : stage !== 'value' && !isField);
      if (isBody && list.text(list.next(at)) !== 'catch') return list.next(at);
    } else if (text === '(' && stage !== 'result') {
      tidyParameters(list, at);
      if (isC) at = pastOldParameters(list, at, to);
      stage = 'suffixes';
    } else if (text === ':' && stage !== 'name') stage = 'initializers';
    else if (text === '->' || text === 'requires' || text === 'catch') stage = 'result';
    else if (text === ',' && stage === 'suffixes') stage = 'name';
    else if (list.isWord(at) && (stage === 'suffixes' ? !AFTER_PARAMETERS.test(text) : list.text(at - 1) === ']')) {
      if (isReserved(text)) continue;
      const end = list.pastCall(at);
      list.drop(at, end);
      at = end - 1;
    }
  }
  return to;
}

/** Drops the declarations in `int f(a) int a; { … }`. Yields the last token before the body, or else `opener`. */
function pastOldParameters(list: TokenList, opener: number, to: number): number {
  const from = list.next(opener);
  if (!list.isWord(from) || list.text(opener + 1) === 'void') return opener;
  const items = list.items(opener);
  if (items.length === 0 || items.some(([first, last]) => last !== first + 1)) return opener;
  let at = from;
  for (let left = items.length; at < to && left >= 0 && list.text(at) !== '{'; at = list.next(at))
    if (list.text(at) === ';') left--;
  if (list.text(at) !== '{' || list.text(at - 1) !== ';') return opener;
  list.drop(from, at);
  for (const [first, last] of items) list.wrap(first, last, 'int ', '');
  return at - 1;
}
