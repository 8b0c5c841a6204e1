import { isCastling, type Move, moveFrom } from '../chess/move';
import type { WrittenMove } from '../chess/notation';
import type { Position } from '../chess/position';
import type { TrustsCase } from '../chess/read-move';
import { makeSan } from '../chess/san';
import { excerpt } from '../chess/words';
import type { MoveNode } from './game';
import type { Problems } from './problems';

const isBishopMove = (position: Position, move: Move): boolean =>
  !isCastling(move) && position.pieceAt(moveFrom(move))?.role === 'bishop';

/** A legal move whose marks promise something else is often a different move, wrongly copied. */
export function checkMarks(
  text: string,
  node: MoveNode,
  written: WrittenMove,
  trustsCase: TrustsCase,
  problems: Problems,
): void {
  const { before, after, move } = node;
  let severity: 'warning' | 'info' = 'warning';
  let remark: string;
  if (written.capture && !before.isCapture(move)) remark = 'captures nothing';
  else if (written.capture && text.startsWith('bx', node.start) && isBishopMove(before, move) && trustsCase('b')) {
    remark = "was read as a bishop's move, since no pawn can make it";
  } else if (written.check && (!after.inCheck || (written.check === '#' && after.legalMoves().length > 0))) {
    severity = 'info';
    remark = after.inCheck ? 'is not mate' : 'gives no check';
  } else return;
  const san = makeSan(before, move);
  const message = `${excerpt(text.slice(node.start, node.end))} ${remark}. Write ${san}, if that is the move.`;
  problems.add(severity, 'wrong-move-mark', node, message, [san]);
}
