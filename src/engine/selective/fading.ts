// A lead that a deep search can do nothing with is likely a fortress, so the score that is shown for it fades towards a
// draw. The search itself never sees this, and so chooses the same moves.

import type { Move } from '../../chess/move';
import { type Color, opposite } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { SQUARES } from '../../chess/square';
import { VALUES } from '../../chess/values';
import type { RawLine } from './core';
import type { Tablebase } from './tablebase';

/** Most wins show a capture or a pawn's move within the first number of plies. At the second the fading is complete. */
const FADING_FROM_PLIES = 16;
const FADING_TO_PLIES = 30;
const LEAST_SHARE = 0.1;
/** A pawn is often pushed at the very end of a line, only because the search cannot see that nothing comes of it. */
const HORIZON_PLIES = 4;
/** Mates and the known wins of core/eval/endings.ts are above this, and are never in doubt. */
const CERTAIN_SCORE = 2500;

/** With no pawn to build on, a side that is a rook behind has no fortress, however slow the win. */
function isTooFarAhead(position: Position, leader: Color): boolean {
  const men = SQUARES.flatMap((square) => position.pieceAt(square) ?? []);
  const lead = men.reduce((sum, { color, role }) => sum + (color === leader ? VALUES[role] : -VALUES[role]), 0);
  return lead >= VALUES.rook && men.every(({ color, role }) => color === leader || role !== 'pawn');
}

/** The plies at the end of a line in which nothing is taken and the leader moves no pawn. */
function idlePlies(root: Position, moves: readonly Move[], leader: Color): number {
  let position = root;
  let idle = 0;
  for (const [ply, move] of moves.entries()) {
    const next = position.play(move);
    const isAdvance = next.halfmoves === 0 && position.turn === leader && ply < moves.length - HORIZON_PLIES;
    idle = isAdvance || position.isCapture(move) ? 0 : idle + 1;
    position = next;
  }
  return idle;
}

const leaderOf = (position: Position, score: number): Color =>
  score > 0 === (position.turn === 'white') ? 'white' : 'black';

/** Fades the lines of one search. */
export class Fading {
  /** The root's moves after which a side faces one of the books' fortresses, or faced one before its own move. */
  private readonly intoFortress: Readonly<Record<Color, readonly Move[]>>;

  /** It leaves the core on another root. */
  constructor(
    tablebase: Tablebase,
    private readonly root: Position,
    rootMoves: readonly Move[],
  ) {
    const waiting = opposite(root.turn);
    const own = tablebase.isFortress(root, root.turn) ? rootMoves : [];
    const theirs = rootMoves.filter((move) => tablebase.isFortress(root.play(move), waiting));
    this.intoFortress = root.turn === 'white' ? { white: own, black: theirs } : { white: theirs, black: own };
  }

  /** The lines keep their order, so none scores more than the one before it. */
  apply(lines: readonly RawLine[], depth: number): RawLine[] {
    let score = Infinity;
    return lines.map((line) => {
      score = Math.min(score, Math.round(line.score * this.shareOf(line, depth)));
      return { ...line, score };
    });
  }

  private shareOf({ score, moves }: RawLine, depth: number): number {
    if (Math.abs(score) >= CERTAIN_SCORE) return 1;
    const leader = leaderOf(this.root, score);
    const idle = idlePlies(this.root, moves, leader);
    // An attacker can often upset a fortress's pattern for the last few plies of a line, without getting anywhere.
    if (idle === moves.length && this.intoFortress[leader].some((move) => move === moves[0])) return LEAST_SHARE;
    // The depth varies far less from one move to the next than the length of a line does.
    const plies = Math.min(idle, depth);
    if (plies <= FADING_FROM_PLIES || isTooFarAhead(this.root.playAll(moves), leader)) return 1;
    return Math.max(LEAST_SHARE, (FADING_TO_PLIES - plies) / (FADING_TO_PLIES - FADING_FROM_PLIES));
  }
}
