// What the front end leaves for the module rules and the frameworks.
import { mark } from '../../model/offers';

export interface Directive {
  uri: string;
  prefix?: string;
  show?: string[];
  hide?: string[];
}

export interface FileScope {
  imports: Directive[];
  exports: Directive[];
  parts: string[];
  /** Empty where a part gives its library's name in place of a URI. */
  partOf?: string;
}

export interface Pubspec {
  name?: string;
  /** The folders of its path dependencies. */
  paths: Record<string, string>;
}

/** Every public top-level name is published here, and the rules decide who sees it. */
export const TOP_LEVEL = 'top';
/** What stands in for a generated class where its file is not there. */
export const STAND_INS = 'stand-ins';
/** The screens of auto_route, under the names of their generated routes. */
export const PAGES = 'pages';
export const RENAMED_PAGES = 'renamed pages';
/** As a specifier's start: a library that the code need not import. */
export const KNOWN = 'known:';

export const dartMark = {
  package: (name: string): string => mark.package(`dart:${name}`),
  hasPart: (path: string): string => `dart part ${path}`,
  /** Something is registered with a service locator under a type of this name. */
  registers: (type: string): string => mark.provides(`dart:${type}`),
  inherits: (base: string): string => `dart inherits ${base}`,
  makesDio: 'dart makes Dio',
  assigns: (member: string): string => mark.assigns(`dart:${member}`),
};
