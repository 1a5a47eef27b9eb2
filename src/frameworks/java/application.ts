// The Spring Boot applications that serve a controller, and what their settings put before each path.
import { posix } from 'node:path';
import { settingKey } from '../../languages/java/settings';
import { modulesSeenFrom } from '../../link/languages/java/packages';
import type { Linker } from '../../link/linker';
import type { Config } from '../../link/project';
import { mark } from '../../model/offers';
import type { App } from '../claims';
import type { Output } from '../framework';

/** The later outranks the earlier. */
const SETTINGS_FILES = ['', 'config/'].flatMap((folder) =>
  ['yaml', 'yml', 'properties'].map((extension) => `src/main/resources/${folder}application.${extension}`),
);
const PREFIXES = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.webflux.base-path',
  'spring.mvc.servlet.path',
];
const PLACEHOLDER = /\$\{([^{}:]*)(?::([^{}]*))?\}/g;
const MOST_SUBSTITUTIONS = 4;

export interface Application {
  app: App;
  settings: Config;
  /** Undefined where it is not known. */
  prefix: string | undefined;
}

/** Fills in `${key}` and `${key:default}`. Undefined if one stays open. */
export function filledIn(text: string, settings: Config): string | undefined {
  for (let round = 0; round < MOST_SUBSTITUTIONS && text.length < 1000; round++)
    text = text.replace(PLACEHOLDER, (whole, key: string, fallback?: string) => {
      const value = settings[settingKey(key)];
      return typeof value === 'string' ? value : (fallback ?? whole);
    });
  return /[$#]\{/.test(text) ? undefined : text;
}

function settingsIn({ project }: Linker, folder: string): Config | undefined {
  const found = SETTINGS_FILES.flatMap((name) => project.config(posix.join(folder, name)) ?? []);
  return found.length > 0 ? (Object.assign({}, ...found) as Config) : undefined;
}

function applicationIn(folder: string, settings: Config): Application {
  const setting = (key: string): string | undefined => filledIn(`\${${key}:}`, settings);
  const prefixes = PREFIXES.map(setting);
  const port = /^\d+$/.exec(setting('server.port') ?? '')?.[0];
  return {
    app: { id: folder, folder, port },
    settings,
    prefix: prefixes.includes(undefined) ? undefined : prefixes.join('/'),
  };
}

/** A module without settings of its own is served by those that have some and depend on it. */
export function applicationsOf({ linker, file }: Output): Application[] {
  const { project, names } = linker;
  const folder = /^(?:(.*)\/)?src\/main\//.exec(file.path)?.[1] ?? project.packageOf(file.path);
  const own = settingsIn(linker, folder);
  const manifest = own ? undefined : project.manifestOf('java', file.path);
  const hosts = (manifest === undefined ? [] : project.markedPaths(mark.manifest('java'))).flatMap((path) => {
    const settings = settingsIn(linker, posix.dirname(path));
    return settings && modulesSeenFrom(names, path).includes(manifest!)
      ? applicationIn(posix.dirname(path), settings)
      : [];
  });
  return hosts.length > 0 ? hosts : [applicationIn(folder, own ?? {})];
}
