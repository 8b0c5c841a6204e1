// Static exchange evaluation: what a move wins if both sides keep capturing on its square, cheapest piece first.

import { bishopAttacks, rookAttacks } from '../board/attacks';
import { only, withoutFirst } from '../board/bitboard';
import { Board } from '../board/board';
import { CASTLING, EN_PASSANT, isPromotion, kindOf, Move, origin, promotedRole, target } from '../board/move';
import { KING, KNIGHT, opposite, PAWN, ROOK, Role, roleOf } from '../board/piece';
import { forward } from '../board/square';
import { attackersOf } from '../board/threats';

/** One byte a role, pawn first, in tens: 100, 320, 320, 500, 960. The king and an empty square count nothing. */
const VALUES: u64 = 0x603220200a;

export function exchangeValue(role: Role): i32 {
  return (i32(VALUES >> u64(role << 3)) & 0xff) * 10;
}

/** What a move takes off the board, and what a promotion adds. */
export function materialGain(board: Board, move: Move): i32 {
  if (kindOf(move) === CASTLING) return 0;
  if (kindOf(move) === EN_PASSANT) return exchangeValue(PAWN);
  const victim = exchangeValue(roleOf(board.pieceAt(target(move))));
  return isPromotion(move) ? victim + exchangeValue(promotedRole(move)) - exchangeValue(PAWN) : victim;
}

export function seeAtLeast(board: Board, move: Move, threshold: i32): bool {
  const to = target(move);

  // `balance` is what the side that has just captured stands to lose, counted from the threshold.
  let balance = materialGain(board, move) - threshold;
  if (balance < 0) return false;
  balance = exchangeValue(isPromotion(move) ? promotedRole(move) : roleOf(board.pieceAt(origin(move)))) - balance;
  if (balance <= 0) return true;

  let occupied = board.occupied & ~only(origin(move)) & ~only(to);
  if (kindOf(move) === EN_PASSANT) occupied ^= only(to - forward(board.turn));
  let attackers = attackersOf(board, to, occupied) & occupied;
  let side = board.turn;
  let wins = true;
  while (true) {
    side = opposite(side);
    const own = attackers & board.ofColor(side);
    if (own === 0) return wins;
    let role = PAWN;
    while ((own & board.ofRole(role)) === 0) role++;
    if (role === KING) return attackers !== own ? wins : !wins;

    wins = !wins;
    balance = exchangeValue(role) - balance;
    if (balance < i32(wins)) return wins;

    // Lifting the capturer may uncover a slider behind it.
    const cheapest = own & board.ofRole(role);
    occupied ^= cheapest ^ withoutFirst(cheapest);
    if (role !== KNIGHT && role !== ROOK) attackers |= bishopAttacks(to, occupied) & board.diagonalSliders;
    if (role >= ROOK) attackers |= rookAttacks(to, occupied) & board.straightSliders;
    attackers &= occupied;
  }
}
