// The tactic behind a score that the material does not account for, found by the detectors that the comments use.

import { type Color, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import type { Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { isInProportion, mainGain } from '../../causes/won-material';
import type { Motif } from '../../facts/fact';
import { gainPoint } from '../../facts/means';
import { forkOf } from '../../facts/patterns';
import { dearestFirst, targetsOf, valueAt } from '../../geometry';
import { kindOf } from '../../kinds';
import { CENTIPAWNS_A_PAWN, exchangeGainOf, materialLead } from '../../material';
import type { LineWriter } from '../../reason';
import { firstIndex, type Ply, type Sequence, sequenceOf } from '../../sequence';
import { drawn, pointersFor } from '../../shapes';
import { written } from '../../words/sentences';
import { describePoint } from '../../words/tactics';
import { scopeOf } from '../pieces';
import { leadOf } from './lines';
import type { Statement } from './statement';

/** In plies. The rest of a line has had next to no search. */
export const TRUSTED_PLIES = 12;

/** In centipawns: by how much the score must pass the material on the board. */
const LEAST_UNEXPLAINED = 150;

/** The double attack that stands on the board already, where the line starts with the defender's answer to it. */
function standingFork({ plies: [answer, capture] }: Sequence): Motif | undefined {
  if (!answer || !capture?.captured || answer.to === capture.to) return undefined;
  const { before } = answer;
  const targets = dearestFirst(before, targetsOf(before, capture.from));
  const other = targets.find((square) => square !== capture.to && valueAt(before, square) >= VALUES.knight);
  if (other === undefined || !targets.includes(capture.to)) return undefined;
  const [first, second] = targets.filter((square) => square === other || square === capture.to) as [Square, Square];
  return { ...forkOf(before, capture.from, first, second), ply: 1, payoff: 1 };
}

/** What `side` wins in the best line, and how. `told` is the number of its plies that the count of material has shown. */
export function decidingTactic(
  position: Position,
  best: EngineLine,
  side: Color,
  told: number,
  write: LineWriter,
): Statement | undefined {
  const material = materialLead(position, side);
  if (material >= VALUES.knight || leadOf(side, best) < CENTIPAWNS_A_PAWN * material + LEAST_UNEXPLAINED)
    return undefined;
  const isMover = side === position.turn;
  const sequence = sequenceOf(isMover ? 'misses' : 'allows', position, side, best);
  const gain = mainGain(sequence, undefined, (_, { size, plies }) => size >= 2 && plies.length <= TRUSTED_PLIES);
  // What the defender gives by choice is one line of many.
  const isGift = ({ mover, before, move, from }: Ply): boolean =>
    mover !== side &&
    !before.inCheck &&
    exchangeGainOf(before, move) <= -VALUES.knight &&
    scopeOf(before, from).length > 0;
  if (!gain || !isInProportion(sequence, gain) || gain.plies.some(isGift)) return undefined;
  const point = gainPoint(sequence, gain);
  const isPlain = !point.means || point.means.kind === 'hanging';
  const means = isPlain ? (isMover ? undefined : standingFork(sequence)) : point.means;
  const isTold = told >= point.plies.length;
  if (isTold && !means) return undefined;
  const words = describePoint('achieves', { ...point, means }, write);
  const moves = isTold ? '' : `: ${written(point.plies, write)}`;
  return {
    kind: kindOf({ ...point, means }),
    text: `In the best line, ${sideName(side)} ${words}${moves}.`,
    shapes: means && means.ply <= 1 ? drawn('blue', pointersFor({ ...point, means }, firstIndex(sequence))) : [],
  };
}
