import * as vscode from 'vscode';
import { convertMarkdown, isMarkdown } from '../../language/convert-markdown';
import { convertText } from '../../pgn/convert/convert';
import { runInSlices } from '../../text/steps';
import { counted } from '../../text/words';
import { withActivity } from '../activity';
import { activeEditorOrExplain } from '../documents/active';
import { lettersFor, openUntitledPgn } from '../documents/document';
import { warnIfMisread } from '../documents/encoding';
import { firstNote, showInfo, showWarning } from '../notify';

/** Opens the selection, or else the whole file, as standard PGN in a new untitled file. */
export async function convert(): Promise<void> {
  const editor = activeEditorOrExplain();
  if (!editor || (await warnIfMisread(editor.document))) return;
  const { document, selection } = editor;
  const text = document.getText(selection.isEmpty ? undefined : selection);
  const convertIt = isMarkdown(text, document.languageId === 'markdown') ? convertMarkdown : convertText;
  const job = convertIt(text, { letters: lettersFor(document) });
  const results = await withActivity('Converting', ({ signal }) => runInSlices(job, () => signal.aborted));
  if (!results) return;
  const games = results.filter(({ outcome }) => outcome === 'converted').length;
  const linesAbove = selection.isEmpty ? 0 : selection.start.line;
  const notes = results
    .flatMap(({ problems }) => problems)
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .map(({ line, message }) => `Line ${linesAbove + line}: ${message}`);
  const note = firstNote(notes);
  if (games === 0) return void showWarning(`No game could be converted. ${note}`);
  await vscode.window.showTextDocument(await openUntitledPgn(results.map((result) => result.text).join('')));
  void (note ? showWarning : showInfo)(`Converted ${counted(games, 'game')}. ${note}`.trim());
}
