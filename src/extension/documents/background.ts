import type * as vscode from 'vscode';
import * as games from '../../language/document-games';
import { documentOf } from './document';

export { inBackground } from '../../language/document';
/** @deprecated Use language/document-games. */
export const readAllAhead = (document: vscode.TextDocument, at: vscode.Position) =>
  games.readAllAhead(documentOf(document), document.offsetAt(at));
