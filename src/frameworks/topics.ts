// Claims of code that meets by a name; `join/topics.ts` brings them together.
import type { GraphEdge } from '../model/graph';
import type { Output } from './framework';
import { TOPIC_PREFIX } from './join/topics';

export function subscribe(out: Output, topic: string, id: string): void {
  out.claim({ kind: 'subscriber', topic, id, folder: out.linker.project.packageOf(out.file.path) });
}

/** An edge from the present declaration to each subscriber. */
export function publish(out: Output, topic: string, edge: Pick<GraphEdge, 'kind'> & Partial<GraphEdge>): void {
  out.foreignEdge(out.owner, edge.kind, TOPIC_PREFIX + topic, edge);
}
