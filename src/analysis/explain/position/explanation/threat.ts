// What one side would do with a free move, where that is more than a useful move.

import { opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { type Score, scoreFor, WINNING_LEAD } from '../../../../chess/score';
import type { EngineLine } from '../../../../engine/engine';
import { nameAt, passed, roleAt } from '../../geometry';
import { bestCapture, CENTIPAWNS_A_PAWN, describeTrade, exchangeGainOf, tradeIn, worthOf } from '../../material';
import type { LineWriter } from '../../reason';
import { drawn } from '../../shapes';
import { capturesOn, movesOf, stepsOf, victimsOf } from '../../step';
import { effectsOf } from '../effects';
import { canBeAttacked } from '../king';
import { aimOf, type Remark } from './aims';
import { keptGain } from './balance';
import { LONGEST_TACTIC, leadOf, sureTactic } from './lines';
import type { LineStatement } from './statement';

export interface Threat extends LineStatement {
  /** To follow "threatens": "14. Nc7+, which wins a rook by a fork". */
  readonly phrase: string;
}

/** In centipawns: what the free move must gain if it wins something by force, and if it does not. */
const LEAST_FORCED_GAIN = 70;
const LEAST_QUIET_GAIN = 130;
const LEAST_GAIN_A_PAWN = 40;
const SURE_LEAD = 500;

/** In centipawns: by how much the gain may pass the material that is named, before that understates it. */
const MOST_UNNAMED_GAIN = 200;

/** In plies. What takes longer to show is no threat that a player has to see. */
const LONGEST_THREAT = 7;

/** The threat against the side to move. `score` is that of the position, and `line` is what follows a pass. */
export function threatIn(
  position: Position,
  score: Score,
  line: EngineLine | undefined,
  write: LineWriter,
): Threat | undefined {
  const [start, side] = [passed(position), opposite(position.turn)];
  const steps = start && line ? stepsOf(start, line.moves.slice(0, LONGEST_TACTIC)) : [];
  if (!start || !line || !steps[0]) return undefined;
  const { move, from, to, role, captured, after } = steps[0];
  const first = write(start, [move]);
  const threat = (kind: string, phrase: string, moves = [move], pointers: Remark['pointers'] = []): Threat => ({
    kind,
    phrase,
    text: `${sideName(side)} threatens ${phrase}.`,
    line: moves,
    shapes: drawn('red', [[from, to], ...pointers]),
  });
  const [now, then] = [scoreFor(side, score), scoreFor(side, line.score)];
  if ('mate' in then && then.mate > 0 && 2 * then.mate - 1 <= LONGEST_THREAT) {
    const moves = line.moves.slice(0, 2 * then.mate - 1);
    return threat('mate', `mate${then.mate > 1 ? ` in ${then.mate}` : ''} with ${write(start, moves)}`, moves);
  }
  // Clamped scores hide what a side that is far ahead can still win.
  const gain = 'cp' in then && 'cp' in now ? then.cp - now.cp : leadOf(side, line) - leadOf(side, { score });
  if (gain < LEAST_FORCED_GAIN) return undefined;
  // A piece that the pass leaves untaken is no part of the threat.
  const untaken = bestCapture(position)?.gain ?? 0;
  const ownGain = gain - (untaken > 1 ? CENTIPAWNS_A_PAWN * untaken : 0);
  const tactic = sureTactic(start, line, write);
  const isDecided = Math.abs(leadOf(side, { score })) >= SURE_LEAD;
  const toWin = (prize: string, pawns: number): string =>
    `to win ${ownGain > CENTIPAWNS_A_PAWN * pawns + MOST_UNNAMED_GAIN && pawns < 3 ? 'at least ' : ''}${prize} with `;

  const plainGain = captured ? exchangeGainOf(start, move) : 0;
  // Two men of a kind attack each other, so "to win" would puzzle.
  if (plainGain > 0 && captured === role && role !== 'pawn')
    return threat('hanging', `${first}, as ${nameAt(start, to)} is short of defenders`);
  if (plainGain > 0 && (!tactic || tactic.kind === 'hanging' || (tactic.material ?? Infinity) <= plainGain)) {
    const exchange = movesOf(capturesOn(to, steps));
    const trade = tradeIn(start, exchange, side);
    const isKept = tactic || steps[1]?.captured === undefined || steps[1].to === to;
    if (isKept && worthOf(trade) > 0 && !(isDecided && plainGain === 1))
      return threat('hanging', toWin(describeTrade(trade), plainGain) + first, exchange);
  }
  if (tactic && tactic.moves.length <= LONGEST_THREAT && !(isDecided && tactic.material === 1)) {
    const { kind, phrase, moves, pointers, material = 0 } = tactic;
    const hasMotif = kind !== 'material' && kind !== 'hanging';
    const isSlow = material === 1 && !hasMotif && !captured && !after.inCheck;
    // The rest of a long line can be a poor defence, which the score gives away.
    if (!isSlow && (gain >= LEAST_GAIN_A_PAWN * material || leadOf(side, line) >= SURE_LEAD)) {
      const aim = material && !hasMotif ? toWin(describeTrade(tradeIn(start, moves, side)), material) : undefined;
      const found = threat(kind, aim ? aim + first : `${first}, which ${phrase}`, [...moves], pointers);
      const shown = (aim ?? `${found.phrase}: `) + write(start, moves);
      return moves.length > 2 ? { ...found, text: `${sideName(side)} threatens ${shown}.` } : found;
    }
  }
  // A free move that only saves a piece gains much, and threatens nothing.
  const isDefence = effectsOf(start, move).some(({ kind }) => kind === 'retreat' || kind === 'defence');
  const won = keptGain(steps, side);
  const hitsPiece = victimsOf(steps[0]).some((square) => roleAt(after, square) !== 'pawn');
  const least = hitsPiece && leadOf(side, line) >= SURE_LEAD ? LEAST_FORCED_GAIN : LEAST_QUIET_GAIN;
  if ((isDefence && !hitsPiece) || ownGain < least || leadOf(side, line) < LEAST_QUIET_GAIN) return undefined;
  const aim = aimOf(steps, 0);
  // The defender can choose what to lose, so only the score and the first move are sure.
  if (after.inCheck && ('mate' in then || (won < 2 && then.cp >= WINNING_LEAD)) && canBeAttacked(after, after.turn))
    return threat('king-attack', `${first}, with a ${'mate' in then ? 'mating' : 'winning'} attack`);
  // A piece that is attacked can move, so the point of such a move lies elsewhere.
  const isIdle = aim?.kind === 'attack' && hitsPiece && role !== 'pawn' && won < 1;
  if (aim && !captured && !isIdle)
    return threat(
      aim.kind,
      `${won > 0 && aim.kind !== 'joins-attack' && aim.kind !== 'king-attack' ? 'to win material with ' : ''}${first}, which ${aim.phrase}`,
      [move],
      aim.pointers,
    );
  const shown = line.moves.slice(0, 3);
  if (isIdle && steps[2]?.captured && !steps[1]?.captured) return threat('attack', write(start, shown), shown);
  return won > 1 && (captured || after.inCheck) ? threat('attack', `to win material with ${first}`) : undefined;
}
