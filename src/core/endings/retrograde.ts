// Retrograde analysis: works back from the mates, a ply at a time, to find how long one side needs to win each position
// of an ending. tools/endings makes the tables with it. The engine runs it for the ending on the board, because the
// distances are many times too large to ship.
//
// One run covers all that the two men can become without an exit, which is a move whose result the tables already have.
// Promotions are exits, so without pawns a distance is to mate. For the fifty-move rule, so are captures and pawn moves.

import { between, kingAttacks, pawnAttacks } from '../board/attacks';
import { BACK_RANKS, Bitboard, first, has, only, withoutFirst } from '../board/bitboard';
import { Color, colorOf, KNIGHT, makePiece, opposite, QUEEN, WHITE } from '../board/piece';
import { fileOf, forward, rankOf, relativeSquare, Square } from '../board/square';
import { RETROGRADE_WORKSPACE } from '../layout';
import {
  attacksOf,
  belongsTo,
  checkedRow,
  KING_PAIRS_SIZE,
  KingPairs,
  legalRow,
  neighbours,
  squaresOf,
} from './king-pairs';
import {
  isPawn,
  Man,
  makeMan,
  mirror,
  mirrorBack,
  mirrorMan,
  NO_MAN,
  pieceOf,
  placeOf,
  sliceOf,
  squareOf,
  symmetryOf,
} from './slice';
import { DRAWN, findResults, LOST, WON } from './tables';

// The sets of each placement. The last two take turns to hold the positions that were lost at the latest ply.
/** The winner is to move, and has no win so far. */
const UNWON = 0;
/** The defender is to move, has not lost so far, and has no exit that saves the game. */
const UNLOST = 1;
const NEWLY_LOST = 2;
const SETS = 4;
/** In place of a set, with `Result` bits added: the positions after an exit that have one of those results. */
const EXITS = 8;

/** The two men on their squares. */
@unmanaged
class Placement {
  a: Man;
  b: Man;

  positions(set: i32): KingPairs {
    return changetype<KingPairs>(changetype<usize>(this) + 8 + usize(set) * KING_PAIRS_SIZE);
  }
}
const PLACEMENT_SIZE: usize = 8 + usize(SETS) * KING_PAIRS_SIZE;

// Placements are numbered: bare kings, the first man alone, the second alone, and then both.
const FIRST_ALONE = 1;
const SECOND_ALONE = FIRST_ALONE + 64;
const BOTH = SECOND_ALONE + 64;
const MAX_PLACEMENTS = BOTH + 10 * 64;

const AFTER_EXIT: usize = RETROGRADE_WORKSPACE;
const AFTER_EN_PASSANT: usize = AFTER_EXIT + KING_PAIRS_SIZE;
const PLACEMENTS: usize = AFTER_EN_PASSANT + KING_PAIRS_SIZE;
/** A byte for each position with the defender to move: 0 if it is not lost, else one more than the plies left. */
export const DISTANCES: usize = PLACEMENTS + usize(MAX_PLACEMENTS) * PLACEMENT_SIZE;

let winner: Color = WHITE;
let isForFiftyMoves: bool = false;
let placements = 0;

/** While both men stand, a pawn keeps its file, so one run needs only that file. */
function numberOf(a: Man, b: Man): i32 {
  if (a === NO_MAN) return b === NO_MAN ? 0 : SECOND_ALONE + squareOf(b);
  if (b === NO_MAN) return FIRST_ALONE + squareOf(a);
  return BOTH + (isPawn(a) ? rankOf(squareOf(a)) - 1 : placeOf(a)) * 64 + squareOf(b);
}

function placementAt(index: i32): Placement {
  return changetype<Placement>(PLACEMENTS + usize(index) * PLACEMENT_SIZE);
}

/** Counted from `DISTANCES`. */
export function distanceOffset(a: Man, b: Man, whiteKing: Square, blackKing: Square): usize {
  return usize((numberOf(a, b) << 12) | (whiteKing << 6) | blackKing);
}

/** The positions with the winner to move that the last run found no win for. */
export function unwonPositions(a: Man, b: Man): KingPairs {
  return placementAt(numberOf(a, b)).positions(UNWON);
}

/** Whether a move belongs to a pass over this source. Bare kings are in no table. */
function leadsInto(source: i32, a: Man, b: Man, promotes: bool, resetsClock: bool): bool {
  const isExit = promotes || (resetsClock && isForFiftyMoves && (a !== NO_MAN || b !== NO_MAN));
  return isExit === source >= EXITS;
}

function positionsAfter(source: i32, a: Man, b: Man, mover: Color): KingPairs {
  if (source < EXITS) return placementAt(numberOf(a, b)).positions(source);
  findResults(sliceOf(a, b, opposite(mover)), source - EXITS, changetype<KingPairs>(AFTER_EXIT));
  return changetype<KingPairs>(AFTER_EXIT);
}

