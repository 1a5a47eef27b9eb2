// The `map` operation and its Markdown.
import * as z from 'zod';
import { projectMap, type BackendModule, type Screen } from '../../queries/map';
import type { NodeRef } from '../../queries/results';
import { list } from '../markdown/report';
import { at, code, nameOf, nodeCounts, prose, some } from '../markdown/text';
import { defineOperation } from '../operation';

const NAMES_PER_LINE = 4;

function names(label: string, nodes: NodeRef[]): string {
  return nodes.length === 0 ? '' : `; ${label} ${some(nodes, NAMES_PER_LINE, nameOf)}`;
}

function screenLine(screen: Screen): string {
  const app = screen.app === undefined ? '' : ` of ${code(screen.app)}`;
  return `${nameOf(screen)}${app}${at(screen)}${names('shows', screen.components)}${names('calls', screen.endpoints)}`;
}

function moduleLine(module: BackendModule): string {
  return `${nameOf(module)}${names('holds', module.contains)}${names('imports', module.imports)}`;
}

const located = (node: NodeRef): string => nameOf(node) + at(node);

export const mapOperation = defineOperation({
  command: 'map',
  tool: 'get_project_map',
  isListed: true,
  description: "The project at a glance: screens with their components and endpoints, and the backend's structure.",
  input: z.object({}),
  positionals: [],
  query: ({ graph }) => projectMap(graph),
  report: (data) => ({
    summary: [
      '# Project map',
      nodeCounts(data.nodesByType),
      ...(data.frameworks.length > 0 ? [`Frameworks: ${prose(data.frameworks.join(', '))}.`] : []),
    ],
    lists: [
      list('Screens', data.screens, screenLine),
      list('Modules', data.modules, moduleLine),
      list('Controllers', data.controllers, (node) => located(node) + names('serves', node.endpoints)),
      list(data.controllers.length > 0 ? 'Other endpoints' : 'Endpoints', data.otherEndpoints, located),
      list('Called, but not served here', data.undeclaredEndpoints, nameOf),
      list('Tables', data.entities, located),
    ],
  }),
});
