// Best play with four men or fewer, read from the tablebase. docs/internals/endings.md says how the moves are chosen.

import { currentPosition, type History } from '../../chess/history';
import { type Move, promotionOf } from '../../chess/move';
import { FIFTY_MOVES } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import { SQUARES } from '../../chess/square';
import { gainOf } from '../../chess/values';
import type { RawLine } from './core';
import { isMateScore, MATE } from './scale';
import type { Goal, Tablebase, Wdl } from './tablebase';

/** Less the plies to the goal: a win whose distance to mate is not known, and one that must first reset the clock. */
const WIN: Readonly<Record<Goal, number>> = { promotion: 4000, 'clock reset': 3800 };
const DRAWN_LINE_PLIES = 6;
/** Among equal scores, this much merit for a point of material, and 1 for each reply that would lose. */
const MERIT_PER_POINT = 100;

interface Option {
  readonly move: Move;
  readonly next: Position;
  /** For the side that makes the move. */
  readonly wdl: Wdl;
}

interface Choice extends Option {
  readonly score: number;
  /** Decides between equal scores. */
  readonly merit: number;
}

const hasPawn = (position: Position): boolean => SQUARES.some((square) => position.pieceAt(square)?.role === 'pawn');

/** Leaves out the moves after which a castling right remains. */
function optionsOf(tablebase: Tablebase, position: Position, moves = position.legalMoves()): Option[] {
  return moves.flatMap((move) => {
    const next = position.play(move);
    const wdl = tablebase.wdl(next);
    return wdl === undefined ? [] : { move, next, wdl: (0 - wdl) as Wdl };
  });
}

/** The plies to mate or to the goal, this move's among them. The move must win or lose. */
function distanceBy(tablebase: Tablebase, { move, next, wdl }: Option, goal: Goal): number {
  if (goal === 'promotion' ? promotionOf(move) : next.halfmoves === 0) return 1;
  if (wdl > 0) return 1 + tablebase.distance(next, goal);
  const wins = optionsOf(tablebase, next).filter((reply) => reply.wdl > 0);
  return 1 + Math.min(...wins.map((reply) => distanceBy(tablebase, reply, goal)));
}

/** A win counts only if the winner can mate, or reset the clock, before the fifty moves are up. */
function judgeDecisive(tablebase: Tablebase, position: Position, option: Option, isMaterialPawnless: boolean): Choice {
  const { move, next, wdl } = option;
  const pliesLeft = next.halfmoves === 0 ? Infinity : Math.max(1, FIFTY_MOVES - position.halfmoves);
  const merit = gainOf(position, move);
  const plies = distanceBy(tablebase, option, 'promotion');
  if (plies <= pliesLeft) {
    const isToMate = isMaterialPawnless || (position.isCapture(move) && !promotionOf(move) && !hasPawn(next));
    return { ...option, merit, score: wdl * ((isToMate ? MATE : WIN.promotion) - plies) };
  }
  const toReset = distanceBy(tablebase, option, 'clock reset');
  const score = wdl * (WIN['clock reset'] - toReset);
  return toReset <= pliesLeft ? { ...option, merit, score } : { ...option, merit: score, score: 0 };
}

/** Of the moves that draw, the best keeps its material and leaves the opponent the most ways to go wrong. */
function judgeDrawn(tablebase: Tablebase, position: Position, option: Option): Choice {
  const replies = optionsOf(tablebase, option.next);
  const holding = replies.filter(({ wdl }) => wdl === 0);
  const loss = Math.max(0, ...holding.map(({ move }) => gainOf(option.next, move)));
  const merit = MERIT_PER_POINT * (gainOf(position, option.move) - loss) + replies.length - holding.length;
  return { ...option, merit, score: 0 };
}

/** The best `count` of the options. Worse results are judged only if needed, since each may take another ending. */
function choose(
  tablebase: Tablebase,
  position: Position,
  options: readonly Option[],
  count: number,
  repeats: (option: Option) => boolean = () => false,
): Choice[] {
  const isPawnless = !hasPawn(position);
  const choices: Choice[] = [];
  for (const wdl of [1, 0, -1]) {
    if (choices.length >= count) break;
    for (const option of options.filter((each) => each.wdl === wdl)) {
      const choice =
        wdl === 0 ? judgeDrawn(tablebase, position, option) : judgeDecisive(tablebase, position, option, isPawnless);
      choices.push(choice.score !== 0 && repeats(option) ? { ...choice, merit: choice.score, score: 0 } : choice);
    }
  }
  return choices.sort((a, b) => b.score - a.score || b.merit - a.merit).slice(0, count);
}

/** A decided line runs to mate or to a promotion. */
function lineAfter(tablebase: Tablebase, first: Choice): RawLine {
  const moves: Move[] = [];
  for (let choice: Choice | undefined = first; choice; ) {
    const { move, next }: Choice = choice;
    moves.push(move);
    const isAtEnd = first.score === 0 ? first.wdl !== 0 || moves.length >= DRAWN_LINE_PLIES : promotionOf(move);
    if (isAtEnd || next.hasDeadMaterial) break;
    [choice] = choose(tablebase, next, optionsOf(tablebase, next), 1);
  }
  return { score: first.score, moves };
}

/** Whether a move brings a position about for the third time, or lets a lost opponent do so. */
function repetitionsIn({ start, moves }: History): (option: Option) => boolean {
  const keys = [start.key];
  let position = start;
  for (const move of moves) {
    position = position.play(move);
    keys.push(position.key);
  }
  const seenTwice = new Set(keys.filter((key, index) => keys.indexOf(key) !== index));
  return ({ next, wdl }) =>
    seenTwice.has(next.key) || (wdl > 0 && next.legalMoves().some((reply) => seenTwice.has(next.play(reply).key)));
}

/** The best lines, or none if the tables do not know where each of the moves leads. */
export function exactLines(tablebase: Tablebase, root: History, moves: readonly Move[], count: number): RawLine[] {
  const position = currentPosition(root);
  const options = optionsOf(tablebase, position, [...moves]);
  if (options.length < moves.length) return [];
  return choose(tablebase, position, options, count, repetitionsIn(root)).map((choice) => lineAfter(tablebase, choice));
}

/** With pawns the tablebase knows a win but not the mate, so a mate that the search has found says more. */
export function withSearchedMates(exact: readonly RawLine[], searched: readonly RawLine[]): RawLine[] {
  const lines: RawLine[] = [];
  const isNew = (line: RawLine): boolean => lines.every((other) => other.moves[0] !== line.moves[0]);
  for (const [index, { score }] of exact.entries()) {
    const found = searched[index];
    const saysMore = found && isMateScore(found.score) && Math.abs(found.score) > Math.abs(score) && isNew(found);
    const line = saysMore ? found : exact.find(isNew);
    if (line) lines.push(line);
  }
  return lines.sort((a, b) => b.score - a.score);
}
