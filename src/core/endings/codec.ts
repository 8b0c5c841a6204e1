// How a slice is compressed. Each row is guessed from the rows before it, and only the misses are coded: one bit says
// whether there are any, and then one bit stands for each legal square. A decision tree gives the odds of each bit from
// its clues, and an arithmetic coder spends little on bits that go as expected. docs/internals/endings.md has the format.

import { kingAttacks, lineThrough } from '../board/attacks';
import { ALL_SQUARES, BACK_RANKS, Bitboard, FILE_A, FILE_H, first, has, only, withoutFirst } from '../board/bitboard';
import { fileOf, rankOf, Square } from '../board/square';
import { ENDING_CACHE, threadBase } from '../layout';
import { attacksOf, KING_PAIRS_SIZE, KingPairs, legalRow, neighbours, squaresOf } from './king-pairs';
import { firstMan, Slice, secondMan, squareOf, turnOf } from './slice';

/** What is known when a bit is coded. Each clue is a set of squares, and the bit's own square is in it or not. */
enum Clue {
  IsForWholeRow,
  IsForLosses,
  Guess,
  // Where other ways to guess disagree with it.
  LeftRow,
  LowerRow,
  LowerRightRow,
  LastPlainRow,
  LeftRowShifted,
  LowerRowShifted,
  RightSquare,
  UpperSquare,
  LeftSquare,
  LowerSquare,
  LowerLeftSquare,
  // How the guesses have fared.
  MissedLeftSquare,
  MissedLowerSquare,
  MissedInRow,
  MissedInLeftRow,
  MissedInLowerRow,
  WasIllegal,
  // The board.
  BesideFirst,
  BesideSecond,
  AttackedByFirst,
  AttackedBySecond,
  WhiteKingBesideFirst,
  WhiteKingBesideSecond,
  WhiteKingAttacked,
  ManAttacked,
  NearWhiteKing,
  InLine,
  OnEdge,
}
export const CLUES = 31;

/** The clues and the decoder take this much from the start of the thread's cache. */
export const CODEC_SIZE: usize = 512;
const DECODER: usize = 256;

export function hasClue(clue: i32, square: Square): bool {
  return has(load<u64>(threadBase + usize(clue << 3), ENDING_CACHE), square);
}

function setClue(clue: Clue, squares: Bitboard): void {
  store<u64>(threadBase + usize(clue << 3), squares, ENDING_CACHE);
}

function setFact(clue: Clue, holds: bool): void {
  setClue(clue, select<u64>(ALL_SQUARES, 0, holds));
}

/** The generator's coder notes each bit that it is given. The decoder ignores that bit, and reads the real one. */
export interface Coder {
  code(square: Square, bit: bool): bool;
}

/** A slice's results for the mover. A won position may also be in `lost`, and an illegal one in either. */
@unmanaged
export class Results {
  /** The `sliceKey`. */
  key: i32;

  get won(): KingPairs {
    return changetype<KingPairs>(changetype<usize>(this) + 8);
  }

  get lost(): KingPairs {
    return changetype<KingPairs>(changetype<usize>(this) + 8 + KING_PAIRS_SIZE);
  }
}
export const RESULTS_SIZE: usize = 8 + 2 * KING_PAIRS_SIZE;

/** Returns whether White's king is plainly apart from the men: neither beside one nor attacked. */
function describeBoard(slice: Slice, king: Square): bool {
  const a = squaresOf(firstMan(slice));
  const b = squaresOf(secondMan(slice));
  const byA = attacksOf(firstMan(slice), b | only(king));
  const byB = attacksOf(secondMan(slice), a | only(king));
  const squareA = squareOf(firstMan(slice));
  const squareB = b === 0 ? squareA : first(b);
  setClue(Clue.BesideFirst, neighbours(a));
  setClue(Clue.BesideSecond, neighbours(b));
  setClue(Clue.AttackedByFirst, byA);
  setClue(Clue.AttackedBySecond, byB);
  setFact(Clue.WhiteKingBesideFirst, (kingAttacks(king) & a) !== 0);
  setFact(Clue.WhiteKingBesideSecond, (kingAttacks(king) & b) !== 0);
  setFact(Clue.WhiteKingAttacked, has(byA | byB, king));
  setFact(Clue.ManAttacked, ((byA & b) | (byB & a)) !== 0);
  setClue(Clue.NearWhiteKing, neighbours(kingAttacks(king)));
  setClue(Clue.InLine, lineThrough(squareA, squareB) | lineThrough(squareA, king) | lineThrough(squareB, king));
  setClue(Clue.OnEdge, BACK_RANKS | FILE_A | FILE_H);
  return !has(byA | byB | neighbours(a | b), king);
}

