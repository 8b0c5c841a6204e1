// Which of the causes is the main point.

import { WINNING_LEAD } from '../../../chess/score';
import type { Outcome } from '../facts/fact';
import { exchangeGainOf, winsPiece } from '../material';
import { attackerPlies } from '../sequence';
import { isForcing } from '../step';
import type { Cause } from './cause';

/** In moves. A mate that is further off, as the endgame tables give them, says only that the game is won. */
const LONGEST_MATING_ATTACK = 8;

type Test = (cause: Cause) => boolean;

const is =
  (...kinds: Outcome['kind'][]): Test =>
  ({ outcome }) =>
    kinds.includes(outcome.kind);

const sizeOf = ({ outcome }: Cause): number =>
  outcome.kind === 'material' ? outcome.size : outcome.kind === 'promotion' ? 8 : 0;

const isForced: Test = ({ sequence, plies }) => attackerPlies({ ...sequence, plies }).every(isForcing);

/** A little that is won slowly and by no motif is won by pressure, and that pressure is the point. */
const isNamed: Test = (cause) => cause.means !== undefined || cause.refutation !== undefined || isForced(cause);

const isNamedPawn: Test = (cause) =>
  sizeOf(cause) >= 1 &&
  isNamed(cause) &&
  // A pawn changes nothing in a rout.
  cause.sequence.lead < 2 * WINNING_LEAD &&
  // A side that stands no better after a combination was hardly playing for the pawn.
  (cause.means?.kind === 'hanging' || isAllowed(cause) === 1 || cause.sequence.lead > 0);

/** The move gives a piece or the queen, whatever it gets for them. */
const givesPiece: Test = ({ outcome, plies: [played] }) =>
  (played !== undefined && exchangeGainOf(played.before, played.move) <= -2) ||
  (outcome.kind === 'material' && winsPiece(outcome.trade));

const mateIn = ({ outcome, sequence: { score } }: Cause): number =>
  outcome.kind === 'mate' && 'mate' in score ? Math.abs(score.mate) : Infinity;

/** The first row that a cause passes is its rank. One that passes none is not the point of the move. */
const FORCED: readonly Test[] = [
  ({ outcome }) => outcome.kind === 'stalemate' || (outcome.kind === 'mate' && outcome.moves !== undefined),
  is('wrong-bishop', 'breakthrough'),
  (cause) => sizeOf(cause) >= 3 && cause.plies.length <= 4 && cause.outcome.kind === 'material',
  (cause) => is('pawn-square', 'opposition', 'zugzwang')(cause) && cause.plies.length <= 4,
  (cause) => mateIn(cause) <= LONGEST_MATING_ATTACK,
  is('perpetual-check', 'dead-draw'),
  (cause) => sizeOf(cause) >= (isNamed(cause) ? 2 : 3) && cause.share >= 0.35,
  (cause) => sizeOf(cause) >= 1 && isAllowed(cause) === 1 && isNamed(cause) && givesPiece(cause),
  is('pawn-square', 'opposition', 'zugzwang', 'pawn-ending', 'repetition'),
];

const isWholePawn: Test = (cause) => isNamedPawn(cause) && cause.share >= 0.6;

const PRESSING: readonly Test[] = [
  (cause) => isWholePawn(cause) && (isAllowed(cause) === 1 || cause.means?.kind !== 'hanging'),
  isWholePawn,
  ({ outcome, share }) => outcome.kind === 'threat' && outcome.aim.kind === 'mate' && share >= 0.3,
  (cause) => is('king-attack')(cause) && cause.share >= 0.3,
  (cause) => sizeOf(cause) >= (isNamed(cause) ? 2 : 3),
  (cause) => is('offer')(cause) && cause.share >= 0.3,
  (cause) =>
    isNamedPawn(cause) && cause.share >= (cause.means?.kind === 'hanging' || cause.sequence.lead < 100 ? 0.4 : 0.2),
  (cause) =>
    is('pressure')(cause) && (cause.share >= 0.3 || cause.means?.kind === 'fork' || cause.means?.payoff !== undefined),
];

const rankOf = (cause: Cause): number =>
  cause.isDistant ? -1 : [...FORCED, ...PRESSING].findIndex((test) => test(cause));

/** Whether no threat could be more to the point. */
export const isDecisive = (cause: Cause | undefined): boolean =>
  cause !== undefined && !cause.isDistant && FORCED.some((test) => test(cause));

/** Whether its line ends with something in hand. */
export const isConclusive = (cause: Cause): boolean => isDecisive(cause) || (!cause.isDistant && isWholePawn(cause));

const isAllowed = ({ sequence }: Cause): number => Number(sequence.direction === 'allows');

const isFreeForTaking = (cause: Cause, loss: Cause): boolean =>
  cause.means?.kind === 'hanging' && loss.outcome.kind === 'material' && sizeOf(cause) > sizeOf(loss);

/**
 * The best first. In one rank, more material comes first, and then what is allowed before what is missed. Where the move
 * loses by force, that comes before anything that the better move would only have held the game by, short of a larger capture.
 */
export function ranked(causes: readonly Cause[]): Cause[] {
  const loss = causes.find((cause) => isAllowed(cause) && isConclusive(cause));
  const isSecondary = (cause: Cause): number =>
    Number(
      loss !== undefined &&
        !isAllowed(cause) &&
        cause.sequence.lead < loss.sequence.lead / 2 &&
        !isFreeForTaking(cause, loss),
    );
  return causes
    .filter((cause) => rankOf(cause) >= 0)
    .sort(
      (one, other) =>
        isSecondary(one) - isSecondary(other) ||
        rankOf(one) - rankOf(other) ||
        sizeOf(other) - sizeOf(one) ||
        other.share - one.share ||
        isAllowed(other) - isAllowed(one),
    );
}
