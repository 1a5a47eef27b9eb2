// What the engine's worker and the extension host say to each other. Types only.
// A `file` is relative to its project, with forward slashes. Lines count from 1.
import type { NodeType, Source } from '../model/graph';
import type { Cursor, UrlAtCursor } from '../queries/at-cursor';
import type { ClientCalls } from '../queries/endpoints';
import type { ImpactCounts, ImpactGroup } from '../queries/impact';
import type { AffectedRow, Gap, ImpactOutline, NamedStep } from '../queries/impact-outline';
import type { Resolution } from '../queries/resolve-target';
import type { NodeRef } from '../queries/results';
import type { SearchOptions, SearchResult } from '../queries/search';
import type { Picture, View } from '../queries/views/picture';
import type { EngineState } from './explorer-protocol';
import type { HistoryRequests } from './history-protocol';
import type { ToolCall, ToolResult } from './tools/tool-call';

export interface Progress {
  phase: 'scan' | 'parse' | 'link';
  done: number;
  total: number;
}

export interface IndexSummary {
  files: number;
  nodes: number;
  edges: number;
}

export interface Declaration {
  id: string;
  type: NodeType;
  name: string;
  line: number;
  /** It serves an endpoint. */
  isHandler: boolean;
  /** Absent where they are still to be asked for. */
  counts?: ImpactCounts;
}

/** Which lenses of a file the user is about to see. */
export interface LensView {
  kinds: NodeType[];
  firstLine: number;
}

/**
 * What lenses, hovers and the impact tree ask. With `unsavedText`, lines are those of that text and not of the file on
 * disk. A question about an `id` that has left the graph gets `undefined`.
 */
export interface EditorRequests {
  declarations(file: string, view: LensView, unsavedText?: string): Promise<Declaration[]>;
  declarationsAt(at: Source, unsavedText?: string): Promise<NodeRef[]>;
  targetsAt(cursor: Cursor, unsavedText?: string): Promise<NodeRef[]>;
  urlAt(cursor: Cursor, unsavedText?: string): Promise<UrlAtCursor | undefined>;
  /** Where lines of the saved file are now. */
  unsavedLines(file: string, lines: number[], unsavedText: string): Promise<number[]>;
  impactCounts(id: string): Promise<ImpactCounts | undefined>;
  clientCalls(id: string, file: string): Promise<ClientCalls | undefined>;
  impactOutline(id: string): Promise<ImpactOutline | undefined>;
  affectedRows(id: string, group: ImpactGroup, start: number, end: number): Promise<AffectedRow[] | undefined>;
  gapRows(id: string, start: number, end: number): Promise<Gap[] | undefined>;
  chainOf(id: string, affected: string): Promise<NamedStep[] | undefined>;
}

/** The worker answers a question only after the updates that were asked for before it. */
export interface EngineRequests extends EditorRequests, HistoryRequests {
  /** Looks at the whole folder, and keeps watching it. */
  index(): Promise<IndexSummary>;
  update(files: string[]): Promise<void>;
  picture(view: View): Promise<Picture>;
  search(query: string, options: SearchOptions): Promise<SearchResult>;
  resolveTarget(target: string): Promise<Resolution>;
  /** False if that would replace a populated graph, and is not forced. */
  saveEmptyGraph(options: { force: boolean }): Promise<boolean>;
  /** For an agent. It looks at the whole folder first. */
  callTool(call: ToolCall): Promise<ToolResult>;
  close(): Promise<void>;
}

export interface EngineEvents {
  progress(progress: Progress): void;
  state(state: EngineState): void;
  changed(): void;
  log(line: string): void;
}
