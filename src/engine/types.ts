// What an engine tells its owner. Plain data, so that it crosses threads.
import type { Problem } from '../model/graph';

export interface Progress {
  phase: 'scan' | 'parse' | 'link';
  done: number;
  total: number;
}

export interface EngineState {
  state: 'fresh' | 'updating' | 'error';
  message?: string;
}

export interface EngineOptions {
  onProgress?(progress: Progress): void;
  onState?(state: EngineState): void;
  /** The graph has changed. */
  onChange?(): void;
  log?(line: string): void;
}

export interface IndexSummary {
  /** Source files in the graph. */
  files: number;
  nodes: number;
  edges: number;
  problems: Problem[];
}

export interface IndexResult extends IndexSummary {
  /** Source files that this run parsed, and that it removed. Configuration files are not counted. */
  parsed: number;
  removed: number;
  linked: number;
  /** What the index was before this run. */
  found: 'fresh' | 'stale' | 'empty';
  /** A fingerprint of the settings that decide which files are indexed, and the one before if this run found it changed. */
  scope: string;
  earlierScope?: string;
  milliseconds: number;
}
