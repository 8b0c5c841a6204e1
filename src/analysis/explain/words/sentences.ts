// A reason's sentences. Each is made twice: to stand alone, and for a comment that ends by naming the better move.

import { sideName } from '../../../chess/piece';
import { describeScore, WINNING_LEAD } from '../../../chess/score';
import { VALUES } from '../../../chess/values';
import { capitalized } from '../../../text/words';
import type { Cause, Origin } from '../causes/cause';
import { type Lines, marginAt } from '../evidence';
import { resultChange } from '../facts/endings';
import type { Point } from '../facts/fact';
import { CENTIPAWNS_A_PAWN } from '../material';
import type { LineWriter } from '../reason';
import { firstIndex, lossBetween, type Ply } from '../sequence';
import { movesOf } from '../step';
import { describeOrigin, describePoint, describeThreat, motifName } from './tactics';

export interface Wording {
  /** Stands alone, with its moves. */
  readonly text: string;
  /** What is wrong with the move, without naming the better one. It may be empty. */
  readonly fault: string;
  /** What the better move does, with that move as its subject. */
  readonly purpose?: string;
  /** A sentence that can only follow the better move. */
  readonly proof?: string;
}

/** In centipawns for each pawn that the words name. */
const UNDERSTATED = 170;

/** A deeper search often finds that a lead just short of winning does win. */
const mayWin = (lead: number): boolean => lead >= WINNING_LEAD - marginAt(WINNING_LEAD);

export const sentence = (words: string): string => `${capitalized(words)}.`;

export const written = (plies: readonly Ply[], write: LineWriter): string =>
  plies[0] ? write(plies[0].before, movesOf(plies)) : '';

/**
 * What the move did to the result, as a sentence to follow others, or nothing. Outside an ending it is said only where
 * the `named` pawns would make light of the loss, or where the verdict would make too much of it.
 */
export function describeStakes({ allowed, missed }: Lines, named: number): string {
  const change = resultChange(missed, allowed);
  if (change) return ` A ${change[0]} becomes a ${change[1]}.`;
  const isUnderstated = named < VALUES.knight && lossBetween(allowed, missed) >= UNDERSTATED * Math.max(1, named);
  const mover = sideName(missed.attacker);
  if (allowed.lead <= -WINNING_LEAD) return ` ${mover} is still winning.`;
  if (missed.lead <= -WINNING_LEAD) {
    if (isUnderstated && named > 0) return ` ${mover}'s position collapses.`;
    return -missed.lead > CENTIPAWNS_A_PAWN * named ? ` ${mover} was lost already.` : '';
  }
  if (!isUnderstated) return '';
  const [wasWon, isLost] = [missed.lead >= WINNING_LEAD, allowed.lead >= WINNING_LEAD];
  if (wasWon && allowed.lead >= WINNING_LEAD / 2)
    return ` A winning position becomes a ${isLost ? 'lost' : 'bad'} one.`;
  if (wasWon) return mayWin(-allowed.lead) ? '' : ` ${mover} is no longer winning.`;
  if (isLost) return ` ${sideName(allowed.attacker)} is ${mayWin(-missed.lead) ? '' : 'now '}winning.`;
  return named > 0 && allowed.lead > UNDERSTATED ? ` ${describeScore(allowed.score)}.` : '';
}

/** Why a man whom the line leaves untaken cannot be taken, or one whom it loses cannot be saved. */
function describeRefutation({ refutation }: Cause, write: LineWriter): string {
  const [taking, ...rest] = refutation?.plies.slice(refutation.offer + 1) ?? [];
  if (!refutation || !taking) return '';
  const means = refutation.means?.kind === 'hanging' ? undefined : refutation.means;
  const noun = refutation.outcome.kind === 'mate' ? 'mate' : means && motifName(means)?.noun;
  const outcome = noun ? `runs into ${noun}` : describePoint('allows', { ...refutation, means }, write);
  const attempt = taking.captured ? `Taking the ${taking.captured}` : `Saving the ${taking.role}`;
  return ` ${attempt} with ${written([taking], write)} ${outcome}: ${written(rest, write)}.`;
}

/** What the first of a point's plies allows, with that move as its subject, and the moves that show it. */
export function describeAllowed(point: Point, write: LineWriter, origin?: Origin): string {
  const { outcome, plies } = point;
  const moves = written(plies.slice(1), write);
  if (outcome.kind === 'threat') return `allows ${moves}, which threatens ${describeThreat(outcome, write)}`;
  return describePoint('allows', point, write, origin) + (moves && `: ${moves}`);
}

/** What a cause's first move does, with that move as its subject. */
export function describeAchievement(cause: Cause, write: LineWriter): string {
  const { outcome, plies } = cause;
  if (outcome.kind !== 'threat') return describePoint('achieves', cause, write);
  return `${plies.length > 1 ? `leads to ${written(plies.slice(1), write)}, which ` : ''}threatens ${describeThreat(outcome, write)}`;
}

export function describeCause(cause: Cause, write: LineWriter): Wording {
  const { sequence, outcome, plies } = cause;
  const { direction } = sequence;
  const moves = written(plies.slice(firstIndex(sequence)), write);
  const proof = describeRefutation(cause, write);
  const origin = describeOrigin(cause);
  const opening = origin ? `${origin}, and ` : '';
  if (direction === 'allows') {
    const text = sentence(opening + describeAllowed(cause, write, cause.origin)) + proof;
    return { text, fault: text };
  }
  if (outcome.kind === 'threat') {
    const text = `Misses ${moves}, which threatens ${describeThreat(outcome, write)}.${proof}`;
    return { text, fault: 'Misses an attack on the king.', purpose: describeAchievement(cause, write) };
  }
  const words = describePoint(direction, cause, write);
  return { text: sentence(`${words}: ${moves}`) + proof, fault: sentence(words), proof };
}

/** "a, b, and c", for parts that have commas or an "and" of their own. */
export const longList = (parts: readonly string[]): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(', ')}, and ${parts.at(-1)}` : parts.join();
