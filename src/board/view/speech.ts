// What screen readers are told. They spell SAN out letter by letter, so moves are put into words.
import { isCastling, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../../chess/move';
import { COLORS, ROLES, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { makeSquare } from '../../chess/square';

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
  const { board } = position.toSetup();
  const sides = COLORS.map((color) => {
    const groups = ROLES.toReversed().flatMap((role) => {
      const squares = board.flatMap((piece, square) =>
        piece?.color === color && piece.role === role ? [makeSquare(square)] : [],
      );
      return squares.length > 0 ? [`${role}${squares.length > 1 ? 's' : ''} ${squares.join(' ')}`] : [];
    });
    return `${sideName(color)}: ${groups.join(', ')}.`;
  });
  return `${sides.join(' ')} ${sideName(position.turn)} to move.`;
}
