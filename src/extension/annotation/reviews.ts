// What "Review Game" found. A review follows its game through edits and a reload of the window, until its file is closed.

import * as vscode from 'vscode';
import { type GameReport, reportGame } from '../../analysis/report';
import { type GameReview, reviewOf } from '../../analysis/review';
import type { Folder } from '../../analysis/reviewer/store';
import { type Anchor, followAnchors } from '../../language/anchors';
import type { Subscription } from '../../language/document';
import { gamesOf, type PlacedGame } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import { Debouncer } from '../../text/debouncer';
import type { Range } from '../../text/edit';
import { documentOf, type EditorDocument } from '../documents/document';
import { loadReview, makeSavedReviews, parseSavedReviews } from './saved-reviews';
import { hidesSpoilers } from './spoilers';

interface PlacedReview extends Anchor {
  readonly review: GameReview;
}

const SAVED_KEY = 'reviews';
const SAVE_DELAY_MS = 300;

const byDocument = new Map<EditorDocument, { reviews: PlacedReview[]; readonly following: Subscription }>();
/** A span is the same object until an edit touches its game, so typing in one game parses no other again. */
const parsed = new WeakMap<Range, Game>();
const changed = new vscode.EventEmitter<vscode.TextDocument>();

export const onDidChangeReviews: vscode.Event<vscode.TextDocument> = changed.event;

export const hasReviews = (document: vscode.TextDocument): boolean => byDocument.has(documentOf(document));

/** Replaces any review of the game that `anchor` is in. */
export function addReview(document: EditorDocument, { offset, lost }: Anchor, review: GameReview): void {
  if (document.isClosed) return;
  const games = gamesOf(document);
  const entry = byDocument.get(document) ?? {
    reviews: [],
    following: followAnchors(document, () => byDocument.get(document)?.reviews ?? []),
  };
  const others = entry.reviews.filter((other) => lost || games.indexAt(other.offset) !== games.indexAt(offset));
  entry.reviews = [...others, { offset, lost, review }];
  byDocument.set(document, entry);
  changed.fire(document.textDocument);
}

export function clearReviews(textDocument: vscode.TextDocument): void {
  const document = documentOf(textDocument);
  byDocument.get(document)?.following.dispose();
  if (byDocument.delete(document)) changed.fire(textDocument);
}

/** By the index that each reviewed game has now. */
export function reviewsIn(document: EditorDocument): Map<number, GameReview> {
  const found = new Map<number, GameReview>();
  for (const placed of byDocument.get(document)?.reviews ?? []) {
    const index = gamesOf(document).indexAt(placed.offset);
    if (index !== undefined && (!placed.lost || (!found.has(index) && fits(document, placed)))) {
      found.set(index, placed.review);
    }
  }
  return found;
}

/** Whether the game at a review's place ends in a move that the review has seen, and so is no stranger. */
function fits(document: EditorDocument, { offset, review }: Omit<PlacedReview, 'lost'>): boolean {
  const index = gamesOf(document).indexAt(offset);
  const last = index === undefined ? undefined : gameAt(document, index).game.mainLine.moves.at(-1);
  return last !== undefined && reviewOf(review, last) !== undefined;
}

function gameAt(document: EditorDocument, index: number): PlacedGame {
  const games = gamesOf(document);
  const span = games.findSpan(index) as Range;
  const game = parsed.get(span) ?? games.gameAt(index).game;
  parsed.set(span, game);
  return { offset: span.start, game };
}

/** The reviewed games that overlap a range, for marks in the text. None during an exercise. */
export function* reviewedGames(
  textDocument: vscode.TextDocument,
  range?: vscode.Range,
): Generator<PlacedGame & { readonly review: GameReview }> {
  if (hidesSpoilers()) return;
  const document = documentOf(textDocument);
  for (const [index, review] of reviewsIn(document)) {
    const { start, end } = gamesOf(document).spanAt(index);
    if (range && (start > textDocument.offsetAt(range.end) || end < textDocument.offsetAt(range.start))) continue;
    yield { ...gameAt(document, index), review };
  }
}

/** From the review of the game at `offset` if there is one, else from the scores in its comments. */
export function currentReport(textDocument: vscode.TextDocument, offset: number, game: Game): GameReport {
  const document = documentOf(textDocument);
  return reportGame(game, reviewsIn(document).get(gamesOf(document).indexAt(offset) ?? -1));
}

/** Saves the reviews in `state` whenever they change, and brings saved ones back as their files are opened. */
export function keepReviewsIn(state: vscode.Memento, folder: Folder): vscode.Disposable {
  let unopened = parseSavedReviews(state.get(SAVED_KEY));

  const save = (): void => {
    const open = [...byDocument].flatMap(([{ uri }, { reviews }]) =>
      reviews.map(({ offset, review }) => ({ uri, offset, review })),
    );
    void state.update(SAVED_KEY, makeSavedReviews([...unopened, ...open]));
  };
  const saving = new Debouncer(save, SAVE_DELAY_MS);
  const restore = async (textDocument: vscode.TextDocument): Promise<void> => {
    const own = unopened.filter(({ uri }) => uri === textDocument.uri.toString());
    if (own.length === 0) return;
    const document = documentOf(textDocument);
    const anchors = own.map(({ offset }) => ({ offset, lost: false }));
    const following = followAnchors(document, () => anchors);
    const reviews = await Promise.all(own.map((saved) => loadReview(saved, folder))).finally(() => following.dispose());
    unopened = unopened.filter((saved) => !own.includes(saved));
    for (const [index, anchor] of anchors.entries()) {
      const review = reviews[index];
      if (review && fits(document, { ...anchor, review })) addReview(document, anchor, review);
    }
  };
  vscode.workspace.textDocuments.forEach(restore);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(restore),
    onDidChangeReviews(() => saving.schedule()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => hasReviews(document) && saving.schedule()),
    saving,
  );
}
