// What a line achieves, with no search: for a hover, a threat or a stored comment.

import { historyFrom } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { EngineLine } from '../../engine/engine';
import { mainGain } from './causes/won-material';
import { drawIn } from './facts/draws';
import type { Point } from './facts/fact';
import { gainPoint, matePoint } from './facts/means';
import { kindOf } from './kinds';
import { worthOf } from './material';
import type { LineWriter, ReasonKind } from './reason';
import { type Sequence, sequenceOf } from './sequence';
import { type Pointer, pointersFor } from './shapes';
import { movesOf } from './step';
import { describePoint } from './words/tactics';

export interface Tactic {
  readonly kind: ReasonKind;
  /** With the first move as its subject: "wins a rook with a knight fork of king and rook". */
  readonly phrase: string;
  /** Up to where the point is made. */
  readonly moves: readonly Move[];
  readonly pointers: readonly Pointer[];
  /** The net pawns that it wins, where the phrase says so. */
  readonly material?: number;
}

export function pointOf(sequence: Sequence): Point | undefined {
  const gain = mainGain(sequence);
  const start = sequence.plies[0]?.before;
  return matePoint(sequence) ?? (start && drawIn(historyFrom(start), sequence)) ?? (gain && gainPoint(sequence, gain));
}

/** The mate, the draw or the material that a line gets for the side to move. */
export function tacticOf(position: Position, line: EngineLine, write: LineWriter): Tactic | undefined {
  const point = pointOf(sequenceOf('misses', position, position.turn, line));
  if (!point) return undefined;
  const { outcome, plies } = point;
  const material = outcome.kind === 'material' ? worthOf(outcome.trade) : undefined;
  const phrase = describePoint('achieves', point, write);
  return { kind: kindOf(point), phrase, moves: movesOf(plies), pointers: pointersFor(point, 0), material };
}
