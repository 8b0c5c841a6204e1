// A set of positions within one slice. It has a row for each square of White's king, and a row is a bitboard of
// squares for Black's king, so that one operation serves up to 64 positions.

import { between, kingAttacks, pawnAttacks, pieceAttacks } from '../board/attacks';
import { Bitboard, FILE_A, FILE_H, has, only } from '../board/bitboard';
import { Color, colorOf, opposite, roleOf, WHITE } from '../board/piece';
import { Square } from '../board/square';
import { isPawn, Man, NO_MAN, pieceOf, squareOf } from './slice';

const ROWS: usize = 8;
export const KING_PAIRS_SIZE: usize = ROWS + 64 * 8;

@unmanaged
export class KingPairs {
  /** The squares of White's king whose rows are not empty. */
  whiteKings: Bitboard;

  row(whiteKing: Square): Bitboard {
    return load<u64>(changetype<usize>(this) + usize(whiteKing << 3), ROWS);
  }

  setRow(whiteKing: Square, blackKings: Bitboard): void {
    store<u64>(changetype<usize>(this) + usize(whiteKing << 3), blackKings, ROWS);
    this.whiteKings = (this.whiteKings & ~only(whiteKing)) | select<u64>(only(whiteKing), 0, blackKings !== 0);
  }

  remove(whiteKing: Square, blackKings: Bitboard): void {
    this.setRow(whiteKing, this.row(whiteKing) & ~blackKings);
  }

  copyFrom(other: KingPairs): void {
    memory.copy(changetype<usize>(this), changetype<usize>(other), KING_PAIRS_SIZE);
  }

  /** Lets the two kings change places, by swapping ever smaller blocks of the bit matrix across its diagonal. */
  transpose(): void {
    let low: Bitboard = 0xffffffff;
    for (let size = 32; size > 0; size >>= 1, low ^= low << u64(size)) {
      for (let king = 0; king < 64; king++) {
        if ((king & size) !== 0) continue;
        const differences = ((this.row(king) >> u64(size)) ^ this.row(king + size)) & low;
        this.setRow(king, this.row(king) ^ (differences << u64(size)));
        this.setRow(king + size, this.row(king + size) ^ differences);
      }
    }
  }
}

/** The squares a king's step away from any of these. */
export function neighbours(squares: Bitboard): Bitboard {
  const sideways = ((squares & ~FILE_H) << 1) | ((squares & ~FILE_A) >> 1);
  return sideways | ((sideways | squares) << 8) | ((sideways | squares) >> 8);
}

export function squaresOf(man: Man): Bitboard {
  return man === NO_MAN ? 0 : only(squareOf(man));
}

export function belongsTo(man: Man, color: Color): bool {
  return man !== NO_MAN && colorOf(pieceOf(man)) === color;
}

export function attacksOf(man: Man, occupied: Bitboard): Bitboard {
  if (man === NO_MAN) return 0;
  if (isPawn(man)) return pawnAttacks(colorOf(pieceOf(man)), squareOf(man));
  return pieceAttacks(roleOf(pieceOf(man)), squareOf(man), occupied);
}

function checksBy(man: Man, other: Man, checked: Color, whiteKing: Square): Bitboard {
  if (!belongsTo(man, opposite(checked))) return 0;
  const attacks = attacksOf(man, squaresOf(other) | only(whiteKing));
  if (checked !== WHITE) return attacks;
  return has(attacks, whiteKing) ? ~between(squareOf(man), whiteKing) : 0;
}

/** The part of a row in which this side is in check. */
export function checkedRow(a: Man, b: Man, checked: Color, whiteKing: Square): Bitboard {
  return checksBy(a, b, checked, whiteKing) | checksBy(b, a, checked, whiteKing);
}

/** The part of a row in which no two men share a square and the waiting side is not in check. */
export function legalRow(a: Man, b: Man, turn: Color, whiteKing: Square): Bitboard {
  const men = squaresOf(a) | squaresOf(b);
  if (has(men, whiteKing)) return 0;
  return ~(men | only(whiteKing) | kingAttacks(whiteKing) | checkedRow(a, b, opposite(turn), whiteKing));
}