function strikeKingSteps(rest: KingPairs, after: KingPairs, mover: Color): void {
  const rows = rest.whiteKings & (mover === WHITE ? neighbours(after.whiteKings) : after.whiteKings);
  for (let kings = rows; kings !== 0; kings = withoutFirst(kings)) {
    const king = first(kings);
    let reaching: Bitboard = 0;
    if (mover !== WHITE) reaching = neighbours(after.row(king));
    else
      for (let to = kingAttacks(king) & after.whiteKings; to !== 0; to = withoutFirst(to))
        reaching |= after.row(first(to));
    rest.remove(king, reaching);
  }
}

/** `a` and `b` are what is left after the king has taken on `to`. */
function strikeKingCapture(rest: KingPairs, source: i32, a: Man, b: Man, mover: Color, to: Square): void {
  if (!leadsInto(source, a, b, false, true)) return;
  const after = positionsAfter(source, a, b, mover);
  const rows = rest.whiteKings & (mover === WHITE ? kingAttacks(to) : after.whiteKings);
  for (let kings = rows; kings !== 0; kings = withoutFirst(kings)) {
    if (mover === WHITE) rest.remove(first(kings), after.row(to));
    else if (has(after.row(first(kings)), to)) rest.remove(first(kings), kingAttacks(to));
  }
}

/** For the move that leaves the men as `a` and `b`, over a path on which no king may stand. */
function strikeMove(rest: KingPairs, source: i32, a: Man, b: Man, mover: Color, path: Bitboard): void {
  const symmetry = source >= EXITS || a === NO_MAN || b === NO_MAN ? 0 : symmetryOf(a, b);
  const after = positionsAfter(source, mirrorMan(symmetry, a), mirrorMan(symmetry, b), mover);
  const rows = rest.whiteKings & mirrorBack(symmetry, after.whiteKings) & ~path;
  for (let kings = rows; kings !== 0; kings = withoutFirst(kings)) {
    const king = first(kings);
    rest.remove(
      king,
      (symmetry === 0 ? after.row(king) : mirrorBack(symmetry, after.row(mirror(symmetry, king)))) & ~path,
    );
  }
}

/** A double step that `capturer` may take is of use only where that capture does not spoil it. */
function strikeDoubleStep(rest: KingPairs, source: i32, a: Man, b: Man, mover: Color, capturer: Man): void {
  const spoiled = changetype<KingPairs>(AFTER_EN_PASSANT);
  findResults(sliceOf(capturer, NO_MAN, mover), mover === winner ? LOST | DRAWN : LOST, spoiled);
  const after = positionsAfter(source, a, b, mover);
  for (let kings = rest.whiteKings & ~squaresOf(capturer); kings !== 0; kings = withoutFirst(kings)) {
    rest.remove(first(kings), after.row(first(kings)) & ~spoiled.row(first(kings)) & ~squaresOf(capturer));
  }
}

/** The squares that a man can go to if no king is in its way. */
function targetsOf(man: Man, other: Man, mover: Color): Bitboard {
  const blocker = squaresOf(other);
  const victim = belongsTo(other, opposite(mover)) ? blocker : 0;
  if (!isPawn(man)) return attacksOf(man, blocker) & (~blocker | victim);
  const ahead = squareOf(man) + forward(mover);
  let steps = only(ahead) & ~blocker;
  if (steps !== 0 && rankOf(relativeSquare(mover, ahead)) === 2) steps |= only(ahead + forward(mover)) & ~blocker;
  return steps | (attacksOf(man, blocker) & victim);
}

function strikeMovesOf(rest: KingPairs, source: i32, man: Man, other: Man, isFirst: bool): void {
  const mover = colorOf(pieceOf(man));
  for (
    let targets = targetsOf(man, other, mover);
    targets !== 0 && rest.whiteKings !== 0;
    targets = withoutFirst(targets)
  ) {
    const to = first(targets);
    const left = has(squaresOf(other), to) ? NO_MAN : other;
    const moved = makeMan(pieceOf(man), to);
    const a = isFirst ? moved : left;
    const b = isFirst ? left : moved;
    const path = between(squareOf(man), to);
    const promotes = isPawn(man) && has(BACK_RANKS, to);
    if (!leadsInto(source, a, b, promotes, isPawn(man) || left !== other)) continue;
    if (promotes) {
      for (let role = KNIGHT; role <= QUEEN; role++)
        strikeMove(rest, source, makeMan(makePiece(mover, role), to), left, mover, path);
    } else if (
      isPawn(man) &&
      isPawn(other) &&
      belongsTo(other, opposite(mover)) &&
      (pawnAttacks(opposite(mover), squareOf(other)) & path) !== 0
    ) {
      strikeDoubleStep(rest, source, a, b, mover, makeMan(pieceOf(other), first(path)));
    } else {
      strikeMove(rest, source, a, b, mover, path);
    }
  }
}

/** Strikes from `rest` each position in which the mover has a move into `source`. */
function strike(rest: KingPairs, source: i32, placement: Placement, mover: Color): void {
  const a = placement.a;
  const b = placement.b;
  if (rest.whiteKings === 0) return;
  if (source < EXITS) strikeKingSteps(rest, placement.positions(source), mover);
  if (belongsTo(a, opposite(mover))) strikeKingCapture(rest, source, NO_MAN, b, mover, squareOf(a));
  if (belongsTo(b, opposite(mover))) strikeKingCapture(rest, source, a, NO_MAN, mover, squareOf(b));
  if (belongsTo(b, mover)) strikeMovesOf(rest, source, b, a, false);
  if (belongsTo(a, mover)) strikeMovesOf(rest, source, a, b, true);
}

