// What screen readers are told. They spell SAN out letter by letter, so moves are put into words.

import { isCastling, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../../chess/move';
import { COLORS, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { makeSquare } from '../../chess/square';
import { describePieces } from '../../chess/text-board';

function actionOf(before: Position, move: Move): string {
  const [from, to] = [moveFrom(move), moveTo(move)];
  if (move === NULL_MOVE) return 'passes';
  if (isCastling(move)) return to > from ? 'castles kingside' : 'castles queenside';
  const promotion = promotionOf(move);
  const path = `${makeSquare(from)} ${before.isCapture(move) ? 'takes' : 'to'} ${makeSquare(to)}`;
  return `${before.pieceAt(from)?.role} ${path}${promotion ? `, promotes to ${promotion}` : ''}`;
}

export function speakMove(before: Position, move: Move): string {
  const check = before.play(move).inCheck ? ', check' : '';
  return `Move ${before.fullmoves}, ${sideName(before.turn)} ${actionOf(before, move)}${check}`;
}

export function speakPieces(position: Position): string {
  const sides = COLORS.map((color) => `${describePieces(position, color)}.`);
  return `${sides.join(' ')} ${sideName(position.turn)} to move.`;
}
