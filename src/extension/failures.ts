import * as vscode from 'vscode';

export function showFailure(message: string, output: vscode.OutputChannel): void {
  // A notification turns `[text](command:…)` into a link, and the message may quote a name from the project.
  const text = `Throughline: ${message}`.replaceAll('](', ']\u200b(');
  void vscode.window.showErrorMessage(text, 'Show Log').then((choice) => choice && output.show());
}
