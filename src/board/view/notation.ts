// Moves, scores, lines and shapes in the form that the webview shows. Moves are in the game's letters.
import type { LineWriter } from '../../analysis/explain/reason';
import { makeFen } from '../../chess/fen/fen';
import { landingSquare, type Move, makeUci, moveFrom, NULL_MOVE, parseUci } from '../../chess/move';
import type { Letters } from '../../chess/notation/letters';
import { makeMoveNumber, makeNumberedLine, makeSan } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { describeScore, makeScore, type Score, winPercent } from '../../chess/score';
import { makeSquare, parseSquare } from '../../chess/square';
import type { EngineLine } from '../../engine/engine';
import { parseShapes, type Shape } from '../../pgn/commands';
import type { MoveNode } from '../../pgn/game';
import type { Place } from '../place';
import type { Diagram, FromTo, LineView, MoveLabel, ScoreView, Shape as ShapeView } from '../protocol';

/** As much of an engine's line as is shown, stepped through and written. */
const MAX_LINE_PLIES = 16;

export function squaresOf(move: Move): FromTo | undefined {
  return move === NULL_MOVE ? undefined : { from: makeSquare(moveFrom(move)), to: makeSquare(landingSquare(move)) };
}

export function diagramOf(position: Position, lastMove?: Move): Diagram {
  return {
    placement: makeFen(position).split(' ', 1).join(),
    lastMove: lastMove === undefined ? undefined : squaresOf(lastMove),
    check: position.inCheck ? makeSquare(position.kingSquare(position.turn)) : undefined,
  };
}

export function scoreView(score: Score): ScoreView {
  const white = 'mate' in score ? (score.mate > 0 ? 100 : 0) : winPercent(score);
  return { text: makeScore(score), words: describeScore(score), white };
}

/** `12... Nf6`. */
export const nameOf = ({ before, move }: Pick<MoveNode, 'before' | 'move'>, letters: Letters | undefined): string =>
  makeNumberedLine(before, [move], letters);

export const writerFor =
  ({ game }: Place): LineWriter =>
  (position, moves) =>
    makeNumberedLine(position, moves, game?.letters);

/** Black's move has its number only where it opens a run of moves. */
export function labelOf(before: Position, move: Move, opensRun: boolean, letters: Letters | undefined): MoveLabel {
  const number = opensRun || before.turn === 'white' ? makeMoveNumber(before) : undefined;
  return { number, san: makeSan(before, move, letters) };
}

export function lineView(position: Position, { score, moves }: EngineLine, letters: Letters | undefined): LineView {
  let current = position;
  return {
    score: scoreView(score),
    moves: moves.slice(0, MAX_LINE_PLIES).map((move, index) => {
      const label = labelOf(current, move, index === 0, letters);
      current = current.play(move);
      return { ...label, uci: makeUci(move, true), diagram: diagramOf(current, move) };
    }),
  };
}

export const makeUciLine = (moves: readonly Move[]): string[] => moves.map((move) => makeUci(move, true));

/** Nothing unless every move is legal. */
export function parseUciLine(position: Position, words: readonly string[]): Move[] | undefined {
  const moves: Move[] = [];
  let current = position;
  for (const word of words) {
    const move = word === '0000' && !current.inCheck ? NULL_MOVE : parseUci(current.legalMoves(), word);
    if (move === undefined) return undefined;
    moves.push(move);
    current = current.play(move);
  }
  return moves;
}

export function makeSpeed(nodes: number, timeMs: number): string | undefined {
  if (timeMs < 50) return undefined;
  const thousands = nodes / timeMs;
  return thousands >= 1000 ? `${(thousands / 1000).toFixed(1)} Mn/s` : `${Math.round(thousands)} kn/s`;
}

export const makeDuration = (timeMs: number): string =>
  timeMs < 1000 ? `${Math.round(timeMs)} ms` : `${(timeMs / 1000).toFixed(1)} s`;

export const shapeView = ({ brush, from, to }: Shape): ShapeView => ({
  brush,
  from: makeSquare(from),
  to: makeSquare(to ?? from),
});

export function shapeOf({ brush, from, to }: ShapeView): Shape {
  return { brush, from: parseSquare(from) ?? 0, to: to === from ? undefined : parseSquare(to) };
}

/** The keyboard's way to draw: `@e2e4` or `@d5`, with G, R, Y or B after the `@` for a colour. */
export function parseTypedShape(text: string): Shape | undefined {
  const [, colour, squares] = /^@([GRYB]?)((?:[a-h][1-8]){1,2})$/.exec(text.trim()) ?? [];
  return squares ? parseShapes((colour || 'G') + squares)[0] : undefined;
}
