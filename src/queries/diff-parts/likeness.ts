// Whether a node that has gone and one that has come are the same declaration, by name, type, size and neighbours.
import type { Graph } from '../../graph/graph';
import { isAddress, ownName, withContents } from '../../graph/structure';
import type { GraphEdge, GraphNode } from '../../model/graph';

export interface Profile {
  node: GraphNode;
  /** A file's is without its extension. */
  name: string;
  /** What holds it, by its id in the newer graph. */
  holder: string | undefined;
  /** What it holds and what it is linked to. */
  traits: Set<string>;
  /** Equal for two files with the same text, whatever became of their importers. */
  layout?: string;
}

export function isContainment({ kind }: Pick<GraphEdge, 'kind'>): boolean {
  return kind === 'defines' || kind === 'has_member';
}

/** A member's owner, a declaration's file, a file's folder. */
export function holderOf(graph: Graph, node: GraphNode): string | undefined {
  if (isAddress(node)) return undefined;
  return node.type === 'file' ? node.id.replace(/[^/]*$/, '') : graph.incoming(node.id).find(isContainment)?.from;
}

/** `label` names a neighbour in the same way for both graphs. */
function traitsOf(graph: Graph, node: GraphNode, label: (id: string) => string): Set<string> {
  const contents = withContents(graph, node);
  const inside = new Set(contents.map(({ id }) => id));
  const traits = new Set(contents.slice(1).map(({ id }) => `holds ${id.slice(node.id.length)}`));
  for (const id of inside) {
    for (const edge of graph.outgoing(id)) if (!inside.has(edge.to)) traits.add(`${edge.kind} ${label(edge.to)}`);
    // An address is what it serves. Its callers may well have been left behind.
    for (const edge of isAddress(node) ? [] : graph.incoming(id)) {
      if (!inside.has(edge.from) && !isContainment(edge)) traits.add(`${label(edge.from)} ${edge.kind}`);
    }
  }
  return traits;
}

function sizeOf({ line, endLine, loc }: GraphNode): number {
  return line !== undefined && endLine !== undefined ? endLine - line + 1 : (loc ?? 0);
}

/** Half of what one holds, the other holds too. */
function holdAlike(old: Profile, fresh: Profile): boolean {
  const held = [...old.traits].filter((trait) => trait.startsWith('holds '));
  return held.length > 0 && held.filter((trait) => fresh.traits.has(trait)).length >= held.length / 2;
}

/** Zero for two different things. `isNameRare`: nothing else that came or went bears the name. */
export function likeness(old: Profile, fresh: Profile, isNameRare: boolean): number {
  if (old.node.type !== fresh.node.type) return 0;
  let shared = 0;
  for (const trait of old.traits) if (fresh.traits.has(trait)) shared++;
  const all = old.traits.size + fresh.traits.size - shared;
  const overlap = shared / (all || 1);
  if (isAddress(old.node)) return overlap >= 0.75 ? overlap : 0;

  if (old.layout !== undefined && old.layout === fresh.layout) return 2.5 + overlap + Number(old.name === fresh.name);

  const sizes = [sizeOf(old.node), sizeOf(fresh.node)] as const;
  const isSameSize = sizes[0] === sizes[1];
  const isLikeSize = Math.abs(sizes[0] - sizes[1]) <= 1 + Math.max(...sizes) / 4;
  const isSameName = old.name === fresh.name;
  const isSameHolder = old.holder === fresh.holder;
  const isFile = old.node.type === 'file';
  const isMember = old.node.name !== ownName(old.node);
  let isSame: boolean;
  if (isFile && isSameName && (isSameHolder || (isNameRare && holdAlike(old, fresh)))) isSame = true;
  // Unrelated types have an `id` and unrelated classes a `list`, so a member's name alone says little.
  else if (isSameName && isNameRare && !isMember) isSame = overlap >= 0.25 || (isSameSize && (shared > 0 || all === 0));
  else if (isSameName) isSame = overlap >= 0.5 && isLikeSize && (!isMember || sizes[0] > 1 || shared > 1);
  else if (!isSameHolder) isSame = overlap >= 0.75 && shared >= 4 && isLikeSize;
  else if (all > 0) isSame = overlap >= 0.6 && (shared > 1 ? isLikeSize : isSameSize);
  else isSame = isSameSize && sizes[0] > 2 && old.node.line === fresh.node.line;
  return isSame ? overlap + (isSameName ? 1 : 0) + (isSameHolder ? 0.2 : 0) + (isSameSize ? 0.1 : 0) : 0;
}

/** A file's declarations with their lines. A lone one, such as `GET` or `Page`, says too little without what it uses. */
function layoutOf(graph: Graph, file: GraphNode, label: (id: string) => string): string | undefined {
  const contents = withContents(graph, file).filter((node) => node !== file && !isAddress(node));
  if (contents.length === 0 || contents.some(({ endLine }) => endLine === undefined)) return undefined;
  const uses = contents.length === 1 ? graph.outgoing(contents[0]!.id).map(({ to }) => label(to)) : [];
  const places = contents.map(({ name, type, line, endLine }) => `${type} ${name} ${line} ${endLine}`);
  return [...places, ...uses].sort().join('\n');
}

export function profileOf(graph: Graph, node: GraphNode, label: (id: string) => string): Profile {
  const holder = holderOf(graph, node);
  const name = node.type === 'file' ? node.name.replace(/\.[^.]*$/, '') : ownName(node);
  const layout = node.type === 'file' ? layoutOf(graph, node, label) : undefined;
  return { node, name, holder: holder && label(holder), traits: traitsOf(graph, node, label), layout };
}
