import { outcomeOf } from '../chess/outcome';
import type { Position } from '../chess/position';
import type { Algorithm, Analysis } from './engine';

/** The answer for a position that has no legal move. */
export function finishedAnalysis(position: Position, algorithm: Algorithm): Analysis {
  return { algorithm, depth: 0, nodes: 1, timeMs: 0, lines: [], outcome: outcomeOf(position) };
}
