// What one side would do with a free move, where that is more than a useful move.
import { moveTo } from '../../../../chess/move';
import { opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns, type Score, scoreFor, WINNING_LEAD } from '../../../../chess/score';
import type { EngineLine } from '../../../../engine/engine';
import { passed, roleAt, targetsOf } from '../../geometry';
import { bestCapture, describeTrade, exchangeGainOf, tradeIn } from '../../material';
import { tacticOf } from '../../point';
import type { LineWriter } from '../../reason';
import { type Effect, effectsOf } from '../effects';
import { pointersOf } from '../fact';
import { canBeAttacked } from '../king';
import { stepOf, stepsOf } from '../step';
import { describeEffect } from '../words';
import { isOptional } from './balance';
import { drawn, type LineStatement } from './statement';

export interface Threat extends LineStatement {
  /** To follow "threatens": "14. Nc7+, which wins a rook by a fork". */
  readonly phrase: string;
}

/** In centipawns: what the free move must gain if it wins something by force, and if it does not. */
const LEAST_FORCED_GAIN = 70;
const LEAST_QUIET_GAIN = 150;
const LEAST_GAIN_A_PAWN = 40;
const SURE_LEAD = 500;
const CENTIPAWNS_A_PAWN = 130;

/** In plies. What takes longer to show is no threat that a player has to see. */
const LONGEST_THREAT = 7;
const LONGEST_SLIGHT_THREAT = 3;

const THREATENING: readonly Effect['kind'][] = [
  'promotion',
  'creates-passed-pawn',
  'passed-pawn-push',
  'pawn-break',
  'undermining',
  'pawn-storm',
  'joins-attack',
  'rook-to-seventh',
  'takes-outpost',
  'pins',
];

/** The threat against the side to move. `score` is that of the position, and `line` is what follows a pass. */
export function threatIn(
  position: Position,
  score: Score,
  line: EngineLine | undefined,
  write: LineWriter,
): Threat | undefined {
  const [start, move, side] = [passed(position), line?.moves[0], opposite(position.turn)];
  if (!start || !line || move === undefined) return undefined;
  const [now, then] = [scoreFor(side, score), scoreFor(side, line.score)];
  const gain = clampedCentipawns(then) - clampedCentipawns(now);
  const isMate = 'mate' in then && then.mate > 0 && 2 * then.mate - 1 <= LONGEST_THREAT;
  // Clamped scores hide what a side that is far ahead can still win. A piece that the pass leaves untaken is no part of it.
  const untaken = bestCapture(position)?.gain ?? 0;
  const forgone = untaken > 1 ? CENTIPAWNS_A_PAWN * untaken : 0;
  const fullGain = 'cp' in then && 'cp' in now ? then.cp - now.cp - forgone : gain;
  if (!isMate && gain < LEAST_FORCED_GAIN && fullGain < LEAST_QUIET_GAIN) return undefined;
  const { from, to, role, captured, after } = stepOf(start, move);
  const first = write(start, [move]);
  const threat = (
    kind: string,
    phrase: string,
    moves: Threat['line'],
    pointers: Parameters<typeof drawn>[1],
  ): Threat => ({
    kind,
    phrase,
    text: `${sideName(side)} threatens ${phrase}${kind !== 'mate' && kind !== 'hanging' && moves.length > 2 ? `: ${write(start, moves)}` : ''}.`,
    line: moves,
    shapes: drawn('red', [[from, to], ...pointers]),
  });

  if (isMate) {
    const moves = line.moves.slice(0, 2 * then.mate - 1);
    return threat('mate', `mate${then.mate > 1 ? ` in ${then.mate}` : ''} with ${write(start, moves)}`, moves, []);
  }
  const tactic = tacticOf(start, line, write);
  // A pawn no longer matters.
  if (tactic?.material === 1 && Math.abs(clampedCentipawns(now)) >= SURE_LEAD) return undefined;
  // The rest of a long line can be a poor defence, which the score gives away.
  const isBorneOut =
    tactic?.moves.length === 1 ||
    clampedCentipawns(then) >= SURE_LEAD ||
    gain >= LEAST_GAIN_A_PAWN * (tactic?.material ?? 0);
  if (
    tactic &&
    isBorneOut &&
    (tactic.kind !== 'promotion' || role === 'pawn' || captured) &&
    !isOptional(stepsOf(start, tactic.moves)) &&
    tactic.moves.length <=
      (tactic.material === 1 || (tactic.kind === 'material' && !captured && !after.inCheck)
        ? LONGEST_SLIGHT_THREAT
        : LONGEST_THREAT)
  ) {
    const isPlain = tactic.kind === 'hanging' && exchangeGainOf(start, move) > 0;
    const end = tactic.moves.findIndex((each) => moveTo(each) !== to);
    const exchange = end < 0 ? tactic.moves : tactic.moves.slice(0, end);
    // Two men of a kind attack each other, which is the offer of a trade.
    if (isPlain && captured === role && role !== 'pawn')
      return threat(tactic.kind, `${first}, so the ${role} must be traded, guarded or moved`, [move], []);
    const phrase = isPlain
      ? `to win ${describeTrade(tradeIn(start, exchange, side))} with ${first}`
      : `${first}, which ${tactic.phrase}`;
    return threat(tactic.kind, phrase, tactic.moves, tactic.pointers);
  }
  const effects = effectsOf(start, move, line.moves.slice(1));
  // A free move that only saves a piece gains much, and threatens nothing.
  const isDefence = effects.some(({ kind }) => kind === 'retreat' || kind === 'defence');
  // The defender can choose what to lose, so only the score and the first move are sure.
  const isSure = gain - forgone >= (clampedCentipawns(then) >= SURE_LEAD ? LEAST_FORCED_GAIN : LEAST_QUIET_GAIN);
  const hits = captured || after.inCheck || targetsOf(after, to).some((target) => roleAt(after, target) !== 'pawn');
  if (
    hits &&
    !isDefence &&
    isSure &&
    isBorneOut &&
    (tactic?.material ?? 0) > 1 &&
    clampedCentipawns(then) >= LEAST_QUIET_GAIN
  )
    return threat('attack', `to win material with ${first}`, [move], []);
  const effect = effects.find(({ kind }) => THREATENING.includes(kind));
  if (isDefence || gain < LEAST_QUIET_GAIN || clampedCentipawns(then) < LEAST_QUIET_GAIN) return undefined;
  if (after.inCheck && ('mate' in then || then.cp >= WINNING_LEAD) && canBeAttacked(after, after.turn))
    return threat('king-attack', `${first}, with a ${'mate' in then ? 'mating' : 'winning'} attack`, [move], []);
  if (effect && !after.inCheck)
    return threat(effect.kind, `${first}, which ${describeEffect(effect)}`, [move], pointersOf(effect));
  return captured || after.inCheck ? threat('attack', first, [move], []) : undefined;
}
