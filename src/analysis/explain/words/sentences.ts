// A reason's sentences. Each is made twice: to stand alone, and for a comment that ends by naming the better move.

import { capitalized } from '../../../text/words';
import type { Cause, Origin } from '../causes/cause';
import type { Result } from '../facts/endings';
import type { Point } from '../facts/fact';
import type { LineWriter } from '../reason';
import { firstIndex, movesOf, type Ply } from '../sequence';
import { describeOrigin, describePoint, describeThreat, wordingOf } from './tactics';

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

export const sentence = (words: string): string => `${capitalized(words)}.`;

export const written = (plies: readonly Ply[], write: LineWriter): string =>
  plies[0] ? write(plies[0].before, movesOf(plies)) : '';

export const describeChange = (change?: readonly [Result, Result]): string =>
  change ? ` A ${change[0]} becomes a ${change[1]}.` : '';

/** Why a man whom the line leaves untaken cannot be taken. */
function describeRefutation({ refutation }: Cause, write: LineWriter): string {
  const [taking, ...rest] = refutation?.plies.slice(refutation.offer + 1) ?? [];
  if (!refutation || !taking) return '';
  const means = refutation.means?.kind === 'hanging' ? undefined : refutation.means;
  const noun = refutation.outcome.kind === 'mate' ? 'mate' : means && wordingOf(means)?.noun;
  const outcome = noun ? `runs into ${noun}` : describePoint('allows', { ...refutation, means }, write);
  return ` Taking the ${taking.captured} with ${written([taking], write)} ${outcome}: ${written(rest, write)}.`;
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

export function describeCause(cause: Cause, write: LineWriter, change?: readonly [Result, Result]): Wording {
  const { sequence, outcome, plies } = cause;
  const { direction } = sequence;
  const moves = written(plies.slice(firstIndex(sequence)), write);
  const [proof, result] = [describeRefutation(cause, write), describeChange(change)];
  const rest = proof + result;
  const origin = describeOrigin(cause);
  const opening = origin ? `${origin}, and ` : '';
  if (direction === 'allows') {
    const text = sentence(opening + describeAllowed(cause, write, cause.origin)) + rest;
    return { text, fault: text };
  }
  if (outcome.kind === 'threat') {
    const text = `Misses ${moves}, which threatens ${describeThreat(outcome, write)}.${rest}`;
    return {
      text,
      fault: `Misses the chance to make a strong threat.${rest}`,
      purpose: describeAchievement(cause, write),
    };
  }
  const words = describePoint(direction, cause, write);
  return { text: sentence(`${words}: ${moves}`) + rest, fault: sentence(words) + result, proof };
}
