import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

// For the tests that run inside the extension host.

/** Writes a file into the scratch workspace and shows it. Give each test's file a name of its own. */
export async function showFile(name: string, contents: string | Uint8Array): Promise<vscode.TextEditor> {
  const folder = vscode.workspace.workspaceFolders?.[0];
  assert.ok(folder, 'The tests need a workspace folder.');
  const uri = vscode.Uri.joinPath(folder.uri, name);
  await vscode.workspace.fs.writeFile(uri, typeof contents === 'string' ? Buffer.from(contents) : contents);
  return vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
}

export async function showUntitled(content: string, language = 'plaintext'): Promise<vscode.TextEditor> {
  const document = await vscode.workspace.openTextDocument({ content, language });
  return vscode.window.showTextDocument(document, vscode.ViewColumn.One);
}

/** The place one character into the first `text`. */
export function positionIn(document: vscode.TextDocument, text: string): vscode.Position {
  const offset = document.getText().indexOf(text);
  assert.notEqual(offset, -1, `"${text}" is not in the document.`);
  return document.positionAt(offset + 1);
}

/** Asks until the answer is truthy, and returns it. */
export async function until<T>(ask: () => T | PromiseLike<T>, timeoutMs = 30_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await setTimeout(25);
  }
  assert.fail(`Never came true: ${ask}`);
}
