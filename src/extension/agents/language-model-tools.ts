// The same tools as the MCP server's, for an editor that cannot be told of a server. package.json lists them.
import * as vscode from 'vscode';
import { UserError } from '../../model/errors';
import { routeCall, type ToolCall } from '../../operations/tools/tool-call';
import { realPathOf } from '../../workspace/paths';
import type { Projects } from '../projects';

const PREFIX = 'throughline_';

export function registerLanguageModelTools(projects: Projects, listed: { name: string }[]): vscode.Disposable {
  async function invoke(call: ToolCall): Promise<vscode.LanguageModelToolResult> {
    const callees = projects.all.map((project) => ({
      paths: [realPathOf(project.folder.uri.fsPath), project.folder.uri.fsPath],
      call: (routed: ToolCall) => project.engine.callTool(routed),
    }));
    const { text, isError } = await routeCall(callees, call);
    if (isError) throw new UserError(text);
    return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
  }

  // Each tool's `when` waits for this, so that no editor shows both these and the server's.
  void vscode.commands.executeCommand('setContext', 'throughline.offersTools', true);
  return vscode.Disposable.from(
    ...listed.map(({ name }) =>
      vscode.lm.registerTool<ToolCall['input']>(name, {
        invoke: ({ input }) => invoke({ tool: name.slice(PREFIX.length), input }),
      }),
    ),
  );
}
