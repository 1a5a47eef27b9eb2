// The `snapshot` operation and its Markdown.
import * as z from 'zod';
import { Blocked } from '../../engine/readiness';
import { UserError } from '../../model/errors';
import { list } from '../markdown/report';
import { code } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

export const snapshotOperation = defineOperation({
  command: 'snapshot',
  tool: 'name_snapshot',
  isListed: false,
  description: 'Keep the graph under a name, never to be evicted. Without a name, list the snapshots.',
  input: z.object({
    name: z.string().min(1).optional().describe('The name to give'),
    from: z.string().min(1).optional().describe('An earlier snapshot to keep, in place of the graph as it is now'),
  }),
  positionals: ['name'],
  claims: (word) => !/^\.|[\\/]/.test(word),
  answersWhenEmpty: true,
  async query({ engine }: EngineContext, { name, from }) {
    // The history needs no source files, but the graph as it is now does.
    const readiness = await engine.readiness();
    if (name !== undefined && from === undefined && readiness.state !== 'fresh') throw new Blocked(readiness);
    if (name !== undefined) await engine.nameSnapshot(name, from);
    else if (from !== undefined) throw new UserError('Give the name to keep that snapshot under.');
    return { kept: name, snapshots: await engine.snapshots() };
  },
  report: ({ kept, snapshots }) => ({
    summary: [
      kept === undefined ? '# History' : `# Kept the snapshot ${code(kept)}`,
      ...(snapshots.length === 0 ? ['There is no snapshot yet.'] : []),
    ],
    lists: [
      list('Snapshots, newest first', snapshots, ({ name, indexedAt, commit, isNamed }) =>
        [code(name), isNamed && `named, of ${code(indexedAt)}`, commit && `at commit ${code(commit.slice(0, 7))}`]
          .filter(Boolean)
          .join(', '),
      ),
    ],
  }),
});
