// What the engine's lines show: how they compare, and which of their gains are forced.

import { currentPosition } from '../../../../chess/history';
import { moveFrom } from '../../../../chess/move';
import { type Color, opposite } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import type { EngineLine } from '../../../../engine/engine';
import { passed } from '../../geometry';
import { exchangeGainOf } from '../../material';
import { type Tactic, tacticOf } from '../../point';
import type { LineWriter } from '../../reason';
import { type Step, stepsOf } from '../../step';
import type { PositionEvidence } from './evidence';

/** In centipawns. */
export const leadOf = (side: Color, { score }: Pick<EngineLine, 'score'>): number =>
  clampedCentipawns(scoreFor(side, score));

/** In centipawns. A side so far behind is mated sooner or later, whether or not the search sees it. */
export const HOPELESS = 800;

/** In centipawns behind the best line: up to the first a line is good, and from the second the best has a point of its own. */
const GOOD_MARGIN = 50;
const CLEAR_MARGIN = 80;

/** In plies. A later gain is the engine's guess, and not what the move does. */
export const LONGEST_TACTIC = 9;

/** Whether the second best move is clearly worse, so that the best one gets or stops something. */
export const standsOut = (mover: Color, [best, second]: PositionEvidence['lines']): boolean =>
  second !== undefined && leadOf(mover, best) - leadOf(mover, second) >= CLEAR_MARGIN;

/** The lines that are about as good as the best, which comes first. */
export function goodPlays({ history, lines }: PositionEvidence): Step[][] {
  const position = currentPosition(history);
  return lines
    .filter((line) => leadOf(position.turn, lines[0]) - leadOf(position.turn, line) <= GOOD_MARGIN)
    .map(({ moves }) => stepsOf(position, moves));
}

/** The good lines, and then what `side` does with a free move, which shows what it wants. */
export function playsOf(evidence: PositionEvidence, side: Color): Step[][] {
  const { history, afterPass, followUp } = evidence;
  const [position, plays] = [currentPosition(history), goodPlays(evidence)];
  const opening = side === position.turn ? (plays[0]?.slice(0, 1) ?? []) : [];
  const [start, wish] = [passed(opening[0]?.after ?? position), side === position.turn ? followUp : afterPass];
  return start && wish ? [...plays, [...opening, ...stepsOf(start, wish.moves)]] : plays;
}

/** Whether the side gives material up of its own accord, as a losing engine does. What follows from that is not forced. */
export const givesAway = (steps: readonly Step[], side: Color): boolean =>
  steps.some(({ before, move, mover, to }, index) => {
    const isPressed = before.inCheck || steps[index - 1]?.to === to || steps[index - 1]?.role === 'pawn';
    return (
      mover === side &&
      !isPressed &&
      steps[index + 1]?.to === to &&
      exchangeGainOf(before, move) < 0 &&
      before.attackersOf(moveFrom(move), opposite(side)).length === 0
    );
  });

/** Whether `side` has twice had a move that neither answers a check nor takes back. It could then have lost something else. */
export const isOptional = (steps: readonly Step[], side: Color): boolean =>
  steps.filter(
    ({ before, mover, to }, index) =>
      mover === side && !before.inCheck && !(steps[index - 1]?.captured && steps[index - 1]?.to === to),
  ).length >= 2;

/** The mate, the draw or the material that the line gets for the side to move, unless the defender chose to give it. */
export function sureTactic(position: Position, line: EngineLine, write: LineWriter): Tactic | undefined {
  const tactic = tacticOf(position, line, write);
  if (!tactic || tactic.moves.length > LONGEST_TACTIC) return undefined;
  const [steps, defender] = [stepsOf(position, tactic.moves), opposite(position.turn)];
  if (tactic.kind === 'promotion' && steps[0]?.role === 'pawn') return tactic;
  if (!tactic.material) return tactic.kind === 'promotion' && isOptional(steps, defender) ? undefined : tactic;
  return isOptional(steps, defender) || (tactic.kind === 'material' && givesAway(steps, defender)) ? undefined : tactic;
}
