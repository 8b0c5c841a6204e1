import {
  allPawnAttacks,
  between,
  bishopAttacks,
  bishopRays,
  kingAttacks,
  knightAttacks,
  pawnAttacks,
  pieceAttacks,
  rookAttacks,
  rookRays,
} from './attacks';
import { Bitboard, first, has, withoutFirst } from './bitboard';
import { Board } from './board';
import { Move, origin, target } from './move';
import { BISHOP, BLACK, Color, KING, KNIGHT, opposite, PAWN, QUEEN, ROOK, Role, roleOf, WHITE } from './piece';
import { Square } from './square';

/** The pieces of both sides that attack a square, if only those in `occupied` blocked their way. */
export function attackersOf(board: Board, square: Square, occupied: Bitboard): Bitboard {
  return (
    (pawnAttacks(WHITE, square) & board.pieces(BLACK, PAWN)) |
    (pawnAttacks(BLACK, square) & board.pieces(WHITE, PAWN)) |
    (knightAttacks(square) & board.ofRole(KNIGHT)) |
    (kingAttacks(square) & board.ofRole(KING)) |
    (bishopAttacks(square, occupied) & board.diagonalSliders) |
    (rookAttacks(square, occupied) & board.straightSliders)
  );
}

/** Whether a piece of the waiting side that is in `occupied` attacks the square. */
export function isAttacked(board: Board, square: Square, occupied: Bitboard): bool {
  const theirs = board.ofColor(opposite(board.turn)) & occupied;
  const steppers =
    (pawnAttacks(board.turn, square) & board.ofRole(PAWN)) |
    (knightAttacks(square) & board.ofRole(KNIGHT)) |
    (kingAttacks(square) & board.ofRole(KING));
  if ((steppers & theirs) !== 0) return true;
  const diagonal = board.diagonalSliders & theirs & bishopRays(square);
  if (diagonal !== 0 && (diagonal & bishopAttacks(square, occupied)) !== 0) return true;
  const straight = board.straightSliders & theirs & rookRays(square);
  return straight !== 0 && (straight & rookAttacks(square, occupied)) !== 0;
}

/** Every square that `color` attacks. */
export function attackedBy(board: Board, color: Color): Bitboard {
  return attackedFrom(board, color, board.occupied) | kingAttacks(board.king(color));
}

/** What a side attacks with its men on `squares`, the king aside. */
function attackedFrom(board: Board, color: Color, squares: Bitboard): Bitboard {
  const own = board.ofColor(color) & squares;
  const occupied = board.occupied;
  let attacked = allPawnAttacks(color, own & board.ofRole(PAWN));
  for (let rest = own & board.ofRole(KNIGHT); rest !== 0; rest = withoutFirst(rest)) {
    attacked |= knightAttacks(first(rest));
  }
  for (let rest = own & board.diagonalSliders; rest !== 0; rest = withoutFirst(rest)) {
    attacked |= bishopAttacks(first(rest), occupied);
  }
  for (let rest = own & board.straightSliders; rest !== 0; rest = withoutFirst(rest)) {
    attacked |= rookAttacks(first(rest), occupied);
  }
  return attacked;
}

/** The squares that the waiting side attacks. Each set includes the one before it. */
@unmanaged
export class Threats {
  private byPawns: Bitboard;
  private byMinors: Bitboard;
  private byRooks: Bitboard;
  all: Bitboard;

  find(board: Board): void {
    const them = opposite(board.turn);
    this.byPawns = attackedFrom(board, them, board.ofRole(PAWN));
    this.byMinors = this.byPawns | attackedFrom(board, them, board.ofRole(KNIGHT) | board.ofRole(BISHOP));
    this.byRooks = this.byMinors | attackedFrom(board, them, board.ofRole(ROOK));
    this.all = this.byRooks | attackedFrom(board, them, board.ofRole(QUEEN)) | kingAttacks(board.king(them));
  }

  /** Where a man of this role would be attacked by a cheaper one, so that no defender helps. */
  against(role: Role): Bitboard {
    return role === QUEEN ? this.byRooks : role === ROOK ? this.byMinors : role === PAWN ? 0 : this.byPawns;
  }

  /** Whether one of the mover's men stands on such a square. */
  winMaterial(board: Board): bool {
    let attacked: Bitboard = 0;
    for (let role = KNIGHT; role <= QUEEN; role++) attacked |= this.against(role) & board.ofRole(role);
    return (attacked & board.ofColor(board.turn)) !== 0;
  }
}

/** Sets `checkers` and `pinned` for the side to move. */
export function findChecksAndPins(board: Board): void {
  const us = board.turn;
  const king = board.king(us);
  const theirs = board.ofColor(opposite(us));
  const occupied = board.occupied;
  let checkers = ((pawnAttacks(us, king) & board.ofRole(PAWN)) | (knightAttacks(king) & board.ofRole(KNIGHT))) & theirs;
  let shields: Bitboard = 0;
  const snipers = ((bishopRays(king) & board.diagonalSliders) | (rookRays(king) & board.straightSliders)) & theirs;
  for (let rest = snipers; rest !== 0; rest = withoutFirst(rest)) {
    const blockers = between(king, first(rest)) & occupied;
    checkers |= select<u64>(rest & ~withoutFirst(rest), 0, blockers === 0);
    shields |= select<u64>(blockers, 0, withoutFirst(blockers) === 0);
  }
  board.checkers = checkers;
  board.pinned = shields & ~theirs;
}

/** The squares from which the mover's piece of this role would check. */
export function checkingSquares(board: Board, role: Role): Bitboard {
  const them = opposite(board.turn);
  return role === PAWN ? pawnAttacks(them, board.king(them)) : pieceAttacks(role, board.king(them), board.occupied);
}

/** Leaves out discovered checks, and those by castling or by a promoted piece. */
export function givesDirectCheck(board: Board, move: Move): bool {
  return has(checkingSquares(board, roleOf(board.pieceAt(origin(move)))), target(move));
}
