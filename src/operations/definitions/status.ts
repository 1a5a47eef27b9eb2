// The `status` operation and its Markdown.
import { z } from 'zod';
import { status, type Status } from '../../queries/status';
import { siteList } from '../markdown/gaps';
import { nodeCounts, tallies } from '../markdown/text';
import { defineOperation } from '../operation';

function callSummary({ resolved, unresolved, external, resolvedShare }: Status['calls']): string {
  if (resolvedShare === undefined) return `No call ends in the project; ${external} go to libraries or the runtime.`;
  // Rounded down: 100% means all.
  const percent = Math.floor(resolvedShare * 1000) / 10;
  return `**${percent}% of calls are resolved**: ${resolved} of ${resolved + unresolved}. Another ${external} go to libraries or the runtime.`;
}

export const statusOperation = defineOperation({
  command: 'status',
  tool: 'get_status',
  isListed: false,
  description: 'What the graph holds, the share of calls that are resolved, and what could not be read.',
  input: z.object({}),
  positionals: [],
  query: ({ graph }) => status(graph),
  report: (data) => ({
    summary: [
      `# Status: ${data.nodes} nodes, ${data.edges} edges`,
      callSummary(data.calls),
      nodeCounts(data.nodesByType),
      ...(data.edges > 0 ? [`Edges: ${tallies(data.edgesByKind)}.`] : []),
    ],
    lists: [
      siteList('Unresolved requests', data.unresolvedRequests),
      siteList('Unresolved imports', data.unresolvedImports),
    ],
  }),
});
