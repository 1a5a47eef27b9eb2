// Which folders Next reads, and which URL a file in them has.
import { posix } from 'node:path';
import type { Linker } from '../../link/linker';
import { dependencyRange } from '../../link/modules/packages';
import { call as callOf } from '../../link/values/built-ins';
import type { Options } from '../../link/values/value';

export interface NextFile {
  /** The folder of the Next project. */
  root: string;
  router: 'app' | 'pages';
  /** The router's own folder, and the folders below it down to the file. */
  base: string;
  folders: string[];
  /** The file's name without its page extension. */
  stem: string;
  extensions: string[];
  basePath: string;
}

const DEFAULT_EXTENSIONS = ['tsx', 'ts', 'jsx', 'js'];
const INTERCEPTION = /^(\(\.{1,3}\))+/;

/** A setting of `next.config`, which plugins may wrap. */
function setting(linker: Linker, configs: Options, name: string): string[] {
  const { values } = linker;
  return configs.flatMap((option) => {
    const { value } = option;
    if (value.kind !== 'library' && value.kind !== 'function')
      return values.strings(values.flatten(values.member([option], name)));
    const inner = value.kind === 'library' ? values.of(value.call?.args[0]) : callOf(values, [option]);
    return linker.tracker.step([], () => setting(linker, inner, name));
  });
}

export function projectAt(linker: Linker, root: string): Pick<NextFile, 'extensions' | 'basePath'> | undefined {
  const { project, names, values } = linker;
  const path = project.findSource(posix.join(root, 'next.config'));
  if (path === undefined && !dependencyRange(project.config(posix.join(root, 'package.json')), 'next'))
    return undefined;
  const config = path === undefined ? [] : values.ofMeaning(names.exportOf(project.file(path), 'default'));
  const extensions = setting(linker, config, 'pageExtensions');
  const basePaths = new Set(setting(linker, config, 'basePath'));
  return {
    extensions: (extensions.length > 0 ? extensions : DEFAULT_EXTENSIONS).map((extension) => `.${extension}`),
    basePath: basePaths.size === 1 ? [...basePaths][0]! : '',
  };
}

export function locate(linker: Linker, path: string): NextFile | undefined {
  const segments = path.split('/');
  const name = segments.pop()!;
  // From the inside out, since a Next project may lie in another's `app` folder.
  for (let index = segments.length - 1; index >= 0; index--) {
    const router = segments[index];
    if (router !== 'app' && router !== 'pages') continue;
    const above = segments.slice(0, index).join('/') || '.';
    const roots = segments[index - 1] === 'src' ? [above, posix.dirname(above)] : [above];
    for (const root of roots) {
      const found = projectAt(linker, root);
      if (!found) continue;
      const extension = found.extensions.find((candidate) => name.endsWith(candidate));
      const isHidden = root !== above && linker.project.hasFolder(posix.join(root, router));
      if (!extension || isHidden || name.endsWith('.d.ts')) return undefined;
      return {
        ...found,
        root,
        router,
        base: posix.join(above, router),
        folders: segments.slice(index + 1),
        stem: name.slice(0, -extension.length),
      };
    }
  }
  return undefined;
}

function urlSegment(name: string): string {
  return name.replace(/^\[\[?\.\.\.(.+?)\]\]?$/, ':$1*').replace(/^\[(.+)\]$/, ':$1');
}

export function pagesUrl({ folders, stem }: NextFile): string {
  return `/${[...folders, ...(stem === 'index' ? [] : [stem])].map(urlSegment).join('/')}`;
}

/** Undefined below a private folder. An intercepting route has the URL that it intercepts. */
export function appUrl({ folders }: NextFile): string | undefined {
  let segments: string[] = [];
  for (const folder of folders) {
    if (folder.startsWith('_')) return undefined;
    const marker = INTERCEPTION.exec(folder)?.[0] ?? '';
    if (folder.startsWith('@') || (!marker && /^\(.*\)$/.test(folder))) continue;
    segments = marker === '(...)' ? [] : segments.slice(0, segments.length - (marker.split('(..)').length - 1));
    segments.push(urlSegment(folder.slice(marker.length)).replace(/^%5F/i, '_'));
  }
  return `/${segments.join('/')}`;
}
