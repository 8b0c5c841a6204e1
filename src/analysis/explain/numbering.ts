import { Position } from '../../chess/position';
import type { Game, MoveNode } from '../../pgn/game';
import { numberValue } from '../../pgn/read/numbering';

/** The position before a move, with the author's move number: a game from a FEN is often numbered as in its book. */
export function asNumbered({ text }: Game, node: MoveNode): Position {
  const { before, line, index } = node;
  const number = node.number ?? (before.turn === 'black' ? line.moves[index - 1]?.number : undefined);
  const fullmoves = number ? numberValue(text, number) : Number.NaN;
  if (Number.isNaN(fullmoves) || fullmoves === before.fullmoves) return before;
  return Position.fromSetup({ ...before.toSetup(), fullmoves });
}
