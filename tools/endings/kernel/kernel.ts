// The generator's inner loops: solves an ending with the core's retrograde analysis, and lists the bits of its slices.

import { fillAttackTables } from '../../../src/core/board/attacks';
import { Bitboard, count, has, only } from '../../../src/core/board/bitboard';
import { BLACK, Color, NO_PIECE, Piece, WHITE } from '../../../src/core/board/piece';
import { fileOf, Square } from '../../../src/core/board/square';
import { CLUES, codeSlice, hasClue, RESULTS_SIZE, Results } from '../../../src/core/endings/codec';
import { KingPairs } from '../../../src/core/endings/king-pairs';
import { canStand, DISTANCES, distanceOffset, solve, unwonPositions } from '../../../src/core/endings/retrograde';
import { isPawn, Man, makeMan, NO_MAN, placeOf, sliceKey, sliceOf, squareOf } from '../../../src/core/endings/slice';
import { findResults, Result, sectionOf } from '../../../src/core/endings/tables';
import { ENDING_TABLES, threadAddress } from '../../../src/core/layout';

const PLACES = 24;
const DIAGONAL: Bitboard = 0x8040201008040201;

let firstPiece: Piece = NO_PIECE;
let secondPiece: Piece = NO_PIECE;

function resultsAt(index: i32): Results {
  return changetype<Results>(threadAddress(1) + usize(index) * RESULTS_SIZE);
}

function resultsOf(a: Man, b: Man, turn: Color): Results {
  return resultsAt((turn * PLACES + placeOf(a)) * 64 + squareOf(b));
}

/** Lists each bit with its clues above it, in 32 bits. */
@unmanaged
class Recorder {
  end: usize;

  code(square: Square, bit: bool): bool {
    let sample = i32(bit);
    for (let clue = 0; clue < CLUES; clue++) sample |= i32(hasClue(clue, square)) << (clue + 1);
    store<i32>(this.end, sample);
    this.end += 4;
    return bit;
  }
}

function recorder(): Recorder {
  return changetype<Recorder>(resultsAt(2 * PLACES * 64));
}

export function samplesAddress(): usize {
  return changetype<usize>(recorder()) + 4;
}

export function tablesAddress(): usize {
  return ENDING_TABLES;
}

export function start(): void {
  fillAttackTables();
}

function secondOn(square: Square): Man {
  return secondPiece === NO_PIECE ? NO_MAN : makeMan(secondPiece, square);
}

function isPossible(firstSquare: Square, secondSquare: Square): bool {
  if (secondPiece === NO_PIECE ? secondSquare !== 0 : firstSquare === secondSquare) return false;
  return canStand(makeMan(firstPiece, firstSquare)) && canStand(secondOn(secondSquare));
}

/** The first man's place if this is the very form in which a slice is stored, else -1. */
export function storedPlace(firstSquare: Square, secondSquare: Square, turn: Color): i32 {
  const a = makeMan(firstPiece, firstSquare);
  const slice = sliceOf(a, secondOn(secondSquare), turn);
  const isStored = isPossible(firstSquare, secondSquare) && slice === sliceKey(slice);
  return isStored ? placeOf(a) : -1;
}

export function section(turn: Color): i32 {
  return sectionOf(sliceOf(makeMan(firstPiece, 8), secondOn(9), turn));
}

function keepSolution(a: Man, b: Man, turn: Color, winner: Color): void {
  for (let king = 0; king < 64; king++) {
    if (turn === winner) {
      resultsOf(a, b, turn).won.setRow(king, ~unwonPositions(a, b).row(king));
      continue;
    }
    let lost: Bitboard = 0;
    for (let other = 0; other < 64; other++) {
      if (load<u8>(DISTANCES + distanceOffset(a, b, king, other)) !== 0) lost |= only(other);
    }
    resultsOf(a, b, turn).lost.setRow(king, lost);
  }
}

/** The first piece is White's, and of the lower role. The second may be `NO_PIECE`. */
export function chooseEnding(first: Piece, second: Piece): void {
  firstPiece = first;
  secondPiece = second;
}

/** The endings that its promotions lead to must be in the tables. */
export function solveEnding(): void {
  const isByFile = isPawn(makeMan(firstPiece, 0));
  const files = isByFile ? 4 : 1;
  for (let file = 0; file < files; file++) {
    for (let winner = WHITE; winner <= BLACK; winner++) {
      solve(makeMan(firstPiece, file), secondOn(0), winner, false);
      for (let index = 0; index < 2 * 64 * 64; index++) {
        const firstSquare = (index >> 6) & 63;
        const turn = index >> 12;
        if ((isByFile && fileOf(firstSquare) !== file) || storedPlace(firstSquare, index & 63, turn) < 0) continue;
        keepSolution(makeMan(firstPiece, firstSquare), secondOn(index & 63), turn, winner);
      }
    }
  }
}

/** Lists the bits of a solved slice at `samplesAddress`, and returns how many there are. */
export function recordSlice(firstSquare: Square, secondSquare: Square, turn: Color): i32 {
  const a = makeMan(firstPiece, firstSquare);
  const b = secondOn(secondSquare);
  recorder().end = samplesAddress();
  codeSlice<Recorder>(recorder(), sliceOf(a, b, turn), resultsOf(a, b, turn));
  return i32((recorder().end - samplesAddress()) / 4);
}

/** How many legal positions of a stored slice have this result in the tables. Mirror images count as one. */
export function countResults(firstSquare: Square, secondSquare: Square, turn: Color, wanted: Result): i32 {
  const found = changetype<KingPairs>(samplesAddress());
  const a = makeMan(firstPiece, firstSquare);
  findResults(sliceOf(a, secondOn(secondSquare), turn), wanted, found);
  let all = 0;
  let onDiagonal = 0;
  for (let king = 0; king < 64; king++) {
    all += count(found.row(king));
    if (has(DIAGONAL, king)) onDiagonal += count(found.row(king) & DIAGONAL);
  }
  const isOwnMirror = !isPawn(a) && has(DIAGONAL, firstSquare) && has(DIAGONAL, secondSquare);
  return isOwnMirror ? (all + onDiagonal) / 2 : all;
}
