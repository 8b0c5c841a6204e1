import type * as vscode from 'vscode';
import * as games from '../../language/document-games';
import { documentOf } from './document';

export type { IndexedGame } from '../../language/document-games';
/** @deprecated Use language/document-games. */
export const gamesOf = (document: vscode.TextDocument) => games.gamesOf(documentOf(document));
/** @deprecated Use language/document-games. */
export const gameAtOffset = (document: vscode.TextDocument, offset: number) =>
  games.gameAtOffset(documentOf(document), offset);
