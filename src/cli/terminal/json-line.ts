import { makeUci } from '../../chess/move';
import { makeSanLine } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import type { EngineLine } from '../../engine/engine';

/** An engine's line as `--json` prints it. */
export function makeJsonLine(
  position: Position,
  { score, moves }: EngineLine,
): { score: Score; uci: string[]; san: string[] } {
  return { score, uci: moves.map((move) => makeUci(move, position.isChess960)), san: makeSanLine(position, moves) };
}
