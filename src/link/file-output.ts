// Collects what linking one file finds.
import { withoutCredentials } from '../model/credentials';
import type { SiteRange } from '../model/expressions';
import { FILE_NODE, type Site } from '../model/facts';
import { type EdgeKind, emptyPart, type GraphEdge, type GraphPart, type Source, type Unresolved } from '../model/graph';
import { mergeEdges } from '../model/merge-edges';
import { Offers } from '../model/offers';
import type { Linker } from './linker';
import type { SourceFile } from './source-file';

export interface LinkedFile<Claim> {
  /** Every edge in it starts at a node of the file. */
  part: GraphPart;
  claims: Claim[];
  /** Edges that start at a handler's key, until the join knows its endpoints. */
  handlerEdges: GraphEdge[];
  /** Edges that may start at another file's node. The join takes them, unless that file draws the same. */
  foreignEdges: GraphEdge[];
  /** For each handler, the node that its code belongs to if it handles nothing. */
  handlerOwners: [key: string, owner: string][];
  /** Answers that other files rely on in place of the facts behind them. */
  offers: Uint32Array;
}

/** A handler's key is no node's id. */
export const HANDLER_PREFIX = '\0';

export function handlerKey(file: SourceFile, sites: SiteRange): string {
  return `${HANDLER_PREFIX}${file.path}:${sites}`;
}

export class FileOutput<Claim = never> {
  readonly part: GraphPart = emptyPart();
  readonly offers = new Offers();
  readonly sites: readonly Site[];
  /** The node or handler to which the present site belongs, the declaration around it, and its line. */
  from: string;
  owner: string;
  node = FILE_NODE;
  line = 1;
  readonly foreignEdges: GraphEdge[] = [];
  readonly claims: Claim[] = [];
  private readonly handlerOwners = new Map<string, string>();
  private readonly limitsMet = new Set<string>();
  /** By site: who takes it from the declaration that it stands in. */
  private readonly takers: ({ id: string; size: number } | undefined)[] = [];

  constructor(
    readonly linker: Linker,
    readonly file: SourceFile,
  ) {
    this.sites = file.facts.sites;
    this.from = this.owner = file.path;
  }

  get source(): Source {
    return { file: this.file.path, line: this.line };
  }

  /** The place of something that may be written in another file. */
  sourceIn(file: SourceFile, line: number): Source {
    if (file !== this.file) this.linker.project.readPositions(file);
    return { file: file.path, line };
  }

  enter(node: number, line: number, site?: number): void {
    this.noteLimit();
    this.node = node;
    this.owner = this.file.nodeId(node);
    this.from = (site === undefined ? undefined : this.takers[site]?.id) ?? this.owner;
    this.line = line;
  }

  /** Makes a run of sites belong to another node, or to a handler. The innermost taker wins. */
  give([start, end]: SiteRange, id: string): void {
    const taker = { id, size: end - start };
    for (let site = start; site < end; site++)
      if ((this.takers[site]?.size ?? Infinity) >= taker.size) this.takers[site] = taker;
  }

  /** Makes a run of sites belong to whichever endpoints the returned key turns out to handle. */
  handler(sites: SiteRange): string {
    const key = handlerKey(this.file, sites);
    this.give(sites, key);
    this.handlerOwners.set(key, this.owner);
    return key;
  }

  edge(kind: EdgeKind, to: string, extra?: Partial<GraphEdge>): void {
    const edge: GraphEdge = { from: this.from, to, kind, source: this.source };
    if (extra) Object.assign(edge, extra);
    if (edge.from !== to) this.part.edges.push(edge);
  }

  foreignEdge(from: string, kind: EdgeKind, to: string, extra?: Partial<GraphEdge>): void {
    if (from !== to) this.foreignEdges.push({ from, to, kind, source: this.source, ...extra });
  }

  unresolved(kind: Unresolved['kind'], name: string): void {
    this.part.unresolved.push({
      kind,
      name: withoutCredentials(name),
      from: this.owner,
      file: this.file.path,
      line: this.line,
    });
  }

  claim(claim: Claim): void {
    this.claims.push(claim);
  }

  finish(): LinkedFile<Claim> {
    this.noteLimit();
    const edges = mergeEdges(this.part.edges);
    const isOfHandler = ({ from }: GraphEdge): boolean => from.startsWith(HANDLER_PREFIX);
    return {
      part: { ...this.part, edges: edges.filter((edge) => !isOfHandler(edge)) },
      claims: this.claims,
      handlerEdges: edges.filter(isOfHandler),
      foreignEdges: mergeEdges(this.foreignEdges),
      handlerOwners: [...this.handlerOwners],
      offers: this.offers.pack(),
    };
  }

  /** Of the work that was done since the present line was entered. */
  private noteLimit(): void {
    const limit = this.linker.tracker.takeLimit();
    if (!limit || this.limitsMet.has(`${this.line} ${limit}`)) return;
    this.limitsMet.add(`${this.line} ${limit}`);
    this.unresolved('limit', limit);
  }
}
