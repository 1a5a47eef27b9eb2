// Build constraints: whether two files can be part of one build.
import { PROCESSORS, SYSTEMS } from '../../../languages/go/scope';
import { unique } from '../../../model/collections';

const MOST_FREE_TAGS = 6;
const NOT_UNIX = /^(windows|plan9|js|wasip1|nacl|zos|)$/;
/** A system that has another's files too. */
const IMPLIED: Record<string, string> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };

function holds(tokens: readonly string[], isSet: (tag: string) => boolean): boolean {
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const single = (): boolean => {
    if (take('!')) return !single();
    if (!take('(')) return isSet(tokens[at++] ?? '');
    const value = any();
    take(')');
    return value;
  };
  const all = (): boolean => {
    let value = single();
    while (take('&&')) value = single() && value;
    return value;
  };
  const any = (): boolean => {
    let value = all();
    while (take('||')) value = all() || value;
    return value;
  };
  return any();
}

export function canCoincide(a: string, b: string): boolean {
  if (!a || !b || a === b) return true;
  const tokens = `${a}&&${b}`.match(/&&|\|\||[!()]|[\w.]+/g) ?? [];
  const tags = unique(tokens.filter((token) => /^\w/.test(token)));
  const free = tags.filter((tag) => tag !== 'unix' && !SYSTEMS.test(tag) && !PROCESSORS.test(tag));
  if (free.length > MOST_FREE_TAGS) return true;
  for (const system of ['', 'another unix', ...tags.filter((tag) => SYSTEMS.test(tag))]) {
    for (const processor of ['', ...tags.filter((tag) => PROCESSORS.test(tag))]) {
      const fixed = [system, IMPLIED[system], processor, NOT_UNIX.test(system) ? '' : 'unix'];
      for (let bits = 0; bits < 1 << free.length; bits++) {
        const isSet = (tag: string): boolean =>
          free.includes(tag) ? (bits & (1 << free.indexOf(tag))) !== 0 : fixed.includes(tag);
        if (holds(tokens, isSet)) return true;
      }
    }
  }
  return false;
}