export function canStand(man: Man): bool {
  return !isPawn(man) || !has(BACK_RANKS, squareOf(man));
}

function place(a: Man, b: Man): void {
  if (!canStand(a) || !canStand(b) || (squaresOf(a) & squaresOf(b)) !== 0) return;
  const placement = placementAt(numberOf(a, b));
  placements = max(placements, numberOf(a, b) + 1);
  placement.a = a;
  placement.b = b;
  for (let king = 0; king < 64; king++) {
    placement.positions(UNWON).setRow(king, legalRow(a, b, winner, king));
    placement.positions(UNLOST).setRow(king, legalRow(a, b, opposite(winner), king));
  }
}

function placeAll(a: Man, b: Man): void {
  memory.fill(PLACEMENTS, 0, usize(b === NO_MAN ? SECOND_ALONE : MAX_PLACEMENTS) * PLACEMENT_SIZE);
  placements = 0;
  place(NO_MAN, NO_MAN);
  for (let square = 0; square < 64; square++) {
    const one = makeMan(pieceOf(a), square);
    place(one, NO_MAN);
    if (b === NO_MAN) continue;
    place(NO_MAN, makeMan(pieceOf(b), square));
    if (isPawn(a) && fileOf(square) !== fileOf(squareOf(a))) continue;
    for (let other = makeMan(pieceOf(b), 0); pieceOf(other) === pieceOf(b); other++) {
      if (symmetryOf(one, other) === 0) place(one, other);
    }
  }
}

/** Moves positions from `UNLOST` to the distances. Returns whether there were any. */
function recordLosses(placement: Placement, lost: KingPairs, plies: i32): bool {
  for (let kings = lost.whiteKings; kings !== 0; kings = withoutFirst(kings)) {
    const king = first(kings);
    const row = DISTANCES + distanceOffset(placement.a, placement.b, king, 0);
    for (let rest = lost.row(king); rest !== 0; rest = withoutFirst(rest))
      store<u8>(row + usize(first(rest)), plies + 1);
    placement.positions(UNLOST).remove(king, lost.row(king));
  }
  return lost.whiteKings !== 0;
}

/** Ply 0. It also sets aside what can never be lost: stalemates, and positions with a saving exit. */
function findMates(placement: Placement): void {
  const defender = opposite(winner);
  const unlost = placement.positions(UNLOST);
  const stuck = placement.positions(NEWLY_LOST);
  strike(unlost, EXITS + (LOST | DRAWN), placement, defender);
  stuck.copyFrom(unlost);
  strike(stuck, UNWON, placement, defender);
  strike(stuck, EXITS + WON, placement, defender);
  for (let kings = stuck.whiteKings; kings !== 0; kings = withoutFirst(kings)) {
    const king = first(kings);
    unlost.remove(king, stuck.row(king));
    stuck.remove(king, ~checkedRow(placement.a, placement.b, defender, king));
  }
  recordLosses(placement, stuck, 0);
}

/** A position is lost once none of its moves leads to one that is not yet won. */
function findLosses(ply: i32, mayHaveAny: bool): bool {
  let hasAny = false;
  for (let index = 0; index < placements; index++) {
    const placement = placementAt(index);
    const lost = placement.positions(NEWLY_LOST + (ply & 1));
    if (!mayHaveAny) {
      if (lost.whiteKings !== 0) memory.fill(changetype<usize>(lost), 0, KING_PAIRS_SIZE);
      continue;
    }
    lost.copyFrom(placement.positions(UNLOST));
    strike(lost, UNWON, placement, opposite(winner));
    if (recordLosses(placement, lost, ply)) hasAny = true;
  }
  return hasAny;
}

function findWins(source: i32): void {
  for (let index = 0; index < placements; index++) {
    strike(placementAt(index).positions(UNWON), source, placementAt(index), winner);
  }
}

/** Solves the ending of a stored slice's two men for one side. Returns the size of what it leaves at `DISTANCES`. */
export function solve(a: Man, b: Man, winningSide: Color, countsToClockReset: bool): usize {
  winner = winningSide;
  isForFiftyMoves = countsToClockReset;
  placeAll(a, b);
  const size = usize(placements << 12);
  memory.fill(DISTANCES, 0, size);
  for (let index = 0; index < placements; index++) findMates(placementAt(index));

  let hasNewLosses: bool = true;
  let hasNewWins: bool = true;
  for (let ply = 1; hasNewLosses || hasNewWins; ply++) {
    // The losses come first, so that they rest only on the wins of earlier plies.
    const foundLosses = findLosses(ply, hasNewWins);
    if (ply === 1) findWins(EXITS + LOST);
    if (hasNewLosses) findWins(NEWLY_LOST + ((ply - 1) & 1));
    hasNewWins = hasNewLosses;
    hasNewLosses = foundLosses;
  }
  return size;
}
