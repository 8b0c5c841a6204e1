import { isCastling, type Move, moveFrom } from '../chess/move';
import type { WrittenMove } from '../chess/notation';
import type { Position } from '../chess/position';
import type { TrustsCase } from '../chess/read-move';
import { makeSan } from '../chess/san';
import { excerpt } from '../chess/words';
import type { MoveNode } from './game';
import type { Problems } from './problems';

export const isBishopMove = (position: Position, move: Move): boolean =>
  !isCastling(move) && position.pieceAt(moveFrom(move))?.role === 'bishop';

/** What a move fails to do that its marks promise. A mark that is left out is no fault. */
export function falseMark(
  { capture, check }: WrittenMove,
  before: Position,
  move: Move,
  after: Position,
): string | undefined {
  if (capture && !before.isCapture(move)) return 'captures nothing';
  if (check && !after.inCheck) return 'gives no check';
  return check === '#' && after.legalMoves().length > 0 ? 'is not mate' : undefined;
}

/** A legal move whose marks promise something else is often a different move, wrongly copied. */
export function checkMarks(
  text: string,
  node: MoveNode,
  written: WrittenMove,
  trustsCase: TrustsCase,
  problems: Problems,
): void {
  const { before, after, move } = node;
  const looksLikePawn = text.startsWith('bx', node.start) && isBishopMove(before, move) && trustsCase('b');
  const remark = looksLikePawn
    ? "was read as a bishop's move, since no pawn can make it"
    : falseMark(written, before, move, after);
  if (!remark) return;
  const san = makeSan(before, move);
  const message = `${excerpt(text.slice(node.start, node.end))} ${remark}. Write ${san}, if that is the move.`;
  const isAboutCapture = looksLikePawn || (written.capture && !before.isCapture(move));
  problems.add(isAboutCapture ? 'warning' : 'info', 'wrong-move-mark', node, message, [san]);
}
