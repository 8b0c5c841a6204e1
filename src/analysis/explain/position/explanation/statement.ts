// One thing that an explanation says, with what shows it on the board.
import type { Move } from '../../../../chess/move';
import type { Shape } from '../../../../pgn/commands';

export interface Statement {
  readonly kind: string;
  /** Whole sentences. */
  readonly text: string;
  readonly shapes: readonly Shape[];
}

export interface LineStatement extends Statement {
  /** Never empty. */
  readonly line: readonly Move[];
}
