// The catalog as an agent sees it, whether over MCP or as the editor's language model tools.
import * as z from 'zod';
import { catalog } from '../catalog';
import { code } from '../markdown/text';
import { fullInput, type Operation } from '../operation';

export interface ToolDefinition {
  name: string;
  description: string;
  input: z.ZodObject;
}

const projectInput = z.object({
  projectDir: z.string().optional().describe('Subproject folder'),
});

/** An unknown argument is refused: without it, the answer would be to another question. */
export function toolInput(operation: Operation): z.ZodObject {
  const shape = { ...fullInput(operation).shape, ...projectInput.shape };
  const names = (keys: string[]): string => keys.map(code).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `${operation.tool} has no argument ${names(issue.keys)}. It takes ${names(Object.keys(shape))}.`
        : undefined,
  });
}

export function toolDefinitions({ all = false } = {}): ToolDefinition[] {
  return catalog
    .filter(({ isListed }) => isListed || all)
    .map((operation) => ({
      name: operation.tool,
      description: operation.description,
      input: toolInput(operation),
    }));
}
