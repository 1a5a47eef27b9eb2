// Links files one after another with the known frameworks, for as long as no file changes.
import { FRAMEWORKS } from '../frameworks';
import type { Claim } from '../frameworks/claims';
import type { FileSet } from '../link/file-set';
import { linkFailedFile, linkFile, type TrackedFile } from '../link/link-file';
import { Linker } from '../link/linker';

export type Linked = TrackedFile<Claim>;

/** A linker's memory is dropped after this much, so that it stays flat on a project of any size. */
const FACT_BYTES_PER_LINKER = 40_000_000;

export class FileLinker {
  private linker: Linker | undefined;
  private linkedBytes = 0;

  constructor(private readonly files: FileSet) {}

  link(path: string): Linked {
    if (this.linkedBytes > FACT_BYTES_PER_LINKER) this.close();
    this.linkedBytes += this.files.get(path)!.facts.length;
    try {
      return linkFile((this.linker ??= new Linker(this.files, FRAMEWORKS)), path, FRAMEWORKS);
    } catch (failure) {
      // One file that defeats the linker must not cost the graph. It is reported, and the half-filled memory dropped.
      const linked = linkFailedFile((this.linker = new Linker(this.files, [])), path, failure);
      this.close();
      return linked;
    }
  }

  close(): void {
    this.linker?.close();
    this.linker = undefined;
    this.linkedBytes = 0;
  }
}
