// Next's middleware, which runs before the routes and endpoints that its matcher names.
import { posix } from 'node:path';
import type { Output } from '../framework';
import { joinPaths } from '../paths';
import { exportTarget } from '../screens/exports';
import { projectAt } from './app-folder';

/** The usual way to say "all but": `/((?!api|_next).*)`. */
const ALL_BUT = /^\/\(\(\?!(.*)\)\.\*\)$/;

export function claimMiddleware(out: Output): void {
  const { file, linker } = out;
  const { values, names } = linker;
  const [, folder = '.', stem] = /^(?:(.*?)\/)??(?:src\/)?(middleware|proxy)\.[jt]s$/.exec(file.path) ?? [];
  const target =
    stem &&
    projectAt(linker, posix.normalize(folder)) &&
    (exportTarget(out, file, stem, true) ?? exportTarget(out, file, 'default', true));
  if (!target) return;
  const matchers = values.flatten(values.member(values.ofMeaning(names.exportOf(file, 'config')), 'matcher'));
  const patterns = matchers.flatMap((option) =>
    values.strings(option.value.kind === 'object' ? values.member([option], 'source') : [option]),
  );
  for (const pattern of patterns.length > 0 ? patterns : ['/*']) {
    const excluded = ALL_BUT.exec(pattern)?.[1]
      ?.split('|')
      .filter((start) => /^[\w/-]+$/.test(start));
    const path = excluded ? '/:rest*' : joinPaths(pattern.replace(/\/?\(.*$/, '/*'));
    out.claim({
      kind: 'interceptor',
      app: folder,
      path,
      excluded: excluded?.map((start) => `/${start}`) ?? [],
      target,
    });
  }
}
