// The `search` operation and its Markdown.
import * as z from 'zod';
import { NODE_TYPES } from '../../model/graph';
import { counted } from '../../queries/results';
import { search } from '../../queries/search';
import { list } from '../markdown/report';
import { code, described } from '../markdown/text';
import { defineOperation } from '../operation';
import { targetText } from '../target';

export const searchOperation = defineOperation({
  command: 'search',
  tool: 'search_graph',
  isListed: true,
  description: 'Find declarations, files, routes and endpoints by name or by words of a name, best first.',
  input: z.object({
    query: targetText.describe('A name, or words such as "share list"'),
    type: z.enum(NODE_TYPES).optional().describe('Only nodes of this type'),
  }),
  positionals: ['query'],
  query: ({ graph }, { query, type }) => search(graph, query, { types: type && [type] }),
  report: ({ query, total, matches, nearest }) => ({
    summary: [
      `# ${counted(total, 'match', 'matches')} for ${code(query)}`,
      ...(total === 0
        ? ['Only the names of declarations, files, routes and endpoints are searched, not the text.']
        : []),
    ],
    lists: [list('Matches', matches, described), list('Nearest names', nearest, described)],
  }),
});
