// The things that a good move can do besides winning by force, each as a phrase.
import type { History } from '../../../../chess/history';
import { isCastling, moveTo } from '../../../../chess/move';
import { COLORS, opposite } from '../../../../chess/piece';
import { makeSquare } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import type { EngineLine } from '../../../../engine/engine';
import { oppositionBy } from '../../facts/endings';
import { isBetween, nameAt, piecesOf, rankFor, roleAt, valueAt } from '../../geometry';
import { describeTrade, exchangeGainOf, tradeIn, worthOf } from '../../material';
import type { LineWriter } from '../../reason';
import type { Effect } from '../effects';
import { type Feature, featuresOf } from '../features';
import { pawnsOf } from '../pawns';
import { isKingFree, ringOf } from '../pieces';
import type { Step } from '../step';
import { type Deed, deedOf, purposeOfBreak } from './aims';
import { answersCapture, exchangeIn, materialLead } from './balance';
import { LONGEST_TACTIC, leadOf } from './lines';

/** The move adds a guard to a man who had no more guards than attackers. */
export function reinforcement({ before, after, mover, from, to, captured }: Step): Deed | undefined {
  const [square] = after
    .attacksFrom(to)
    .filter((each) => before.pieceAt(each)?.color === mover && roleAt(before, each) !== 'king' && each !== from)
    .filter((each) => {
      const [attackers, guards] = [before.attackersOf(each, opposite(mover)), before.attackersOf(each, mover)];
      const isHeld = guards.some((guard) => roleAt(before, guard) === 'pawn');
      const isOutranked = attackers.some((attacker) => valueAt(before, attacker) < valueAt(before, each));
      return !guards.includes(from) && !isHeld && !isOutranked && attackers.length >= Math.max(1, guards.length);
    });
  return square === undefined || captured
    ? undefined
    : { kind: 'defence', phrase: `guards ${nameAt(after, square)}`, pointers: [[to, square]] };
}

/** The move takes a piece, and the reply takes one as dear somewhere else. */
export function counterCapture([step, reply, next]: readonly Step[], write: LineWriter): string | undefined {
  if (!step?.captured || !reply?.captured || reply.to === step.to || next?.to === reply.to) return undefined;
  return VALUES[reply.captured] >= Math.min(VALUES[step.captured], VALUES.knight)
    ? `In return, ${write(reply.before, [reply.move])} takes ${nameAt(reply.before, reply.to)}.`
    : undefined;
}

export function recapture(history: History, { move, to, captured }: Step): Deed {
  const phrase = answersCapture(history, move)
    ? `takes back on ${makeSquare(to)}`
    : `regains material by taking the ${captured} on ${makeSquare(to)}`;
  return { kind: 'recapture', phrase };
}

const STRONG: readonly Feature['kind'][] = ['outpost', 'central-knight', 'seventh-rank', 'king-attack'];

/** In pawns. */
export const LEAST_TRADING_LEAD = 2;

/** A trade or the offer of one, with the reason for it where there is one.  */
export function tradeDeed(
  { before, mover, from, role }: Step,
  effect: Extract<Effect, { isAhead: boolean }>,
  isFree: boolean,
): Deed {
  const isAhead = isFree && materialLead(before, mover) >= LEAST_TRADING_LEAD;
  const deed = deedOf({ ...effect, isAhead });
  const [rival, verb] = [effect.piece.square, effect.kind === 'trade' ? 'trades' : 'offers to trade'];
  const as = (phrase: string): Deed => ({ ...deed, phrase });
  if (role === 'pawn' || effect.gain) return deed;
  if (COLORS.every((side) => piecesOf(before, side).length === 1)) return as(`${verb} into a pawn ending`);
  const isStrong =
    featuresOf(before, opposite(mover)).some(({ kind, squares }) => STRONG.includes(kind) && squares.includes(rival)) ||
    (rankFor(opposite(mover), rival) >= 4 && ringOf(rival) <= 1 && rankFor(mover, from) < 4);
  if (isStrong && !isAhead) return as(`${verb} off the active ${effect.piece.role} on ${makeSquare(rival)}`);
  const isBad = featuresOf(before, opposite(mover)).some(
    ({ kind, squares }) => kind === 'bad-bishop' && squares[0] === from,
  );
  return isBad ? as(`${verb} off the bad bishop`) : deed;
}

