// Source text for an answer: only of files that are nodes of the graph, and never through a link.
import { join } from 'node:path';
import type { Engine } from '../engine/engine';
import type { Graph } from '../graph/graph';
import type { ReadSource, VersionedSources } from '../queries/context/text-index';
import { parentOf, realPathOf } from '../workspace/paths';
import { digestOf, readInput } from '../workspace/read-input';

function contentReader(graph: Graph, root: string): (file: string) => Buffer | undefined {
  // The files of a folder are mostly read in a row.
  let checked: string | undefined;
  return (file) => {
    const folder = join(root, parentOf(file));
    if (graph.node(file)?.type !== 'file' || (folder !== checked && realPathOf(folder) !== folder)) return undefined;
    checked = folder;
    const input = readInput(root, file);
    return input && 'content' in input ? input.content : Buffer.alloc(0);
  };
}

function textOf(content: Buffer): string {
  return content.toString().replace(/^\uFEFF/, '');
}

/** For one answer. */
export function sourceReader(graph: Graph, root: string): ReadSource {
  const contentOf = contentReader(graph, root);
  return (file) => {
    const content = contentOf(file);
    return content && textOf(content);
  };
}

export function versionedSources(engine: Engine): VersionedSources {
  return {
    versionOf: (file) => engine.digestOf(file),
    read(file) {
      const content = contentReader(engine.graph, engine.root)(file);
      return content && { text: textOf(content), version: digestOf({ content }) };
    },
  };
}
