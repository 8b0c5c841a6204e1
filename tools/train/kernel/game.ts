// One training game. The network learns a game by heart if it sees much of it, so what counts is the number of games:
// each is played as cheaply as stays sensible. A search mostly visits positions after bad moves, so most samples are
// taken after a short walk at random. All are quiet: the search, not the network, settles checks and captures.

import { count } from '../../../src/core/board/bitboard';
import { Board } from '../../../src/core/board/board';
import { hasDeadMaterial } from '../../../src/core/board/draws';
import { ALL_MOVES, generate, isNoisy, NOISY } from '../../../src/core/board/generate';
import { isPromotion, Move, NO_MOVE } from '../../../src/core/board/move';
import { moveIn, SLOT_SIZE, slotCount } from '../../../src/core/board/move-list';
import { play } from '../../../src/core/board/play';
import { accumulatorAt, refresh } from '../../../src/core/eval/accumulator';
import { descend } from '../../../src/core/search/descend';
import { seeAtLeast } from '../../../src/core/search/exchange';
import { rootNode } from '../../../src/core/search/node';
import { quiesce } from '../../../src/core/search/quiescence';
import { INFINITE, Score } from '../../../src/core/search/score';
import { below, chance } from './random';
import { addSample } from './shard';

/** A game that shuffles for so many plies has nothing more to teach. */
const MAX_HALFMOVES = 20;
const MAX_TAKEBACKS = 12;
/** If a side's score has fallen by this much since its last move, the moves that it left out are tried too. */
const ALARMING_DROP = 120;
const DETOURS_PER_PLY = 3;
const MAX_DETOUR_PLIES = 6;
/** With so few men one careless move decides the game, and there are few moves to consider. */
const CAREFUL_MEN = 12;
const TRIES_FOR_A_QUIET_MOVE = 3;

// In percent: the quiet moves that a player considers, the game's own positions that become samples, and the detours
// that begin with any move at all, even one that gives material away.
const CONSIDERED_QUIETS = 40;
const GAME_SAMPLES = 40;
const WILD_DETOURS = 20;

let bestMove: Move = NO_MOVE;
let bestScore: Score = 0;

/** Looks one ply ahead, and then through the captures, at the captures and this share of the quiet moves. */
function considerMoves(board: Board, percent: i32): void {
  const root = rootNode();
  const end = generate(board, root.moves, ALL_MOVES);
  for (let slot = root.moves; slot < end; slot += SLOT_SIZE) {
    const move = moveIn(slot);
    if (percent < 100 && !((isNoisy(board, move) || chance(percent)) && seeAtLeast(board, move, 0))) continue;
    const score = -quiesce(descend(root, move), -INFINITE, -bestScore);
    if (score <= bestScore) continue;
    bestScore = score;
    bestMove = move;
  }
}

/** Sets `bestMove` and `bestScore`. */
function chooseMove(board: Board, expected: Score): void {
  rootNode().board = board;
  refresh(accumulatorAt(0), board);
  bestMove = NO_MOVE;
  bestScore = -INFINITE + 2;
  considerMoves(board, count(board.occupied) <= CAREFUL_MEN ? 100 : CONSIDERED_QUIETS);
  if (bestMove === NO_MOVE || bestScore < expected - ALARMING_DROP) considerMoves(board, 100);
}

/** A promotion or a capture that wins material, if there is one. */
function winningMove(board: Board): Move {
  const list = rootNode().moves;
  const end = generate(board, list, NOISY);
  for (let slot = list; slot < end; slot += SLOT_SIZE) {
    if (isPromotion(moveIn(slot)) || seeAtLeast(board, moveIn(slot), 1)) return moveIn(slot);
  }
  return NO_MOVE;
}

function isQuiet(board: Board): bool {
  return !board.inCheck && winningMove(board) === NO_MOVE;
}

function randomMove(board: Board): Move {
  const list = rootNode().moves;
  const moves = slotCount(list, generate(board, list, ALL_MOVES));
  return moves === 0 ? NO_MOVE : moveIn(list + <usize>below(moves) * SLOT_SIZE);
}

/** The board after a random move that leaves nothing to capture, or the same board if none is found. */
function quietStep(board: Board): Board {
  for (let tries = 0; tries < TRIES_FOR_A_QUIET_MOVE; tries++) {
    const move = randomMove(board);
    if (move !== NO_MOVE && isQuiet(play(board, move))) return board.after(1);
  }
  return board;
}

/** The board after any move, and after both sides have taken what they can. */
function wildStep(board: Board): Board {
  for (let move = randomMove(board); move !== NO_MOVE; move = winningMove(board)) board = play(board, move);
  return board;
}

function sampleDetour(start: Board): void {
  let board = chance(WILD_DETOURS) ? wildStep(start) : start;
  for (let plies = 1 + below(MAX_DETOUR_PLIES); plies > 0; plies--) board = quietStep(board);
  if (board !== start && isQuiet(board)) addSample(board);
}

/** The game grows on the stack above `start`. Moves that take the score past `scoreLimit` are taken back. */
export function sampleGame(start: Board, plies: i32, scoreLimit: Score): void {
  let ply = 0;
  let takebacks = 0;
  let expected = -INFINITE;
  while (ply < plies) {
    const board = start.after(ply);
    if (board.halfmoves >= MAX_HALFMOVES || hasDeadMaterial(board)) return;
    chooseMove(board, expected);
    if (bestMove === NO_MOVE) return;
    if (abs(bestScore) > scoreLimit) {
      if (ply === 0 || ++takebacks > MAX_TAKEBACKS) return;
      ply = max(0, ply - 2 - below(5));
      expected = -INFINITE;
      continue;
    }
    if (chance(GAME_SAMPLES) && isQuiet(board)) addSample(board);
    for (let detour = 0; detour < DETOURS_PER_PLY; detour++) sampleDetour(board);
    play(board, bestMove);
    expected = -bestScore;
    ply++;
  }
}