/** Follows a change that shows from the lower left row to only one of the left and the lower row. */
function guessRow(rows: KingPairs, king: Square, plain: Bitboard): Bitboard {
  const hasLeft = fileOf(king) > 0;
  const hasLower = rankOf(king) > 0;
  const left = king === 0 ? 0 : rows.row(hasLeft ? king - 1 : king - 8);
  const lower = hasLower ? rows.row(king - 8) : left;
  const corner = hasLeft && hasLower ? rows.row(king - 9) : left;
  const guess = (left & lower) | ((left | lower) & ~corner);
  setClue(Clue.Guess, guess);
  setClue(Clue.LeftRow, guess ^ left);
  setClue(Clue.LowerRow, guess ^ lower);
  setClue(Clue.LowerRightRow, guess ^ (hasLower ? rows.row(king - 7) : left));
  setClue(Clue.LastPlainRow, guess ^ plain);
  setClue(Clue.LeftRowShifted, guess ^ (left << 1));
  setClue(Clue.LowerRowShifted, guess ^ (lower << 8));
  setClue(Clue.RightSquare, guess ^ (guess >> 1));
  setClue(Clue.UpperSquare, guess ^ (guess >> 8));
  return guess;
}

function describeMisses(guess: Bitboard, misses: Bitboard): void {
  const row = guess ^ misses;
  setClue(Clue.LeftSquare, guess ^ (row << 1));
  setClue(Clue.LowerSquare, guess ^ (row << 8));
  setClue(Clue.LowerLeftSquare, guess ^ (row << 9));
  setClue(Clue.MissedLeftSquare, misses << 1);
  setClue(Clue.MissedLowerSquare, misses << 8);
  setFact(Clue.MissedInRow, misses !== 0);
}

/** Returns the squares of `open` where the guess is wrong. The bit for the whole row stands on White's king. */
function codeMisses<T extends Coder>(coder: T, king: Square, open: Bitboard, guess: Bitboard, row: Bitboard): Bitboard {
  const given = (row ^ guess) & open;
  let misses: Bitboard = 0;
  describeMisses(guess, misses);
  setFact(Clue.IsForWholeRow, true);
  if (open === 0 || !coder.code(king, given !== 0)) return misses;
  setFact(Clue.IsForWholeRow, false);
  for (let rest = open; rest !== 0; rest = withoutFirst(rest)) {
    if (!coder.code(first(rest), has(given, first(rest)))) continue;
    misses |= only(first(rest));
    describeMisses(guess, misses);
  }
  return misses;
}

/** Passes a slice through the coder, the wins and then the losses, and leaves in `results` what came out. */
export function codeSlice<T extends Coder>(coder: T, slice: Slice, results: Results): void {
  for (let losses = 0; losses <= 1; losses++) {
    const rows = losses === 1 ? results.lost : results.won;
    let plain: Bitboard = 0;
    let lastOpen: Bitboard = 0;
    let missedRows: Bitboard = 0;
    setFact(Clue.IsForLosses, losses === 1);
    for (let king = 0; king < 64; king++) {
      let open = legalRow(firstMan(slice), secondMan(slice), turnOf(slice), king);
      if (losses === 1) open &= ~results.won.row(king);
      const isPlain = describeBoard(slice, king);
      const guess = guessRow(rows, king, plain);
      setFact(Clue.MissedInLeftRow, has(missedRows << 1, king));
      setFact(Clue.MissedInLowerRow, has(missedRows << 8, king));
      setClue(Clue.WasIllegal, ~lastOpen);
      const misses = codeMisses<T>(coder, king, open, guess, rows.row(king));
      rows.setRow(king, guess ^ misses);
      if (misses !== 0) missedRows |= only(king);
      if (isPlain) plain = guess ^ misses;
      lastOpen = open;
    }
  }
}

/** In a node's low byte, in place of a clue. */
const LEAF = 255;

/** A binary arithmetic decoder. tools/endings/encoder.ts is the other end. */
@unmanaged
class Decoder {
  tree: usize;
  next: usize;
  end: usize;
  low: u32;
  high: u32;
  value: u32;

  code(square: Square, _bit: bool): bool {
    const middle = this.low + u32((u64(this.high - this.low) * u64(this.oddsOfMiss(square))) >> 16);
    const isMiss = this.value <= middle;
    if (isMiss) this.high = middle;
    else this.low = middle + 1;
    while ((this.low ^ this.high) >> 24 === 0) this.shift();
    return isMiss;
  }

  /** In 65,536ths. */
  oddsOfMiss(square: Square): u32 {
    let address = this.tree;
    let node = load<u32>(address);
    while ((node & 255) !== LEAF) {
      address += hasClue(node & 255, square) ? node >> 8 : 4;
      node = load<u32>(address);
    }
    return node >> 8;
  }

  shift(): void {
    this.low <<= 8;
    this.high = (this.high << 8) | 255;
    this.value = (this.value << 8) | (this.next < this.end ? u32(load<u8>(this.next++)) : 0);
  }
}

export function decodeSlice(slice: Slice, tree: usize, start: usize, end: usize, results: Results): void {
  const decoder = changetype<Decoder>(threadBase + ENDING_CACHE + DECODER);
  decoder.tree = tree;
  decoder.next = start;
  decoder.end = end;
  for (let byte = 0; byte < 4; byte++) decoder.shift();
  codeSlice<Decoder>(decoder, slice, results);
}
