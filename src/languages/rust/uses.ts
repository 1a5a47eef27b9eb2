// `use`, `extern crate` and `mod name;`.
import { posix } from 'node:path';
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { Syntax } from '../tree/syntax';
import { hasAttribute, isPublic, type Item, nameOf, type RustLowering } from './lowering';
import { expanded, segmentsOf } from './paths';
import { isCapitalised, keyIn, MODULE_FILES, type ModuleFile } from './scope';

const OWNS_ITS_FOLDER = /^(lib|main)$/;

function addUse(cx: RustLowering, item: Item, name: string, given: readonly string[], line: number): void {
  const { block, module } = cx;
  const segments = expanded(cx, given);
  const path = segments.join('::');
  const isLocal = segments[0] === 'Self' || cx.locals.findType(segments[0]!) !== undefined;
  const specifier = segments[0] === 'crate' ? path : keyIn(module.key, path);
  if (!isLocal) cx.builder.facts.imports.push({ specifier, line });
  if (!block) {
    const isConditional = item.isConditional || undefined;
    cx.scope.uses.push({ module: module.key, name, path, isPublic: isPublic(item) || undefined, isConditional });
    module.uses.set(name, path);
  } else if (name === '*') block.globs.push(path);
  else {
    block.uses.set(name, path);
    if (isCapitalised(segments.at(-1)!)) cx.scope.uses.push({ module: module.key, name: '_', path });
  }
}

function lowerTree(cx: RustLowering, item: Item, node: Syntax | undefined, prefix: readonly string[]): void {
  if (!node) return;
  const after = (path: Syntax | undefined): string[] => [...prefix, ...(path ? segmentsOf(path).segments : [])];
  if (node.type === 'use_list') for (const part of node.children) lowerTree(cx, item, part, prefix);
  else if (node.type === 'scoped_use_list') lowerTree(cx, item, node.get('list'), after(node.get('path')));
  else if (node.type === 'use_wildcard') addUse(cx, item, '*', after(node.children[0]), node.line);
  else {
    const segments = after(node.type === 'use_as_clause' ? node.get('path') : node);
    if (segments.length > 1 && segments.at(-1) === 'self') segments.pop();
    if (segments.length > 0) addUse(cx, item, nameOf(node.get('alias')) || segments.at(-1)!, segments, node.line);
  }
}

export function lowerUse(cx: RustLowering, item: Item): void {
  lowerTree(cx, item, item.node.get('argument'), []);
}

export function lowerExternCrate(cx: RustLowering, item: Item): void {
  const name = nameOf(item.node.get('name'));
  addUse(cx, item, nameOf(item.node.get('alias')) || name, name === 'self' ? ['crate'] : ['', name], item.node.line);
  if (hasAttribute(item, /^macro_use\b/)) cx.scope.macroCrates.push(name);
}

/** What its `#[path]` attributes say, those under `cfg_attr` too. */
export function placesOf({ attributes }: Item): string[] {
  return attributes.flatMap(
    ({ text }) => /^(?:cfg_attr\b[^]*,\s*)?path\s*=\s*r?"([^"]*)"/.exec(text)?.[1]?.replaceAll('\\\\', '/') ?? [],
  );
}

/** Only the module tree can tell whether a file's modules lie beside it, or in a folder of its name. */
function filesOf({ builder, module }: RustLowering, item: Item, name: string): ModuleFile[] {
  const { dir, name: stem } = posix.parse(builder.path);
  const places = placesOf(item);
  const within = (paths: string[]): ModuleFile[] => {
    const beside = paths.map((path) => ({ path: posix.join(dir, module.folder, path) }));
    if (stem === 'mod') return beside;
    const below = paths.map((path) => ({ path: posix.join(dir, stem, module.folder, path) }));
    return OWNS_ITS_FOLDER.test(stem)
      ? [...beside, ...below]
      : [...below, ...beside.map(({ path }) => ({ path, needsRoot: true as const }))];
  };
  const placed = module.key ? within(places) : places.map((path) => ({ path: posix.join(dir, path) }));
  return hasAttribute(item, /^path\b/) ? placed : [...within([`${name}.rs`, `${name}/mod.rs`]), ...placed];
}

export function declareModule(cx: RustLowering, item: Item, name: string): void {
  const { builder, scope } = cx;
  const key = keyIn(cx.module.key, name);
  const files = item.node.get('body') ? undefined : filesOf(cx, item, name);
  const sharesMacros = hasAttribute(item, /^macro_use\b/) || undefined;
  const isPlaced = placesOf(item).length > 0 || undefined;
  scope.modules.push({ key, files, isPublic: isPublic(item) || undefined, sharesMacros, isPlaced });
  for (const { path } of files ?? [])
    builder.mark(mark.inSpace('rust', MODULE_FILES, path), UNKNOWN_EXPR, builder.path);
  if (files) builder.facts.imports.push({ specifier: keyIn(cx.module.key, `self::${name}`), line: item.node.line });
}

export function declareInclusion({ builder, scope, module }: RustLowering, node: Syntax): void {
  const given = /^(?:(?:std|core)::)?include!\s*[({[]\s*"([^"]+\.rs)"/.exec(node.text)?.[1];
  if (given === undefined) return;
  const path = posix.join(posix.dirname(builder.path), given);
  const name = `$include${scope.modules.length}`;
  scope.modules.push({ key: keyIn(module.key, name), files: [{ path }], isPlaced: true, isIncluded: true });
  builder.mark(mark.inSpace('rust', MODULE_FILES, path), UNKNOWN_EXPR, builder.path);
  builder.facts.imports.push({ specifier: keyIn(module.key, `self::${name}`), line: node.line });
}
