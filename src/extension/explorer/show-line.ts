import * as vscode from 'vscode';

/** The focus stays in the explorer, so that the keyboard can go on through the picture. */
export async function showLine(uri: vscode.Uri, line: number, viewColumn: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const text = document.lineAt(Math.min(Math.max(line, 1), document.lineCount) - 1);
  const start = new vscode.Position(text.lineNumber, text.firstNonWhitespaceCharacterIndex);
  const selection = new vscode.Range(start, start);
  await vscode.window.showTextDocument(document, { selection, viewColumn, preserveFocus: true });
}
