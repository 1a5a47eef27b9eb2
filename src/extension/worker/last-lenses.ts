// The lenses of the files that were last looked at, kept in the cache. An editor that is reopened on unchanged files
// shows them without waiting for the graph to be decoded.
import type { Engine } from '../../engine/engine';
import type { Declaration, LensView } from '../../operations/protocol';
import { StoreFolder } from '../../store/folder';
import { withCounts } from './lens-counts';
import { lensDeclarations } from './lens-declarations';

const NAME = 'cache/lenses.json';
const MOST_FILES = 4;
const SAVE_DELAY_MS = 3000;

interface Kept {
  fingerprint: string;
  files: [file: string, declarations: Declaration[]][];
}

export class LastLenses {
  private kept: Kept | undefined;
  /** The latest comes last. */
  private readonly asked = new Map<string, LensView>();
  private timer: NodeJS.Timeout | undefined;

  /** Whether there are any for the files as they are. Like the rest of the cache, a damaged file counts as none. */
  async load(engine: Engine): Promise<boolean> {
    const read = async (): Promise<Kept> => JSON.parse(String(await new StoreFolder(engine.root).read(NAME))) as Kept;
    this.kept = await read().catch(() => undefined);
    return this.holdsFor(engine);
  }

  of(engine: Engine, file: string): Declaration[] | undefined {
    return this.holdsFor(engine) ? this.kept!.files.find(([path]) => path === file)?.[1] : undefined;
  }

  note(engine: Engine, file: string, view: LensView): void {
    this.asked.delete(file);
    this.asked.set(file, view);
    if (this.asked.size > MOST_FILES) this.asked.delete(this.asked.keys().next().value!);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(engine), SAVE_DELAY_MS);
  }

  /** A store that cannot be written is the engine's to report. */
  async save(engine: Engine): Promise<void> {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { graph, fingerprint, root } = engine;
    const files: Kept['files'] = [...this.asked].map(([file, view]) => {
      return [file, withCounts(graph, lensDeclarations(graph, file), view)];
    });
    const folder = new StoreFolder(root);
    const text = JSON.stringify({ fingerprint, files } satisfies Kept);
    await folder
      .prepare()
      .then(() => folder.write(NAME, [text]))
      .catch(() => undefined);
  }

  private holdsFor(engine: Engine): boolean {
    if (this.kept && this.kept.fingerprint !== engine.fingerprint) this.kept = undefined;
    return Boolean(this.kept);
  }
}
