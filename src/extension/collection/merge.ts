import * as vscode from 'vscode';
import { COLORS, sideName } from '../../chess/piece';
import { MOST_MOVES } from '../../collection/tree/grow';
import { counted } from '../../text/words';
import { activeEditor } from '../documents/active';
import { nameOf, openUntitledPgn } from '../documents/document';
import { chooseSubject } from '../insights/choose';
import { showInfo, showWarning } from '../notify';
import type { WorkspaceCollection } from './service';
import { watched } from './watch';

const title = 'Merge Games into a Tree';

const DEPTHS = [
  { label: 'The first 10 moves', plies: 20 },
  { label: 'The first 20 moves', plies: 40 },
  { label: 'Moves that were played at least twice', minGames: 2 },
  { label: 'Moves that were played at least 10 times', minGames: 10 },
  { label: 'Whole games' },
];

/** A menu names a file. With no `uri` the workspace is meant. */
async function chooseGames(argument: unknown): Promise<{ readonly uri?: vscode.Uri } | undefined> {
  if (argument instanceof vscode.Uri) return { uri: argument };
  const active = activeEditor()?.document;
  if (active?.languageId !== 'pgn') return {};
  const file = { label: `The games of ${nameOf(active.uri)}`, uri: active.uri };
  if (!vscode.workspace.getWorkspaceFolder(active.uri)) return file;
  return vscode.window.showQuickPick([file, { label: 'All games of the workspace', uri: undefined }], { title });
}

/** Opens the tree as a new document. */
export async function mergeGames(collection: WorkspaceCollection, argument: unknown): Promise<void> {
  const games = await chooseGames(argument);
  const subject = games && (await chooseSubject(games.uri, collection, title, [{ label: "Everybody's games" }]));
  if (!subject) return;
  const { player, names } = subject;
  const sides = COLORS.map((side) => ({ label: `As ${sideName(side)}`, side }));
  const colour = player === undefined ? { side: undefined } : await vscode.window.showQuickPick(sides, { title });
  const depth = colour && (await vscode.window.showQuickPick(DEPTHS, { title }));
  if (!depth) return;

  const done = await watched('Merging games', (watch) =>
    collection.merge({ player, names, side: colour.side }, depth, games.uri?.toString(), watch),
  );
  if (!done) return;
  const merged = done.answer;
  if (!merged || merged.isTooLong) {
    const size = merged ? `${merged.moves} moves` : `over ${MOST_MOVES} moves`;
    return void showWarning(`A tree of ${size} is too large to open. Merge fewer moves, or fewer games.`);
  }
  if (merged.moves === 0)
    return void showInfo(merged.games > 0 ? 'No move was played that often.' : 'There is no such game with moves.');
  await vscode.window.showTextDocument(await openUntitledPgn(merged.text));
  void showInfo(`Merged ${counted(merged.games, 'game')} into ${counted(merged.moves, 'move')}.`);
}
