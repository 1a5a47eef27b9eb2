import * as vscode from 'vscode';
import { withoutLinks } from './plain-text';

export function showFailure(message: string, output: vscode.OutputChannel): void {
  const text = withoutLinks(`Throughline: ${message}`);
  void vscode.window.showErrorMessage(text, 'Show Log').then((choice) => choice && output.show());
}
