import * as vscode from 'vscode';
import { type Stripped, stripGame } from '../../analysis/annotate/strip';
import { inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import { shifted } from '../../text/edit';
import type { Steps } from '../../text/steps';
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

function* stripGames({ document, indexes }: Target): Steps<(Stripped & { index: number })[]> {
  const games = gamesOf(document);
  const stripped = [];
  for (const index of indexes) {
    const { start, end } = games.spanAt(index);
    const { edits, doubt } = stripGame(document.slice(start, end));
    stripped.push({ index, doubt, edits: edits.map((edit) => shifted(edit, start)) });
    yield;
  }
  return stripped;
}

async function removeFrom(target: Target, where: string): Promise<void> {
  const { document } = target;
  const stripped = await inBackground(document, stripGames(target));
  const count = stripped?.filter(({ edits }) => edits.length > 0).length ?? 0;
  if (!stripped || (count > 0 && !(await document.apply(stripped.flatMap(({ edits }) => edits))))) {
    void showWarning('Nothing was removed, because the file is read-only or was just changed.');
    return;
  }
  const done = count > 0 ? `Removed Plyline's annotations from ${counted(count, 'game')}.` : '';
  const [first, ...others] = stripped.filter(({ doubt }) => doubt);
  const rest = others.length > 0 ? ` Some may also remain in ${counted(others.length, 'later game')}.` : '';
  if (first) void showWarning(`${done} Game ${first.index + 1}: ${first.doubt?.message}${rest}`.trim());
  else void showInfo(done || `There are no untouched Plyline annotations in ${where}.`);
}
