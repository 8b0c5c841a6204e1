import type { Move } from '../../chess/move';
import { EngineError } from '../engine';

/** The engine chose a move and gave no score, which is enough only for a test of moves. */
export class MoveWithoutScore extends EngineError {
  constructor(
    engineName: string,
    readonly move: Move,
  ) {
    super(`The engine ${engineName} moved without giving a score, so it cannot analyse.`);
  }
}
