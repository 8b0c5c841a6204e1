import * as vscode from 'vscode';
import { stripEdits } from '../../analysis/annotate/strip';
import { gamesOf } from '../../language/document-games';
import { shifted } from '../../text/edit';
import { counted } from '../../text/words';
import { ensureEditable } from '../documents/edit';
import { showInfo, showWarning } from '../notify';
import { allGames, chosenGames, type Target, wholeFile } from './targets';

/** Takes Plyline's own untouched text out of the selected games, or with no selection out of the whole file. */
export async function removeAnnotations(uri?: unknown): Promise<void> {
  const whole = await allGames(uri);
  if (!whole || !(await ensureEditable(whole.document.textDocument))) return;
  const editor = vscode.window.activeTextEditor;
  const hasSelection =
    editor?.document === whole.document.textDocument && editor.selections.some(({ isEmpty }) => !isEmpty);
  const target = hasSelection ? await chosenGames() : wholeFile(whole.document);
  if (target) await removeFrom(target, hasSelection ? 'the selected games' : 'this file');
}

async function removeFrom({ document, indexes }: Target, where: string): Promise<void> {
  const games = gamesOf(document);
  const editsByGame = indexes
    .map((index) => {
      const { start, end } = games.spanAt(index);
      return stripEdits(document.slice(start, end)).map((edit) => shifted(edit, start));
    })
    .filter((edits) => edits.length > 0);
  const count = editsByGame.length;
  if (count === 0) void showInfo(`There are no untouched Plyline annotations in ${where}.`);
  else if (await document.apply(editsByGame.flat())) {
    void showInfo(`Removed Plyline's annotations from ${counted(count, 'game')}.`);
  } else void showWarning('Nothing was removed, because the file is read-only or was just changed.');
}
