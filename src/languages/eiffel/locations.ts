// The locations in an ECF, as far as the file itself tells where they are.
import { posix } from 'node:path';
import type { Location } from './terms';

const VARIABLE = /\$(?:\{([^}]*)\}|\((\w+)\)|(\w+))/g;
const DEEPEST_VARIABLE = 4;
const LONGEST_PATH = 1000;

function expand(text: string, variables: ReadonlyMap<string, string>, depth = 0): string {
  return text.slice(0, LONGEST_PATH).replace(VARIABLE, (_, braced?: string, bracketed?: string, bare?: string) => {
    const name = (braced ?? bracketed ?? bare!).toUpperCase();
    const value = name === 'ECF_CONFIG_PATH' ? '.' : variables.get(name);
    return value === undefined || depth >= DEEPEST_VARIABLE || text.length > LONGEST_PATH
      ? '*'
      : expand(value, variables, depth + 1);
  });
}

function tidy(...pieces: string[]): string {
  return posix.join(...pieces).replace(/\/$/, '') || '.';
}

/** `$|` stands for `outer`, the cluster around this one. */
export function locate(
  ecf: string,
  written: string,
  variables: ReadonlyMap<string, string>,
  outer?: Location,
): Location {
  const text = expand(written.trim(), variables).replaceAll('\\', '/');
  if (outer && text.startsWith('$|')) return { path: tidy(outer.path, text.slice(2)), isLoose: outer.isLoose };
  // The environment, IRON's packages and the author's disk are not known here.
  const unknown = /^(\*\/|\*$|iron:|[a-z]:\/|\/)/i.exec(text);
  if (!unknown) return { path: tidy(posix.dirname(ecf), text) };
  return { path: tidy('.', text.slice(unknown[0].length).replaceAll(':', '/')), isLoose: true };
}
