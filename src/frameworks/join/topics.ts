// Code that meets by a name that a framework routes by: an event, a queue, a selector, a strategy.
import { nearestTo } from '../../link/project';
import { groupBy } from '../../model/collections';
import type { Subscriber } from '../claims';

/** A topic can stand where a node's id is expected. */
export const TOPIC_PREFIX = '\0topic ';

export class Topics {
  private readonly subscribers: Map<string, Subscriber[]>;

  constructor(subscribers: readonly Subscriber[]) {
    this.subscribers = groupBy(subscribers, ({ topic }) => TOPIC_PREFIX + topic);
  }

  /** The nodes that an id stands for, as seen from a file. Of several apps' subscribers, those of the nearest. */
  resolve(id: string, from: string): string[] {
    if (!id.startsWith(TOPIC_PREFIX)) return [id];
    const all = this.subscribers.get(id) ?? [];
    const folders = new Set(nearestTo(from, all, ({ folder }) => `${folder}/`).map(({ folder }) => folder));
    return all.filter(({ folder }) => folders.has(folder)).map((subscriber) => subscriber.id);
  }
}