/** In plies. */
const BREAKING_PLIES = 5;

/** A pawn's break, with its purpose if the line goes on to trade the pawns. */
export function breakDeed(steps: readonly Step[], effect: Effect): Deed {
  const [{ before, mover, from, to }, [target]] = [steps[0] as Step, effect.squares];
  const isTraded = steps.slice(1, BREAKING_PLIES).some((later) => later.captured && [to, target].includes(later.to));
  const purpose =
    isTraded || (effect.kind === 'pawn-break' && effect.isAtKing) ? purposeOfBreak(before, mover, from, target) : '';
  return purpose ? { ...deedOf(effect), phrase: `strikes at ${makeSquare(target)}${purpose}` } : deedOf(effect);
}

/** The move clears the king's way, and the mover castles next. */
export function castlingPrepared([step, , next]: readonly Step[]): Deed | undefined {
  return step && next && isCastling(next.move) && isBetween(next.from, step.from, moveTo(next.move))
    ? { kind: 'prepares-castling', phrase: 'prepares to castle' }
    : undefined;
}

/** A piece comes out, and bears on a pawn in the centre. */
export function centralPressure({ after, mover, to }: Step): Deed | undefined {
  const pawn = pawnsOf(after, opposite(mover)).find(
    (each) => ringOf(each) === 0 && after.attacksFrom(to).includes(each),
  );
  return pawn === undefined
    ? undefined
    : { kind: 'pressure', phrase: `puts pressure on ${nameAt(after, pawn)}`, pointers: [[to, pawn]] };
}

export function outOfCheck({ before, role, captured, to }: Step): Deed | undefined {
  if (!before.inCheck || captured) return undefined;
  return { kind: 'check', phrase: role === 'king' ? 'steps out of check' : `blocks the check on ${makeSquare(to)}` };
}

/** What a check does to the king in the best line. */
export function checkDeed([step, reply]: readonly Step[]): Deed | undefined {
  if (!step?.after.inCheck || step.captured) return undefined;
  const deed = (phrase: string): Deed => ({ kind: 'check', phrase });
  if (reply?.role !== 'king' || reply.captured) return deed('gives check');
  const { before, after, mover, from, to } = reply;
  const left = before
    .attacksFrom(from)
    .find(
      (square) =>
        roleAt(before, square) === 'pawn' &&
        before.pieceAt(square) &&
        !after.attacksFrom(to).includes(square) &&
        before.attackersOf(square, step.mover).length > 0,
    );
  if (left !== undefined && isKingFree(before, mover)) return deed(`drives the king away from ${nameAt(before, left)}`);
  return deed(
    rankFor(mover, to) < rankFor(mover, from) ? 'drives the king back' : `drives the king to ${makeSquare(to)}`,
  );
}

/** In centipawns. The opposition is worth nothing to a side that loses with it. */
const LEAST_HELD_SCORE = -50;

export function opposition(step: Step, best: EngineLine): Deed | undefined {
  const taken = oppositionBy({ ...step, index: 0, gain: 0 });
  if (taken?.kind !== 'opposition' || leadOf(step.mover, best) < LEAST_HELD_SCORE) return undefined;
  return {
    kind: 'opposition',
    phrase: `takes the ${taken.form === 'direct' ? '' : `${taken.form} `}opposition`,
    pointers: [[taken.king]],
  };
}

/** The move leaves material to be taken, and the captures that follow do not get it back. */
export function sacrifice(steps: readonly Step[]): Deed | undefined {
  const [step, reply] = steps;
  if (!step || reply?.to !== step.to || exchangeGainOf(step.before, step.move) >= 0) return undefined;
  const [given, later] = [1 + exchangeIn(steps.slice(1)).length, LONGEST_TACTIC].map((plies) =>
    tradeIn(
      step.before,
      steps.slice(0, plies).map(({ move }) => move),
      opposite(step.mover),
    ),
  );
  // A pawn that comes straight back was only traded.
  if (!given || !later || worthOf(given) <= 0 || (worthOf(later) <= 0 && worthOf(given) === 1)) return undefined;
  return {
    kind: 'sacrifice',
    phrase: `gives up ${describeTrade(given)}${worthOf(later) <= 0 ? ' for the moment' : ''}`,
  };
}
