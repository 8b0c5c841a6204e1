import { Chess } from 'chess.js';
import { makeBoard, makeFen } from '../../chess/fen/fen';
import { isCastling, type Move, NULL_MOVE } from '../../chess/move';
import { makeSan } from '../../chess/notation/san';
import type { Position } from '../../chess/position';

/** chess.js corrupts the board on the castling rights of Chess960, so it is handed none. */
function load(position: Position): Chess {
  const fen = makeFen(position);
  return new Chess(position.isChess960 ? fen.replace(/ ([wb]) \S+/, ' $1 -') : fen, { skipValidation: true });
}

/**
 * Whether chess.js plays the line as Plyline writes it, and reaches the same board. Nothing goes into a user's file
 * that a second implementation of the rules has not passed, apart from what it lacks: null moves and castling in
 * Chess960.
 */
export function confirmedByChessJs(start: Position, moves: readonly Move[]): boolean {
  let position = start;
  let chess: Chess | undefined;
  try {
    for (const move of moves) {
      const san = makeSan(position, move);
      const isUnknown = move === NULL_MOVE || (position.isChess960 && isCastling(move));
      chess = isUnknown ? undefined : (chess ?? load(position));
      position = position.play(move);
      const played = chess?.move(san, { strict: true });
      if (played && (played.san !== san || !played.after.startsWith(`${makeBoard(position.toSetup().board)} `)))
        return false;
    }
    return true;
  } catch {
    return false;
  }
}
