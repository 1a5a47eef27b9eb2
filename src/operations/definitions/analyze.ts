// The `analyze` operation and its Markdown.
import * as z from 'zod';
import { analyze } from '../../queries/analyze';
import { OVERSIZED_LINES } from '../../queries/findings/components';
import { GOD_NODE_FILES } from '../../queries/findings/god-nodes';
import type { ImportCycle } from '../../queries/findings/import-cycles';
import { counted } from '../../queries/results';
import { list } from '../markdown/report';
import { at, code, described, doubtOf, nameOf, some } from '../markdown/text';
import { defineOperation } from '../operation';

const EVIDENCE_PER_LINE = 3;
const LONGEST_SHOWN_LOOP = 6;

function cycleLine({ files, loop }: ImportCycle): string {
  const shown = loop.slice(0, LONGEST_SHOWN_LOOP).map(({ source }) => code(`${source.file}:${source.line}`));
  if (loop.length > shown.length) shown.push(`${loop.length - shown.length} more`);
  const lead = files.length > loop.length ? `${files.length} files in a tangle, such as ` : '';
  return `${lead}${shown.join(' → ')} → the first`;
}

export const analyzeOperation = defineOperation({
  command: 'analyze',
  tool: 'analyze_project',
  isListed: true,
  description: 'Find calls that no endpoint serves, import cycles, god nodes, and oversized or duplicated components.',
  input: z.object({}),
  positionals: [],
  query: ({ graph }) => analyze(graph),
  report: (data, nameIn) => ({
    summary: [
      '# Analysis',
      `${[
        counted(data.undeclaredEndpoints.length, 'undeclared endpoint'),
        counted(data.importCycles.length, 'import cycle'),
        counted(data.godNodes.length, 'god node'),
        counted(data.oversizedComponents.length, 'oversized component'),
        counted(data.duplicateShapes.length, 'group of duplicates', 'groups of duplicates'),
      ].join(', ')}.`,
    ],
    lists: [
      list('Endpoints that are called, but not declared in the graph', data.undeclaredEndpoints, (node) => {
        const callers = some(
          node.calls,
          EVIDENCE_PER_LINE,
          (call) => nameIn(call.from) + at(call.source) + doubtOf(call),
        );
        return `${nameOf(node)}, called by ${callers}`;
      }),
      list('Import cycles at run time', data.importCycles, cycleLine),
      list(
        `God nodes: used by ${GOD_NODE_FILES} or more files, and using as many`,
        data.godNodes,
        (node) => `${described(node)}: used by ${node.usedBy.length}, uses ${node.uses.length}`,
      ),
      list(
        `Components of ${OVERSIZED_LINES} lines or more`,
        data.oversizedComponents,
        (node) => `${nameOf(node)}${at(node)}: ${node.loc} lines`,
      ),
      list('Components whose markup has the same shape', data.duplicateShapes, ({ components }) =>
        some(components, EVIDENCE_PER_LINE, (node) => nameOf(node) + at(node)),
      ),
    ],
  }),
});
