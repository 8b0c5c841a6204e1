import { outcomeOf } from '../chess/outcome';
import type { Position } from '../chess/position';
import type { Algorithm, Analysis } from './engine';

/** The answer for a position in which the game is over. */
export function finishedAnalysis(position: Position, algorithm: Algorithm): Analysis {
  return { algorithm, depth: 0, nodes: 1, timeMs: 0, lines: [], outcome: outcomeOf(position) };
}
