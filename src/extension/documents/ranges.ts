import * as vscode from 'vscode';
import type { Edit, Range } from '../../text/edit';

/** The editor's form of a range that counts from `offset`, such as one inside a game. */
export function toEditorRange(document: vscode.TextDocument, range: Range, offset = 0): vscode.Range {
  return new vscode.Range(document.positionAt(offset + range.start), document.positionAt(offset + range.end));
}

export function toEditorEdits(document: vscode.TextDocument, edits: readonly Edit[]): vscode.TextEdit[] {
  return edits.map((edit) => vscode.TextEdit.replace(toEditorRange(document, edit), edit.text));
}

export function showOffset(
  editor: Pick<vscode.TextEditor, 'document' | 'selection' | 'revealRange'>,
  offset: number,
): void {
  const position = editor.document.positionAt(offset);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
