// Makes a player's mistakes into an untitled file of puzzles.

import * as vscode from 'vscode';
import { identityOf } from '../../collection/insights/choose';
import type { PuzzleOptions } from '../../collection/puzzles/find';
import { makePuzzles, PuzzleWriter } from '../../collection/puzzles/write';
import { nameOf, openUntitledPgn } from '../documents/document';
import { askWhereToSave } from '../documents/save-as';
import { showError, showInfo } from '../notify';
import type { Services } from '../services';
import type { Subject } from './choose';
import { workOnGames } from './run';

/** Moves of games, by `identityOf` the game. */
export type ChosenPlies = ReadonlyMap<number, ReadonlySet<number>>;

const drill = (document: vscode.TextDocument, all = false): Thenable<unknown> =>
  vscode.commands.executeCommand('plyline.drill', { uri: document.uri.toString(), all });

async function openPuzzles(
  services: Services,
  subject: Subject,
  chosen?: ChosenPlies,
): Promise<{ readonly document: vscode.TextDocument; readonly words: string } | undefined> {
  const oneAnswer = !chosen && vscode.workspace.getConfiguration('plyline.puzzles').get('oneAnswer') === true;
  const run = await workOnGames(services, subject, 'Making puzzles', (reviewed, reviewer) => {
    const options: PuzzleOptions = { oneAnswer, plies: chosen && (chosen.get(identityOf(reviewed.game)) ?? new Set()) };
    return makePuzzles(reviewed, reviewer, nameOf(vscode.Uri.parse(reviewed.source.file)), options);
  });
  if (!run) return undefined;
  const writer = new PuzzleWriter({ oneAnswer });
  const content = run.results.map((found) => writer.write(found)).join('');
  if (writer.count === 0) return void showInfo(writer.words);
  return { document: await openUntitledPgn(content), words: writer.words };
}

/** It writes a copy, since saving the document itself would open it and end the drill. */
async function savePuzzles(text: string): Promise<void> {
  const target = await askWhereToSave('Save the Puzzles', 'puzzles.pgn', 'PGN');
  if (target) await vscode.workspace.fs.writeFile(target, new TextEncoder().encode(text));
}

/** Goes straight to the drill, as the file holds the answers. */
export async function showPuzzles(services: Services, subject: Subject): Promise<void> {
  const opened = await openPuzzles(services, subject);
  if (!opened) return;
  const text = opened.document.getText();
  await drill(opened.document);
  void showInfo(opened.words, 'Save Puzzles...')
    .then((isWanted) => (isWanted ? savePuzzles(text) : undefined))
    .then(undefined, (error: Error) => showError(`The puzzles could not be saved: ${error.message}`));
}

/** The file is not shown, as it holds the answers. Moves that were chosen are all asked, whether or not they are due. */
export async function drillMistakes(services: Services, subject: Subject, chosen?: ChosenPlies): Promise<void> {
  const opened = await openPuzzles(services, subject, chosen);
  if (opened) await drill(opened.document, chosen !== undefined);
}
