// Tags that no import explains meet the components that their app registers, or that Nuxt finds in its folders.
import { posix } from 'node:path';
import type { ComponentFolder } from '../../link/modules/nuxt-config';
import { pascalCase } from '../../model/casing';
import { groupBy, unique } from '../../model/collections';
import type { GraphEdge, Source, Unresolved } from '../../model/graph';
import { type Claim, claimsOf } from '../claims';
import type { Output } from '../framework';

interface TagUse {
  kind: 'tag use';
  name: string;
  /** Where it is looked for, in order. */
  scopes: string[];
  from: string;
  source: Source;
}

interface TagRegistration {
  kind: 'tag registration';
  name: string;
  scope: string;
  /** Undefined for a library's component. */
  id: string | undefined;
}

export type TagClaim = TagUse | TagRegistration;

const NUXT = 'nuxt ';

function packageScope({ linker, file }: Output): string {
  return `package ${linker.project.packageOf(file.path)}`;
}

export function useTag(out: Output, name: string): void {
  const { nuxt } = out.linker.names;
  const layer = nuxt.layerOf(out.file.path);
  const scopes = [...(layer ? nuxt.seenFrom(layer) : []).map(({ root }) => NUXT + root), packageScope(out)];
  out.claim({ kind: 'tag use', name: pascalCase(name), scopes, from: out.owner, source: out.source });
}

export function registerTag(out: Output, name: string, id: string | undefined): void {
  out.claim({ kind: 'tag registration', name: pascalCase(name), scope: packageScope(out), id });
}

function wordsOf(text: string): string[] {
  return text.split(/[-_/.]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/).filter(Boolean);
}

/** The words of the folders and then of the file, without those of the folders that the file's name repeats. */
function nuxtNameOf(path: string, folder: ComponentFolder): string {
  const { dir, name } = posix.parse(path.slice(folder.path.length + 1));
  const stem = name.replace(/(\.(client|server))?(\.global|\.island)*$/, '');
  const isIndex = stem.toLowerCase() === 'index';
  const own = wordsOf(!isIndex ? stem : folder.pathPrefix ? '' : posix.basename(dir));
  const before = wordsOf(`${folder.prefix}/${folder.pathPrefix ? dir.replace(/\([^/]*\)/g, '') : ''}`);
  const key = (words: string[]): string => `${words.join('/').toLowerCase()}/`;
  const repeated = folder.keepsRepeats
    ? -1
    : before.findIndex((_, index) => key(own).startsWith(key(before.slice(index))));
  return [...(repeated < 0 ? before : before.slice(0, repeated)), ...own].map(pascalCase).join('');
}

export function registerWithNuxt(out: Output, id: string): void {
  const { path } = out.file;
  const layer = out.linker.names.nuxt.layerOf(path);
  const folder = layer?.components.find((candidate) => path.startsWith(`${candidate.path}/`));
  if (!folder) return;
  const name = nuxtNameOf(path, folder);
  for (const prefix of ['', 'Lazy'])
    out.claim({ kind: 'tag registration', name: prefix + name, scope: NUXT + layer!.root, id });
}

export function joinTags(claims: readonly Claim[]): { edges: GraphEdge[]; unresolved: Unresolved[] } {
  const registered = groupBy(claimsOf(claims, 'tag registration'), ({ scope, name }) => `${name} ${scope}`);
  const edges: GraphEdge[] = [];
  const unresolved: Unresolved[] = [];
  for (const { name, scopes, from, source } of claimsOf(claims, 'tag use')) {
    const found = scopes.map((scope) => registered.get(`${name} ${scope}`)).find(Boolean);
    // Last of all, a component knows itself by the name of its file.
    if (!found && name !== pascalCase(posix.parse(source.file).name))
      unresolved.push({ kind: 'call', name, from, ...source });
    const ids = unique(found?.map(({ id }) => id) ?? []);
    // In Nuxt, a component may have a half for the client and one for the server.
    const isCertain = ids.length === 1 || ids.every((id) => /\.(client|server)$/.test(id ?? ''));
    const doubt = isCertain
      ? undefined
      : { confidence: 0.5, reason: 'several components are registered under this name' };
    for (const to of ids) if (to !== undefined) edges.push({ from, to, kind: 'renders', source, ...doubt });
  }
  return { edges, unresolved };
}
