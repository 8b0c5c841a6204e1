// The positions of one training game. The network learns a game by heart if it sees much of it, so what counts is the
// number of games: each is played as cheaply as stays sensible, and gives few positions. A search mostly visits
// positions after bad moves, so most of them are taken after a short walk at random.

import { type Move, NULL_MOVE } from '../../src/chess/move';
import type { Position } from '../../src/chess/position';
import type { Core } from '../../src/engine/selective/core';
import { MATE } from '../../src/engine/selective/scale';
import type { Random } from '../random';
import { chooseStart } from './starts';

/** A game that shuffles for so many plies has nothing more to teach. */
const MAX_HALFMOVES = 20;
/** The share of quiet moves that a search may choose from. */
const QUIET_SHARE = 0.45;
const MAX_TAKEBACKS = 12;
/** The whole line that a search finds is played. */
const PLAYING_DEPTH = 2;
const GAME_POSITION_CHANCE = 0.5;
const MAX_DETOUR_PLIES = 5;
const TRIES_FOR_A_QUIET_MOVE = 3;

function someMoves(position: Position, random: Random): Move[] {
  const legal = position.legalMoves();
  const some = legal.filter((move) => random.chance(QUIET_SHARE) || position.isCapture(move));
  return some.length > 0 ? some : legal;
}

function quietStep(player: Core, position: Position, random: Random): Position | undefined {
  const legal = position.legalMoves();
  for (let tries = 0; tries < TRIES_FOR_A_QUIET_MOVE && legal.length > 0; tries++) {
    const next = position.play(random.pick(legal));
    if (player.isQuiet(next)) return next;
  }
  return undefined;
}

/** Where a few random moves lead that leave nothing to capture. Absent if not even one was found. */
function detour(player: Core, start: Position, random: Random): Position | undefined {
  let end: Position | undefined;
  for (let plies = random.between(1, MAX_DETOUR_PLIES); plies > 0; plies--) {
    const next = quietStep(player, end ?? start, random);
    if (!next) break;
    end = next;
  }
  return end;
}

const isOver = (position: Position): boolean =>
  position.halfmoves >= MAX_HALFMOVES || position.hasDeadMaterial || position.legalMoves().length === 0;

/** Only quiet positions: the search, not the network, settles checks and captures. */
export function* trainingPositions(player: Core, random: Random): Generator<Position> {
  const { position: start, plies, scoreLimit } = chooseStart(random);
  const played: Position[] = [];
  let position = start;
  let takebacks = 0;

  for (let ply = 0; ply < plies && !isOver(position); ply += PLAYING_DEPTH) {
    player.setRoot({ start: position, moves: [] }, someMoves(position, random));
    const score = player.wasm.searchRoot(-MATE, MATE, PLAYING_DEPTH, NULL_MOVE, Infinity);
    const line = player.line()?.moves ?? [];
    if (Math.abs(score) > scoreLimit) {
      const [earlier] = played.splice(-random.between(1, 3));
      if (!earlier || ++takebacks > MAX_TAKEBACKS) return;
      position = earlier;
      continue;
    }
    if (random.chance(GAME_POSITION_CHANCE) && player.isQuiet(position)) yield position;
    const end = detour(player, position.playAll(line.slice(0, random.between(0, 1))), random);
    if (end) yield end;
    played.push(position);
    position = position.playAll(line);
  }
}
