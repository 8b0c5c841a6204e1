import * as vscode from 'vscode';
import { convertText } from '../../pgn/convert/convert';
import { runInSlices } from '../../text/steps';
import { counted } from '../../text/words';
import { activeEditorOrExplain } from '../documents/active';
import { lettersFor } from '../documents/document';
import { warnIfMisread } from '../documents/encoding';
import { firstNote, showInfo, showWarning } from '../notify';

/** Opens the selection, or else the whole file, as standard PGN in a new untitled file. */
export async function convert(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor || (await warnIfMisread(editor.document))) return;
  const { document, selection } = editor;
  const job = convertText(document.getText(selection.isEmpty ? undefined : selection), {
    letters: lettersFor(document),
  });
  const result = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Converting', cancellable: true },
    (_, token) => runInSlices(job, () => token.isCancellationRequested),
  );
  if (!result) return;
  const linesAbove = selection.isEmpty ? 0 : selection.start.line;
  const notes = result.problems
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .map(({ line, message }) => `Line ${linesAbove + line}: ${message}`);
  const note = firstNote(notes);
  if (result.games === 0) return void showWarning(`No game could be converted. ${note}`);
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: 'pgn', content: result.text }),
  );
  void (note ? showWarning : showInfo)(`Converted ${counted(result.games, 'game')}. ${note}`.trim());
}
