// Which of the causes is the main point.
import type { Cause } from './causes/cause';
import type { Outcome } from './facts/fact';

/** In moves. A mate that is further off, as the endgame tables give them, says only that the game is won. */
const LONGEST_MATING_ATTACK = 8;

type Test = (cause: Cause) => boolean;

const is =
  (...kinds: Outcome['kind'][]): Test =>
  ({ outcome }) =>
    kinds.includes(outcome.kind);

const sizeOf = ({ outcome }: Cause): number =>
  outcome.kind === 'material' ? outcome.size : outcome.kind === 'promotion' ? 8 : 0;

/** A pawn that is won by no motif is won by pressure, and that pressure is the point. */
const isNamedPawn: Test = (cause) =>
  sizeOf(cause) >= 1 &&
  (cause.means ?? cause.refutation) !== undefined &&
  // A side that stands no better after a combination was hardly playing for the pawn.
  (cause.means?.kind === 'hanging' || isAllowed(cause) === 1 || cause.sequence.lead > 0);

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
  (cause) => sizeOf(cause) >= 2 && cause.share >= 0.35,
  is('pawn-square', 'opposition', 'zugzwang', 'pawn-ending', 'repetition'),
  (cause) => isNamedPawn(cause) && cause.share >= 0.6,
];

const PRESSING: readonly Test[] = [
  ({ outcome, share }) => outcome.kind === 'threat' && outcome.aim.kind === 'mate' && share >= 0.3,
  (cause) => is('king-attack')(cause) && cause.share >= 0.3,
  (cause) => sizeOf(cause) >= 2,
  (cause) => is('threat', 'offer')(cause) && cause.share >= 0.3,
  (cause) => isNamedPawn(cause) && cause.share >= 0.45,
  (cause) => is('pressure')(cause) && cause.share >= 0.3,
];

const rankOf = (cause: Cause): number => [...FORCED, ...PRESSING].findIndex((test) => test(cause));

/** Whether no threat could be more to the point. */
export const isConclusive = (cause: Cause | undefined): boolean => cause !== undefined && rankOf(cause) < FORCED.length;

const isAllowed = ({ sequence }: Cause): number => Number(sequence.direction === 'allows');

/** The best first. In one rank, more material comes first, and then what is allowed before what is missed. */
export const ranked = (causes: readonly Cause[]): Cause[] =>
  causes
    .filter((cause) => rankOf(cause) >= 0)
    .sort(
      (one, other) =>
        rankOf(one) - rankOf(other) ||
        sizeOf(other) - sizeOf(one) ||
        other.share - one.share ||
        isAllowed(other) - isAllowed(one),
    );
