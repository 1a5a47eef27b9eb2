// What the explorer's page says to its surroundings. Types only, and none that needs Node.
import type { SearchOptions, SearchResult } from '../queries/search';
import type { Picture, Site, Subject, View } from '../queries/views/picture';

export interface EngineState {
  state: 'fresh' | 'updating' | 'error';
  message?: string;
}

export interface ProjectStatus extends EngineState {
  id: string;
  name: string;
  /** A graph file, and not a folder that is kept up to date. */
  isReadOnly?: boolean;
}

export interface Destination {
  project: string;
  subject: Subject;
}

/** What the explorer asks of its surroundings: the editor, or graph.html itself. */
export interface ExplorerRequests {
  /** The page is listening. `destination` is what was asked for while it loaded. */
  connect(): Promise<{ projects: ProjectStatus[]; destination?: Destination }>;
  picture(project: string, view: View): Promise<Picture>;
  search(project: string, query: string, options: SearchOptions): Promise<SearchResult>;
  open(shown: Destination, site: Site): Promise<void>;
  /** These ask the user for a baseline or a file, and then show it. */
  compare(project: string): Promise<void>;
  openGraphFile(): Promise<void>;
  /** Asks the user where. */
  save(name: string, base64: string): Promise<void>;
}

export interface ExplorerEvents {
  show(destination: Destination): void;
  projects(projects: ProjectStatus[]): void;
  changed(project: string): void;
  /** The declaration under the cursor. `hasMoved`: the user has just moved it there. */
  cursor(project: string, id: string, hasMoved: boolean): void;
}

/** What the thread of a graph file answers. */
export interface GraphFileRequests {
  search(query: string, options: SearchOptions): Promise<SearchResult>;
  picture(view: View, olderPath?: string): Promise<Picture>;
}
