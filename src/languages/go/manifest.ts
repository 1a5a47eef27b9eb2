// `go.mod`.
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import { goMark, type GoModule } from './scope';

export function lowerManifest(builder: FactsBuilder, text: string): void {
  const module: GoModule = { path: '', requires: [], replaced: [] };
  let block: { verb: string; line: number } | undefined;
  text.split('\n').forEach((line, index) => {
    const words = (line.replace(/(^|\s)\/\/.*/, '').match(/"[^"]*"|=>|[()]|[^\s()]+/g) ?? []).map((word) =>
      word.replaceAll('"', ''),
    );
    const [verb, first] = block ? [block.verb, words[0]] : words;
    if (first === undefined) return;
    if (first === '(') block = words.includes(')') ? undefined : { verb: verb!, line: index + 1 };
    else if (first === ')') block = undefined;
    else if (verb === 'module') module.path = first;
    else if (verb === 'require') module.requires.push(first);
    else if (verb === 'replace') {
      const target = words.includes('=>') ? words[words.indexOf('=>') + 1] : undefined;
      if (target === undefined) builder.problem('a replace directive lacks "=>" and a target', index + 1);
      else if (/^\.\.?([/\\]|$)/.test(target)) module.replaced.push([first, target.replaceAll('\\', '/')]);
    }
  });
  if (block) builder.problem(`the ${block.verb} block is not closed`, block.line);
  if (module.path) builder.mark(goMark.module(module.path), UNKNOWN_EXPR, builder.path);
  // An empty one is the usual way to keep a folder out of a module.
  else if (/^\s*[^\s/]/m.test(text)) builder.problem('it has no module directive');
  builder.setScope(module);
}
