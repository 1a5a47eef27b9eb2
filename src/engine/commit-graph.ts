// The graph of a commit. It starts from the live index's records, so only what differs is parsed and linked.
import { setImmediate } from 'node:timers/promises';
import type { Graph } from '../graph/graph';
import { extract, isInputPath, prepareFor, unreadable } from '../languages';
import type { Extraction } from '../model/extraction';
import { isSameText, readBlobs } from '../workspace/git-blobs';
import { filesAt } from '../workspace/git-tree';
import { Crew } from './crew';
import { linkAll } from './link-all';
import { type FileRecord, ProjectIndex } from './project-index';

export interface CommitGraph {
  graph: Graph;
  /** The files that were parsed and linked for it. */
  parsed: number;
  linked: number;
}

/** `live` are all records of one moment. They are shared, and none is changed. */
export async function graphOfCommit(
  root: string,
  commit: string,
  live: FileRecord[],
  log: (line: string) => void,
): Promise<CommitGraph> {
  const { files, problems } = await filesAt(root, commit, isInputPath);
  const unseen = new Map(live.map(({ extraction }) => [extraction.path, extraction.hash]));
  const changed: Extraction[] = problems.map(({ file, message }) => unreadable(`${file}/`, message));
  for await (const [{ path }, input] of readBlobs(files)) {
    const liveHash = unseen.get(path);
    unseen.delete(path);
    if ('reason' in input) changed.push(unreadable(path, input.reason));
    else if (!isSameText(input.content, liveHash)) {
      await prepareFor([path]);
      changed.push(extract(path, input.content));
      await setImmediate();
    }
  }
  const index = new ProjectIndex(live);
  const update = index.begin(changed, [...unseen.keys()]);
  const crew = new Crew(log);
  await linkAll(crew, update).finally(() => crew.dismiss());
  const { linked } = index.commit(update);
  return { graph: index.graph, parsed: changed.length, linked: linked.length };
}

/** As `graphOfCommit`, for the live files with some of them replaced, added or (where undefined) removed. */
export async function graphWithTexts(
  texts: ReadonlyMap<string, string | undefined>,
  live: FileRecord[],
): Promise<Graph> {
  await prepareFor(texts.keys());
  const inputs = [...texts].filter(([path]) => isInputPath(path));
  const index = new ProjectIndex(live);
  index.apply(
    inputs.flatMap(([path, text]) => (text === undefined ? [] : extract(path, Buffer.from(text)))),
    inputs.flatMap(([path, text]) => (text === undefined ? path : [])),
  );
  return index.graph;
}
