// The `index` operation and its Markdown. Every operation refreshes; this one also waits for the files to be written.
import * as z from 'zod';
import { Blocked } from '../../engine/readiness';
import { UserError } from '../../model/errors';
import { counted } from '../../queries/results';
import { code } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

export const indexOperation = defineOperation({
  command: 'index',
  tool: 'index_project',
  isListed: true,
  description: 'Bring the graph up to date and write graph.json and graph.html. Other tools refresh by themselves.',
  input: z.object({ force: z.boolean().optional().describe('Even if that empties the graph') }),
  positionals: [],
  answersWhenEmpty: true,
  async query({ engine, refreshed }: EngineContext, { force }) {
    await engine.persist({ force });
    const readiness = await engine.readiness();
    if (readiness.state === 'stale' && !force) throw new Blocked(readiness);
    if (engine.writeError) throw new UserError(engine.writeError);
    return { root: engine.root, ...refreshed };
  },
  report: (data) => ({
    summary: [
      `# Indexed ${code(data.root)}`,
      `${counted(data.files, 'file')}, ${counted(data.nodes, 'node')} and ${counted(data.edges, 'edge')}. ` +
        `Parsed ${data.parsed}, linked ${data.linked} and removed ${data.removed} in ${Math.round(data.milliseconds)} ms.`,
      data.files === 0
        ? 'No source file was found in this folder.'
        : 'The graph is in `.pixelcontextifly/graph.json`; open `.pixelcontextifly/graph.html` to explore it.',
    ],
    lists: [],
  }),
});
