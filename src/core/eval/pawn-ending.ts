// King and pawn against king, solved exactly at start-up by working back from promotion. White has the pawn.
// For each square of the pawn and of White's king, one bitboard holds the squares of Black's king that lose.

import { kingAttacks, pawnAttacks } from '../board/attacks';
import { Bitboard, FILE_A, FILE_H, first, has, only, withoutFirst } from '../board/bitboard';
import { BLACK, Color, WHITE } from '../board/piece';
import { rankOf, Square } from '../board/square';
import { PAWN_ENDING_TABLE } from '../layout';

function address(turn: Color, pawn: Square, king: Square): usize {
  return PAWN_ENDING_TABLE + usize(((turn << 12) | (pawn << 6) | king) << 3);
}

function losing(turn: Color, pawn: Square, king: Square): Bitboard {
  return load<u64>(address(turn, pawn, king));
}

function neighbours(squares: Bitboard): Bitboard {
  const sideways = ((squares & ~FILE_H) << 1) | ((squares & ~FILE_A) >> 1);
  return sideways | ((sideways | squares) << 8) | ((sideways | squares) >> 8);
}

function awayFrom(king: Square): Bitboard {
  return ~(kingAttacks(king) | only(king));
}

function losingWithWhiteToMove(pawn: Square, king: Square): Bitboard {
  let lost = losing(BLACK, pawn + 8, king);
  if (rankOf(pawn) === 1 && king !== pawn + 8) lost |= losing(BLACK, pawn + 16, king) & ~only(pawn + 8);
  for (let rest = kingAttacks(king); rest !== 0; rest = withoutFirst(rest)) lost |= losing(BLACK, pawn, first(rest));
  return lost & awayFrom(king) & ~only(pawn) & ~pawnAttacks(WHITE, pawn);
}

function losingWithBlackToMove(pawn: Square, king: Square): Bitboard {
  const standing = awayFrom(king) & ~only(pawn);
  // A new queen, or a rook where the queen would stalemate, wins unless it is taken at once.
  if (rankOf(pawn) === 7) return has(kingAttacks(king), pawn) ? standing : standing & ~kingAttacks(pawn);
  const open = awayFrom(king) & ~pawnAttacks(WHITE, pawn);
  return standing & neighbours(open) & ~neighbours(open & ~losing(WHITE, pawn, king));
}

export function solvePawnEnding(): void {
  for (let pawn = 63; pawn >= 8; pawn--) {
    for (let changed = true; changed; ) {
      changed = false;
      for (let king = 0; king < 64; king++) {
        if (king === pawn) continue;
        if (rankOf(pawn) < 7) store<u64>(address(WHITE, pawn, king), losingWithWhiteToMove(pawn, king));
        const lost = losingWithBlackToMove(pawn, king);
        if (lost !== losing(BLACK, pawn, king)) changed = true;
        store<u64>(address(BLACK, pawn, king), lost);
      }
    }
  }
}

export function pawnWins(turn: Color, pawn: Square, king: Square, defender: Square): bool {
  return has(losing(turn, pawn, king), defender);
}
