// The score of a bare ending: exact with four men, and with a few more what a small network cannot learn well.

import { kingAttacks } from '../board/attacks';
import { count, DARK_SQUARES } from '../board/bitboard';
import { Board } from '../board/board';
import { hasDeadMaterial } from '../board/draws';
import { BISHOP, BLACK, Color, KNIGHT, opposite, PAWN, QUEEN, ROOK, WHITE } from '../board/piece';
import { distance, fileOf, rankOf, Square } from '../board/square';
import { attackedBy } from '../board/threats';
import { holdsCorner, isFortress } from '../endings/fortresses';
import { DRAWN, probeTables, UNKNOWN, WON } from '../endings/tables';

/** With more pieces than this the network is left alone. */
export const ENDING_PIECES = 7;

const KNOWN_WIN = 3000;
const MATERIAL_POINT = 120;
const EDGE_WEIGHT = 40;
const KING_CLOSENESS_WEIGHT = 25;
const DRAWISH_DIVISOR = 24;

/** Two pieces at most beside the kings, where the search's usual guesses do more harm than good. */
export function isBareEnding(board: Board): bool {
  return count(board.occupied) <= 4;
}

/** In the usual points, without pawns. */
function material(board: Board, side: Color): i32 {
  const minors = count(board.pieces(side, KNIGHT) | board.pieces(side, BISHOP));
  return 3 * minors + 5 * count(board.pieces(side, ROOK)) + 9 * count(board.pieces(side, QUEEN));
}

function hasBishopPair(board: Board, side: Color): bool {
  const bishops = board.pieces(side, BISHOP);
  return (bishops & DARK_SQUARES) !== 0 && (bishops & ~DARK_SQUARES) !== 0;
}

/** Whether the pieces alone can force mate on a bare king. */
function canForceMate(board: Board, side: Color): bool {
  if ((board.straightSliders & board.ofColor(side)) !== 0 || hasBishopPair(board, side)) return true;
  const knights = count(board.pieces(side, KNIGHT));
  return knights >= 3 || (knights > 0 && board.pieces(side, BISHOP) !== 0);
}

function distanceFromCentre(square: Square): i32 {
  return max(3 - fileOf(square), fileOf(square) - 4) + max(3 - rankOf(square), rankOf(square) - 4);
}

/** Grows with the winner's material, and as its king drives the other to the edge. */
function knownWin(board: Board, strong: Color): i32 {
  const king = board.king(opposite(strong));
  const points = material(board, strong) + count(board.pieces(strong, PAWN));
  const progress = EDGE_WEIGHT * distanceFromCentre(king) - KING_CLOSENESS_WEIGHT * distance(king, board.king(strong));
  return KNOWN_WIN + MATERIAL_POINT * points + progress;
}

/** The quiescence search looks only at captures, so it would never notice. */
function isStalemated(board: Board, bare: Color): bool {
  return (
    board.turn === bare && !board.inCheck && (kingAttacks(board.king(bare)) & ~attackedBy(board, opposite(bare))) === 0
  );
}

/** `lead` is the network's score for `strong`. */
function leadOverBareKing(board: Board, strong: Color, lead: i32): i32 {
  if (isStalemated(board, opposite(strong))) return 0;
  if (canForceMate(board, strong)) return knownWin(board, strong);
  return holdsCorner(board, strong) ? 0 : max(lead, 0);
}

/** Without pawns, a lead of a minor piece or less seldom wins. Two bishops and a queen are the exceptions. */
function isDrawish(board: Board, strong: Color): bool {
  if (isFortress(board, strong)) return true;
  if (board.pieces(strong, PAWN) !== 0) return false;
  if (!canForceMate(board, strong)) return true;
  if (board.pieces(strong, QUEEN) !== 0 || hasBishopPair(board, strong)) return false;
  return material(board, strong) - material(board, opposite(strong)) <= 3;
}

/** Corrects the network's score, which is for the side to move. */
export function endingScore(board: Board, score: i32): i32 {
  const result = probeTables(board);
  if (result === DRAWN || hasDeadMaterial(board)) return 0;
  if (result !== UNKNOWN) return result === WON ? knownWin(board, board.turn) : -knownWin(board, opposite(board.turn));
  for (let strong = WHITE; strong <= BLACK; strong++) {
    const sign = strong === board.turn ? 1 : -1;
    if (count(board.ofColor(opposite(strong))) === 1) return sign * leadOverBareKing(board, strong, sign * score);
  }
  return isDrawish(board, score > 0 ? board.turn : opposite(board.turn)) ? score / DRAWISH_DIVISOR : score;
}
