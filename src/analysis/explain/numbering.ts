import { makeNumberedLine } from '../../chess/notation/san';
import { Position } from '../../chess/position';
import type { Game, MoveNode } from '../../pgn/game';
import { numberValue } from '../../pgn/read/numbering';
import type { LineWriter } from './reason';

/** The position before a move, with the author's move number: a game from a FEN is often numbered as in its book. */
export function asNumbered({ text }: Game, node: MoveNode): Position {
  const { before, line, index } = node;
  const number = node.number ?? (before.turn === 'black' ? line.moves[index - 1]?.number : undefined);
  const fullmoves = number ? numberValue(text, number) : Number.NaN;
  if (Number.isNaN(fullmoves) || fullmoves === before.fullmoves) return before;
  return Position.fromSetup({ ...before.toSetup(), fullmoves });
}

/** Writes the lines that branch off at `node` as the game's author would. */
export function lineWriterFor(game: Game, node: MoveNode): LineWriter {
  return (position, moves) => {
    const shift = asNumbered(game, node).fullmoves - node.before.fullmoves;
    const fullmoves = position.fullmoves + shift;
    return makeNumberedLine(
      shift === 0 ? position : Position.fromSetup({ ...position.toSetup(), fullmoves }),
      moves,
      game.letters,
    );
  };
}
