// Spring Boot's `application.properties` and `application.yml`, as flat tables.
import type * as Yaml from 'yaml';
import type { FactsBuilder } from '../facts-builder';

type Entry = [key: string, value: string];

export type Settings = Record<string, string>;

export interface SettingsDocument {
  /** The profile that must be active for it to hold. */
  profile?: string;
  values: Settings;
}

/** Such files hold secrets too, so only what can be part of an address is kept. */
const OF_AN_ADDRESS =
  /(path|prefix|base|version|mapping|endpoint)$|^(server\.port|spring\.profiles\.(active|default))$/;
const PATH = /^(\$\{[^:]*:)?\/[\w/{}.-]*$/;
const OF_A_PROFILE = /^spring\.(config\.activate\.onprofile|profiles)$/;
const DEEPEST_KEY = 12;

/** Spring takes `context-path`, `contextPath` and `context_path` for one key. */
export function settingKey(key: string): string {
  return key.replace(/[-_]/g, '').toLowerCase();
}

function keep(builder: FactsBuilder, written: Entry[][]): void {
  const documents = written.map((document): SettingsDocument => {
    const entries = document.map(([key, value]): Entry => [settingKey(key), value]);
    return {
      profile: entries.find(([key]) => OF_A_PROFILE.test(key))?.[1],
      values: Object.fromEntries(entries.filter(([key, value]) => OF_AN_ADDRESS.test(key) || PATH.test(value))),
    };
  });
  builder.facts.config = { documents };
}

export function lowerProperties(builder: FactsBuilder, text: string): void {
  const entriesOf = (document: string): Entry[] =>
    [...document.matchAll(/^[ \t]*([\w.[\]-]+)[ \t]*[=: ](.*)$/gm)].map(([, key, value]) => [key!, value!.trim()]);
  keep(
    builder,
    text
      .replace(/\\\n[ \t]*/g, '')
      .split(/^[#!]---$/m)
      .map(entriesOf),
  );
}

function flattened(value: unknown, path: string[]): Entry[] {
  if (typeof value !== 'object') return [[path.join('.'), String(value)]];
  if (Array.isArray(value)) return [[path.join('.'), value.filter((item) => typeof item === 'string').join()]];
  if (value === null || path.length > DEEPEST_KEY) return [];
  return Object.entries(value).flatMap(([key, inner]) => flattened(inner, [...path, key]));
}

export function lowerYaml(builder: FactsBuilder, text: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parseAllDocuments } = require('yaml') as typeof Yaml;
  // The build replaces `@name@`, which is no YAML.
  const documents = parseAllDocuments(text.replace(/@([\w.-]+)@/g, '${$1}'), { uniqueKeys: false, logLevel: 'silent' });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) builder.problem(`invalid YAML: ${error.code.toLowerCase().replaceAll('_', ' ')}`, error.linePos?.[0].line);
  keep(
    builder,
    documents.map((document) => {
      try {
        return flattened(document.toJS(), []);
      } catch {
        builder.problem('invalid YAML: an alias has no anchor, or is used too often');
        return [];
      }
    }),
  );
}
