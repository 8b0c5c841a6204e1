import * as vscode from 'vscode';
import type { GamePlace } from '../../collection/collection';
import { readAhead } from '../../language/document-games';
import { LARGEST_SHARED_FILE } from '../documents/active';
import { documentOf } from '../documents/document';

/** Of a read-only copy of one game. The query holds its place. */
export const GAME_SCHEME = 'plyline-game';

/** A game's document, and its start there. A game of a file that is too large for the editor comes as a read-only copy. */
export async function findInEditor(place: GamePlace): Promise<{ document: vscode.TextDocument; offset: number }> {
  const { line, column } = place;
  const file = vscode.Uri.parse(place.uri);
  const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.toString() === place.uri);
  const isCopy = !isOpen && (await vscode.workspace.fs.stat(file)).size > LARGEST_SHARED_FILE;
  const copy = vscode.Uri.from({
    scheme: GAME_SCHEME,
    path: file.path.replace(/(?:\.pgn)?$/i, ` (line ${line}).pgn`),
    query: JSON.stringify({ uri: place.uri, line, column }),
  });
  const document = await vscode.workspace.openTextDocument(isCopy ? copy : file);
  const offset = isCopy ? 0 : document.offsetAt(new vscode.Position(line - 1, Math.max(0, column - 1)));
  await readAhead(documentOf(document), offset);
  return { document, offset };
}
