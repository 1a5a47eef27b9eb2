// An ECF: each of its targets is a package, which refers to the libraries that it uses.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import { childrenOf, type Element, readElements } from './elements';
import { locate } from './locations';
import { type Cluster, ecfMark, type EcfScope, ecfSpecifier, type Library, type Location, type Target } from './terms';

type Locate = (element: Element, outer?: Location) => Location;

const CLUSTER = /^(cluster|override|tests)$/;
const LIBRARY = /^(library|precompile)$/;
/** Without repetition or groups, so that a match takes no time. */
const PLAIN_PATTERN = /^([\w/.^$| -]|\\[./-])+$/;

/** Conditions are not evaluated, so a rule that has one excludes nothing. Nor does one with exceptions. */
function excludesOf(owner: Element): string[] {
  return childrenOf(owner, /^file_rule$/)
    .filter((rule) => childrenOf(rule, /^(condition|include)$/).length === 0)
    .flatMap((rule) => childrenOf(rule, /^exclude$/).map(({ text }) => text.trim()))
    .filter((pattern) => PLAIN_PATTERN.test(pattern));
}

function clustersIn(owner: Element, inherited: string[], place: Locate, outer?: Location): Cluster[] {
  return childrenOf(owner, CLUSTER).flatMap((element) => {
    const { recursive, hidden } = element.attributes;
    const location = place(element, outer);
    // Of `spec/$PLATFORM`, every platform is taken.
    const path = location.path.replace(/(^|\/)[^/]*\*.*/, '') || '.';
    const cluster: Cluster = {
      path,
      isLoose: location.isLoose,
      isRecursive: recursive === 'true' || path !== location.path,
      isHidden: hidden === 'true',
      isOverride: element.tag === 'override',
      excludes: [...inherited, ...excludesOf(element)],
    };
    return [cluster, ...clustersIn(element, inherited, place, location)];
  });
}

function namePairs(owner: Element, tag: RegExp): [string, string][] {
  return childrenOf(owner, tag).map(({ attributes: { old_name = '', new_name = '' } }) => [
    old_name.toUpperCase(),
    new_name.toUpperCase(),
  ]);
}

function libraryOf(element: Element, place: Locate): Library {
  const { name = '', prefix = '' } = element.attributes;
  return { ...place(element), name, prefix: prefix.toUpperCase(), renames: namePairs(element, /^renaming$/) };
}

/** A target, after those of the same file that it extends. */
function lineOf(element: Element, all: ReadonlyMap<string | undefined, Element>): Element[] {
  const line = new Set([element]);
  for (const { attributes } of line) {
    const base = attributes.extends_location === undefined && all.get(attributes.extends);
    if (base) line.add(base);
  }
  return [...line].reverse();
}

function targetOf(path: string, line: Element[], node: string): Target {
  const element = line.at(-1)!;
  const { name, extends: base, extends_location: elsewhere } = element.attributes;
  const variables = new Map(
    line
      .flatMap((target) => childrenOf(target, /^variable$/))
      .map(({ attributes }) => [attributes.name?.toUpperCase() ?? '', attributes.value ?? '']),
  );
  const place: Locate = ({ attributes }, outer) => locate(path, attributes.location ?? '', variables, outer);
  const location = elsewhere === undefined ? undefined : locate(path, elsewhere, variables);
  return {
    name: name!,
    node,
    base: (base ?? location) ? { name: base, location } : undefined,
    clusters: clustersIn(element, line.flatMap(excludesOf), place),
    libraries: childrenOf(element, LIBRARY).map((library) => libraryOf(library, place)),
    mappings: namePairs(element, /^mapping$/),
  };
}

function declareTarget(builder: FactsBuilder, element: Element, target: Target): void {
  const node = builder.declare(target.node, 'package', element.line, element.endLine);
  builder.slots.set(target.node, { name: target.node, node, own: true });
  const named = (line: number, kind: 'library' | 'base' | 'root', which = ''): number => {
    const specifier = ecfSpecifier.write(kind, which, target.name);
    builder.facts.imports.push({ specifier, line });
    return builder.add({ kind: 'import', specifier });
  };
  builder.within(node, () => {
    if (target.base) builder.site('read', named(element.line, 'base'), element.line);
    childrenOf(element, LIBRARY).forEach(({ line }, index) =>
      builder.site('read', named(line, 'library', target.libraries[index]!.path), line),
    );
    for (const { attributes, line } of childrenOf(element, /^root$/)) {
      if (attributes.class === undefined) continue;
      const root = named(line, 'root', attributes.class.toUpperCase());
      builder.site('read', builder.member(root, attributes.feature?.toLowerCase() ?? 'default_create'), line);
    }
  });
  for (const { path, isLoose } of target.clusters)
    builder.mark(ecfMark.covers(isLoose ? undefined : path), UNKNOWN_EXPR, builder.path);
}

function lowerSystem(builder: FactsBuilder, system: Element): EcfScope {
  const { name, library_target: libraryTarget } = system.attributes;
  const named = childrenOf(system, /^target$/).filter(({ attributes }) => attributes.name);
  const all = new Map(named.map((element) => [element.attributes.name, element]));
  const targets = [...all.values()].map((element) => {
    const own = element.attributes.name!;
    // A library is known by its system's name.
    const node = own === libraryTarget && name && !all.has(name) ? name : own;
    const target = targetOf(builder.path, lineOf(element, all), node);
    declareTarget(builder, element, target);
    return target;
  });
  return { system: name, libraryTarget, targets };
}

function lowerRedirection(builder: FactsBuilder, { attributes, line }: Element): EcfScope {
  builder.facts.imports.push({ specifier: 'redirection', line });
  return { redirection: locate(builder.path, attributes.location ?? '', new Map()), targets: [] };
}

export function lowerEcf(builder: FactsBuilder, text: string): void {
  const { path } = builder;
  const root = readElements(builder, text).find(({ tag }) => tag === 'system' || tag === 'redirection');
  for (const key of [ecfMark.named(posix.basename(path)), mark.manifest('eiffel', posix.dirname(path))])
    builder.mark(key, UNKNOWN_EXPR, path);
  if (root) builder.setScope(root.tag === 'system' ? lowerSystem(builder, root) : lowerRedirection(builder, root));
  else builder.problem('not read: it has no <system> element');
}
