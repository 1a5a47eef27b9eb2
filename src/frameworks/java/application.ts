// The Spring Boot applications that serve a controller, and what their settings put before each path.
import { posix } from 'node:path';
import { settingKey, type Settings, type SettingsDocument } from '../../languages/java/settings';
import { modulesSeenFrom } from '../../link/languages/java/packages';
import type { Linker } from '../../link/linker';
import { mark } from '../../model/offers';
import type { App } from '../claims';
import type { Output } from '../framework';

/** The later outranks the earlier. */
const SETTINGS_FILES = ['bootstrap', 'application', 'config/application'];
const EXTENSIONS = ['yaml', 'yml', 'properties'];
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
  settings: Settings;
  /** Undefined where it is not known. */
  prefix: string | undefined;
}

/** Fills in `${key}` and `${key:default}`. Undefined if one stays open. */
export function filledIn(text: string, settings: Settings): string | undefined {
  for (let round = 0; round < MOST_SUBSTITUTIONS && text.length < 1000; round++)
    text = text.replace(PLACEHOLDER, (whole, key: string, fallback?: string) => {
      const value = settings[settingKey(key)];
      return typeof value === 'string' ? value : (fallback ?? whole);
    });
  return /[$#]\{/.test(text) ? undefined : text;
}

function documentsIn({ project }: Linker, folder: string, suffix = ''): SettingsDocument[] {
  return SETTINGS_FILES.flatMap((name) =>
    EXTENSIONS.flatMap((extension) => {
      const config = project.config(posix.join(folder, 'src/main/resources', `${name}${suffix}.${extension}`));
      return (config?.documents ?? []) as SettingsDocument[];
    }),
  );
}

function merged(documents: readonly SettingsDocument[]): Settings {
  return Object.assign({}, ...documents.map(({ values }) => values)) as Settings;
}

/** As they are when the application is started without arguments, with the profiles that they activate themselves. */
function settingsIn(linker: Linker, folder: string): Settings | undefined {
  const documents = documentsIn(linker, folder);
  if (documents.length === 0) return undefined;
  const plain = merged(documents.filter(({ profile }) => profile === undefined));
  const active: string[] =
    filledIn('${spring.profiles.active:${spring.profiles.default:default}}', plain)?.match(/[\w-]+/g) ?? [];
  return merged([
    ...documents.filter(({ profile }) => profile === undefined || active.includes(profile)),
    ...active.flatMap((profile) => documentsIn(linker, folder, `-${profile}`)),
  ]);
}

function applicationIn(folder: string, settings: Settings): Application {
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
