import * as vscode from 'vscode';
import { gamesOf } from '../../language/document-games';
import { activeEditorOrExplain } from '../documents/active';
import { documentOf, type EditorDocument } from '../documents/document';
import { showInfo } from '../notify';

/** The argument with which a CodeLens names its game. */
export interface GamePlace {
  readonly uri: string;
  readonly offset: number;
  /** For a caller that shows the result itself. */
  readonly quiet?: boolean;
}

/** Some games of a document, in order. Never none. */
export interface Target {
  readonly document: EditorDocument;
  readonly indexes: readonly number[];
  readonly quiet?: boolean;
}

/** The game that `place` names, else those under the cursors and selections. Where there is none, it says so. */
export async function chosenGames(place?: unknown): Promise<Target | undefined> {
  if (isPlace(place)) {
    const document = documentOf(await vscode.workspace.openTextDocument(vscode.Uri.parse(place.uri)));
    const target = targetOf(document, gamesBetween(document, place.offset, place.offset));
    return target && { ...target, quiet: place.quiet };
  }
  const editor = activeEditorOrExplain();
  if (!editor) return undefined;
  const document = documentOf(editor.document);
  const chosen = editor.selections.flatMap(({ start, end }) =>
    gamesBetween(document, editor.document.offsetAt(start), editor.document.offsetAt(end)),
  );
  const games = gamesOf(document);
  const isOnlyGame = chosen.length === 0 && games.findSpan(0) && !games.findSpan(1);
  return targetOf(document, isOnlyGame ? [0] : [...new Set(chosen)].sort((one, other) => one - other));
}

/** Every game of the active editor, or of the file that a menu names. */
export async function allGames(uri?: unknown): Promise<Target | undefined> {
  const editor = uri instanceof vscode.Uri ? await showUnlessActive(uri) : activeEditorOrExplain();
  const document = editor && documentOf(editor.document);
  return document && targetOf(document, wholeFile(document).indexes);
}

export function wholeFile(document: EditorDocument): Target {
  return { document, indexes: [...Array(gamesOf(document).count).keys()] };
}

async function showUnlessActive(uri: vscode.Uri): Promise<Pick<vscode.TextEditor, 'document'> | undefined> {
  const active = vscode.window.activeTextEditor;
  if (active?.document.uri.toString() === uri.toString()) return active;
  return vscode.window.showTextDocument(uri).then(undefined, activeEditorOrExplain);
}

export function isPlace(value: unknown): value is GamePlace {
  const place = value as Partial<GamePlace> | undefined;
  return typeof place?.uri === 'string' && typeof place.offset === 'number';
}

function gamesBetween(document: EditorDocument, start: number, end: number): number[] {
  const games = gamesOf(document);
  const first = games.indexAt(start);
  if (start === end) return first === undefined ? [] : [first];
  const indexes: number[] = [];
  for (let index = first ?? 0; ; index++) {
    const span = games.findSpan(index);
    if (!span || span.start >= end) return indexes;
    if (span.end > start) indexes.push(index);
  }
}

function targetOf(document: EditorDocument, indexes: readonly number[]): Target | undefined {
  if (indexes.length > 0) return { document, indexes };
  void showInfo(gamesOf(document).findSpan(0) ? 'Put the cursor in a game first.' : 'There is no game in this file.');
  return undefined;
}
