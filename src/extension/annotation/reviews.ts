import * as vscode from 'vscode';
import type { Assessments } from '../../analysis/assess/assess';
import { type GameReport, reportAssessments, reportGame } from '../../analysis/report';
import type { PlacedGame } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import type { Range } from '../../text/edit';
import { type Anchor, followAnchors } from '../documents/anchors';
import { gamesOf } from '../documents/games';

/** What "Review Game" found. It lives in memory until its file is closed, and follows its game through edits. */
interface Review extends Anchor {
  readonly assessments: Assessments;
}

const byDocument = new Map<vscode.TextDocument, { reviews: Review[]; following: vscode.Disposable }>();
/** A span is the same object until an edit touches its game, so typing in one game parses no other again. */
const parsed = new WeakMap<Range, Game>();
const changed = new vscode.EventEmitter<vscode.TextDocument>();

export const onDidChangeReviews: vscode.Event<vscode.TextDocument> = changed.event;

export const hasReviews = (document: vscode.TextDocument): boolean => byDocument.has(document);

/** Replaces any review of the game at `offset`. */
export function addReview(document: vscode.TextDocument, offset: number, assessments: Assessments): void {
  const games = gamesOf(document);
  const { reviews: earlier = [], following } = byDocument.get(document) ?? {};
  following?.dispose();
  const others = earlier.filter((review) => games.indexAt(review.offset) !== games.indexAt(offset));
  const reviews = [...others, { offset, lost: false, assessments }];
  byDocument.set(document, { reviews, following: followAnchors(document, () => reviews) });
  changed.fire(document);
}

export function clearReviews(document: vscode.TextDocument): void {
  byDocument.get(document)?.following.dispose();
  if (byDocument.delete(document)) changed.fire(document);
}

/** By the index that each reviewed game has now. */
export function reviewsIn(document: vscode.TextDocument): Map<number, Assessments> {
  const found = new Map<number, Assessments>();
  for (const { offset, lost, assessments } of byDocument.get(document)?.reviews ?? []) {
    const index = gamesOf(document).indexAt(offset);
    if (index !== undefined && !(lost && found.has(index))) found.set(index, assessments);
  }
  return found;
}

/** The reviewed games that overlap a range. */
export function* reviewedGames(
  document: vscode.TextDocument,
  range?: vscode.Range,
): Generator<PlacedGame & { readonly assessments: Assessments }> {
  const games = gamesOf(document);
  for (const [index, assessments] of reviewsIn(document)) {
    const span = games.findSpan(index);
    if (!span) continue;
    if (range && (span.start > document.offsetAt(range.end) || span.end < document.offsetAt(range.start))) continue;
    const game = parsed.get(span) ?? games.gameAt(index).game;
    parsed.set(span, game);
    yield { offset: span.start, game, assessments };
  }
}

/** From the review of the game at `offset` if there is one, else from its `[%eval]` comments. */
export function currentReport(document: vscode.TextDocument, offset: number, game: Game): GameReport {
  const assessments = reviewsIn(document).get(gamesOf(document).indexAt(offset) ?? -1);
  return assessments ? reportAssessments(game, assessments) : reportGame(game);
}
