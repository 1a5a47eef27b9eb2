// An agent's call as plain data, and which of several folders it is meant for. The extension host loads this, so it
// knows neither the catalog nor the engine.
import path from 'node:path';
import { UserError } from '../../model/errors';
import { toProjectPath } from '../../workspace/paths';
import { failureMessage } from '../failure';
import { code } from '../markdown/text';

export interface ToolCall {
  tool: string;
  input: { projectDir?: string };
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

export interface Callee {
  /** The folder's real path first, then as the user spells it. */
  paths: string[];
  call(call: ToolCall): Promise<ToolResult>;
}

export function failedCall(error: unknown): ToolResult {
  return { text: failureMessage(error), isError: true };
}

export function outsideError(projectDir: string, folders: string[]): UserError {
  return new UserError(`${code(projectDir)} is outside ${folders.map(code).join(' and ')}, where these tools read.`);
}

/** Hands a call to the innermost folder that holds its `projectDir`, relative to that. Never rejects. */
export async function routeCall(callees: Callee[], { tool, input }: ToolCall): Promise<ToolResult> {
  try {
    const { projectDir = '.' } = input;
    const names = callees.map(({ paths }) => paths.at(-1)!);
    if (callees.length === 0) throw new UserError('No folder is open.');
    if (callees.length > 1 && !path.isAbsolute(projectDir)) {
      throw new UserError(`Give \`projectDir\`, as an absolute path in one of ${names.map(code).join(', ')}.`);
    }
    const asked = path.resolve(names[0]!, projectDir);
    const [nearest] = callees
      .flatMap((callee) => callee.paths.map((folder) => ({ callee, within: toProjectPath(folder, asked) })))
      .filter(({ within }) => within !== undefined)
      .sort((a, b) => a.within!.length - b.within!.length);
    if (!nearest) throw outsideError(projectDir, names);
    return await nearest.callee.call({ tool, input: { ...input, projectDir: nearest.within } });
  } catch (error) {
    return failedCall(error);
  }
}
