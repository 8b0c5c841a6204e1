import type * as vscode from 'vscode';
import { findingsIn } from '../../analysis/findings';
import { isEvaluated, reportGame } from '../../analysis/report';
import type { GameReview } from '../../analysis/review';
import { isVerdictGlyph } from '../../analysis/verdict';
import { gamesOf } from '../../language/document-games';
import type { Game } from '../../pgn/game';
import { activeEditorOrExplain } from '../documents/active';
import { documentOf } from '../documents/document';
import { showOffset } from '../documents/ranges';
import { showInfo } from '../notify';
import { reviewsIn } from './reviews';

/** A game with none of these, and no other scores, is passed over without being parsed. */
const SIGN_OF_A_MISTAKE = /[\w+#]\?|\s\?|[⁇⁈]|\$[246]\b|\[%eval/;

/** Moves the cursor to the next or the previous mistake, going on through other games and around the file's end. */
export function goToMistake(step: 1 | -1): void {
  const editor = activeEditorOrExplain();
  if (!editor) return;
  const { document } = editor;
  const offset = findMistake(document, document.offsetAt(editor.selection.active), step);
  if (offset !== undefined) showOffset(editor, offset);
  else void showInfo('No mistakes are marked in this file. "Review Game" and "Annotate Game" look for them.');
}

function findMistake(textDocument: vscode.TextDocument, cursor: number, step: 1 | -1): number | undefined {
  const document = documentOf(textDocument);
  const games = gamesOf(document);
  const reviews = reviewsIn(document);
  const { count } = games;
  const first = games.indexAt(cursor) ?? (step > 0 ? 0 : count - 1);
  // The second lap takes the mistakes on the other side of the cursor.
  for (let visited = 0; visited < 2 * count; visited++) {
    const unwrapped = first + step * visited;
    const index = (unwrapped + 2 * count) % count;
    const review = reviews.get(index);
    const text = games.textAt(index);
    if (!review && !SIGN_OF_A_MISTAKE.test(text) && !isEvaluated(text)) continue;
    const { offset, game } = games.gameAt(index);
    const starts = mistakesIn(game, review).map((at) => offset + at);
    const ahead = starts.filter((at) => index !== unwrapped || (at - cursor) * step > 0);
    if (ahead.length > 0) return ahead.at(step > 0 ? 0 : -1);
  }
  return undefined;
}

/** A review's findings, or else the main line's moves that a glyph or the evaluations call bad. */
function mistakesIn(game: Game, review: GameReview | undefined): number[] {
  if (review) return findingsIn(game, review).map(({ node }) => node.start);
  return reportGame(game)
    .moves.filter(({ node, verdict }) => verdict || node.glyphs.some(isVerdictGlyph))
    .map(({ node }) => node.start);
}
