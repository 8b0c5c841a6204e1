// One thing that an explanation says, with what shows it on the board.
import type { Move } from '../../../../chess/move';
import type { Square } from '../../../../chess/square';
import type { Brush, Shape } from '../../../../pgn/commands';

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

export function drawn(brush: Brush, pointers: readonly (readonly [from: Square, to?: Square])[]): Shape[] {
  return pointers
    .filter(([from, to], index) => pointers.findIndex((other) => other[0] === from && other[1] === to) === index)
    .map(([from, to]) => (to === undefined ? { brush, from } : { brush, from, to }));
}
