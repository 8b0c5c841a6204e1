import * as vscode from 'vscode';
import type { Edit } from '../../text/edit';
import { warnIfMisread } from './encoding';
import { toEditorEdits } from './ranges';

/**
 * False, after an offer to reopen it, when the file is open in the wrong encoding. It does not wait for the answer.
 * Call it before computing edits, as the text can change while it runs.
 */
export async function ensureEditable(document: vscode.TextDocument): Promise<boolean> {
  return !(await warnIfMisread(document));
}

/** Applies edits that count from `offset`, as one undo step. False when VS Code refuses them. */
export async function applyGameEdits(
  document: vscode.TextDocument,
  offset: number,
  edits: readonly Edit[],
): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, toEditorEdits(document, edits, offset));
  return vscode.workspace.applyEdit(edit);
}
