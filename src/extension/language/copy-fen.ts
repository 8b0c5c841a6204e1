import * as vscode from 'vscode';
import { makeFen } from '../../chess/fen/fen';
import { currentPosition } from '../../chess/history';
import { locate } from '../../language/locate';
import { activeEditorOrExplain } from '../documents/active';
import { documentOf } from '../documents/document';
import { showError, showInfo } from '../notify';

const CONFIRMATION_MS = 4000;

export async function copyFen(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor) return;
  const found = locate(documentOf(editor.document), editor.document.offsetAt(editor.selection.active));
  if (!found) return void showInfo('There is no position at the cursor. Put it on a move or a FEN.');
  if ('error' in found) return void showError(found.error);
  const fen = makeFen(currentPosition(found));
  await vscode.env.clipboard.writeText(fen);
  vscode.window.setStatusBarMessage(`Copied ${fen}`, CONFIRMATION_MS);
}
