// Which files an `#include` names. The include path is not known without the build, so it is told from the folders.
import { posix } from 'node:path';
import { cppMark, includedPath, MODULE } from '../../../languages/cpp/keys';
import { languageOf } from '../../../model/languages';
import { foldersUpFrom, nearestTo, type Project } from '../../project';

const SYSTEM_HEADER =
  /^((assert|ctype|dirent|endian|err|errno|fcntl|float|getopt|glob|inttypes|io|limits|locale|malloc|math|memory|poll|process|pthread|regex|sched|search|semaphore|setjmp|signal|std(arg|atomic|bool|def|int|io|lib)|strings?|syslog|termios|threads|time|unistd|wchar|windows)\.h|sys\/.*)$/;
const ON_INCLUDE_PATH = /(^|(^|\/)(inc|includes?|src|lib|public)\/)$/;

/** The nearest, and of those the ones that share most words with the asker's folders: `win.h` for `src/win/`. */
export function closestTo<Item>(path: string, items: readonly Item[], pathOf: (item: Item) => string): readonly Item[] {
  if (items.length <= 1) return items;
  const words = new Set(posix.dirname(path).split('/'));
  const nearest = nearestTo(path, items, pathOf);
  const scores = nearest.map(
    (item) =>
      new Set(
        pathOf(item)
          .split(/[/._-]/)
          .filter((word) => words.has(word)),
      ).size,
  );
  const best = Math.max(...scores);
  return nearest.filter((_, index) => scores[index] === best);
}

/** Several where the build decides among them. */
export function includedFiles(project: Project, importer: string, specifier: string): readonly string[] {
  const isQuoted = !specifier.startsWith('<');
  const written = includedPath(specifier);
  const namesakes = project.markedPaths(cppMark.file(posix.basename(written))).filter((path) => path !== importer);
  if (specifier.startsWith(MODULE)) return closestTo(importer, namesakes, (path) => path);
  const beside = posix.join(importer, '..', written);
  if (isQuoted && namesakes.includes(beside)) return [beside];
  if (!isQuoted && SYSTEM_HEADER.test(written)) return [];
  const suffix = posix.normalize(written).replace(/^(\.\.\/)+/, '');
  const folderOf = (path: string): string => path.slice(0, -suffix.length);
  const above = foldersUpFrom(posix.dirname(importer)).map((folder) => (folder === '.' ? '' : `${folder}/`));
  const fitting = namesakes.filter((path) => `/${path}`.endsWith(`/${suffix}`));
  const likely = fitting.filter((path) => above.includes(folderOf(path)) || ON_INCLUDE_PATH.test(folderOf(path)));
  const isLibrary = SYSTEM_HEADER.test(written) || (!isQuoted && !suffix.includes('/'));
  return closestTo(importer, likely.length > 0 || isLibrary ? likely : fitting, (path) => path);
}

/** For a header that was not found. One in a folder that the project lacks is a library's. */
export function shouldBeOurs(project: Project, importer: string, specifier: string): boolean {
  if (SYSTEM_HEADER.test(specifier) || languageOf(specifier) !== 'cpp') return false;
  const folder = posix.dirname(specifier);
  return (
    /^\.\.?(\/|$)/.test(folder) ||
    foldersUpFrom(posix.dirname(importer)).some((root) => project.hasFolder(posix.join(root, folder)))
  );
}
