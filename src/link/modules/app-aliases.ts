// The aliases that SvelteKit and Nuxt write into a generated tsconfig, which is seldom there.
import { posix } from 'node:path';
import { mark } from '../../model/offers';
import type { Config, Project } from '../project';
import type { Settings } from './compiler-settings';
import { exportedConfig, pluginOptions, recordIn } from './written-config';

function aliasesIn(project: Project, path: string): Config {
  const { alias, kit, srcDir } =
    pluginOptions(project, path, /^@sveltejs\/kit\/vite$/) ?? exportedConfig(project, path);
  return { '~': srcDir, '@': srcDir, ...recordIn(alias ?? recordIn(kit).alias) };
}

/** Of the app in a package's folder. */
export function appAliases(project: Project, folder: string): Pick<Settings, 'paths'> {
  const configs = project.markedPaths(mark.appConfig).filter((path) => posix.dirname(path) === folder);
  const paths: Settings['paths'] = [];
  for (const [name, target] of configs.flatMap((path) => Object.entries(aliasesIn(project, path)))) {
    if (typeof target !== 'string') continue;
    for (const rest of name.endsWith('*') ? [''] : ['', '/*'])
      paths.push([name + rest, [posix.join(folder, target + rest)]]);
  }
  return { paths };
}
