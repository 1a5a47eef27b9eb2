// The catalog as an agent sees it, whether over MCP or as the editor's language model tools.
import { z } from 'zod';
import { catalog } from '../catalog';
import { fullInput } from '../operation';

export interface ToolDefinition {
  name: string;
  description: string;
  input: z.ZodObject;
}

export const projectInput = z.object({
  projectDir: z.string().optional().describe('A subfolder to treat as the project'),
});

export function toolDefinitions({ all = false } = {}): ToolDefinition[] {
  return catalog
    .filter(({ isListed }) => isListed || all)
    .map((operation) => ({
      name: operation.tool,
      description: operation.description,
      input: fullInput(operation).extend(projectInput.shape),
    }));
}
