import * as vscode from 'vscode';
import { DocumentGames, type Layout, type PlacedGame } from '../../language/document-games';
import type { Change, Source } from '../../language/game-index';
import { finish, type Steps } from '../../text/steps';
import { toEditorRange } from './ranges';

export interface IndexedGame extends PlacedGame {
  readonly index: number;
}

const known = new WeakMap<vscode.TextDocument, { games: DocumentGames; version: number }>();

/** The games of a PGN file, of Markdown `pgn` fences, or pasted into plain text. Ask again after each await. */
export function gamesOf(document: vscode.TextDocument): DocumentGames {
  const layout = layoutOf(document);
  const entry = known.get(document);
  if (entry?.version === document.version && entry.games.layout === layout) return entry.games;
  const games = new DocumentGames(sourceOf(document), layout);
  known.set(document, { games, version: document.version });
  return games;
}

export function gameAtOffset(document: vscode.TextDocument, offset: number): IndexedGame | undefined {
  return finish(readGameAt(document, offset));
}

/** `gameAtOffset` in steps. */
export function* readGameAt(document: vscode.TextDocument, offset: number): Steps<IndexedGame | undefined> {
  const games = gamesOf(document);
  yield* games.scanPast(offset);
  const index = games.indexAt(offset);
  return index === undefined ? undefined : { index, ...(yield* games.read(index)) };
}

/** Lets `gamesOf` keep what an edit did not touch. It must hear of an edit before any listener that asks for games. */
export function followEdits(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    const entry = known.get(document);
    if (entry?.games.layout !== 'pgn' || entry.version === document.version) return;
    const changes = inTextOrder(contentChanges);
    if (!changes) return;
    entry.games.edit(changes);
    entry.version = document.version;
  });
}

/** VS Code applies changes one after another. Only when they run backwards do all count from the old text. */
function inTextOrder(events: readonly vscode.TextDocumentContentChangeEvent[]): Change[] | undefined {
  const changes = events
    .map(({ rangeOffset: start, rangeLength, text }) => ({ start, end: start + rangeLength, length: text.length }))
    .reverse();
  const ordered = changes.every((change, index) => change.start >= (changes[index - 1]?.end ?? 0));
  return ordered && changes.length > 0 ? changes : undefined;
}

function layoutOf({ languageId, isUntitled }: vscode.TextDocument): Layout {
  if (languageId === 'pgn' || languageId === 'markdown') return languageId;
  // VS Code guesses the language of an untitled file, and tags look like INI to it.
  return languageId === 'plaintext' || isUntitled ? 'plain' : 'none';
}

/** Reads by range, since after an edit `getText()` joins every line of the file again. */
function sourceOf(document: vscode.TextDocument): Source {
  return { slice: (start, end) => document.getText(toEditorRange(document, { start, end })) };
}
