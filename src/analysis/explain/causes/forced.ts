// What a line achieves by force and the other does not: a mate, a draw, material or the result of an ending.

import { winPercent } from '../../../chess/score';
import { VALUES } from '../../../chess/values';
import { type Inquiry, marginAt } from '../evidence';
import { drawIn } from '../facts/draws';
import { breakthroughIn, isEnding, liquidationIn, oppositionBy, runawayPoint, wrongBishopIn } from '../facts/endings';
import type { Point } from '../facts/fact';
import { matePoint } from '../facts/means';
import { isBetween, manAt, passed, piecesOf } from '../geometry';
import { gainOn, materialLead } from '../material';
import { attackerPlies, type Ply, type Sequence } from '../sequence';
import { isForcing, movesOf, victimSquare } from '../step';
import type { Cause, Origin } from './cause';
import { guardCutOffBy } from './faults';
import { materialCause } from './won-material';

/** In winning percentage: what a pass must be worth to the defender for the duty to move to be his trouble. */
const LEAST_ZUGZWANG = 13;

/** With more moves than this, one of them does no harm. */
const MOST_ZUGZWANG_MOVES = 15;

/** In centipawns: by how much less than after a pass a threat may gain, if the move does nothing about it. */
export const MOST_SOFTENING = 200;

const worthOfPass = (line: Sequence, reversed: Sequence): number =>
  winPercent({ cp: line.lead }) - winPercent({ cp: reversed.lead });

/** The attacker makes a quiet move after which the defender would rather pass. */
async function zugzwangIn(sequence: Sequence, inquiry: Inquiry): Promise<Point | undefined> {
  if (sequence.lead < -marginAt(0)) return undefined;
  for (const ply of attackerPlies(sequence).slice(0, 5)) {
    const { after, index } = ply;
    const isFar = index > 3 && piecesOf(after, after.turn).length > 0;
    if (after.inCheck || isFar || !isEnding(after) || after.legalMoves().length > MOST_ZUGZWANG_MOVES) continue;
    const plies = sequence.plies.slice(0, index + 1);
    const reversed = await inquiry.threatAfter(movesOf(plies));
    if (!reversed || worthOfPass(sequence, reversed) < LEAST_ZUGZWANG / 2) continue;
    // A small search may miss the win whoever is to move.
    const same = await inquiry.branch(sequence, index + 1);
    if (!same || worthOfPass(same, reversed) < LEAST_ZUGZWANG) continue;
    return { outcome: oppositionBy(ply) ?? { kind: 'zugzwang', king: after.kingSquare(after.turn) }, plies };
  }
  return undefined;
}

export async function forcedCauses(sequence: Sequence, other: Sequence, inquiry: Inquiry): Promise<Cause[]> {
  const mate = matePoint(sequence);
  const isSettled = mate?.outcome.kind === 'mate' && mate.outcome.moves !== undefined;
  const isAllowed = sequence.direction === 'allows';
  const breakthrough = breakthroughIn(sequence);
  const points = [
    mate,
    drawIn(inquiry.history, sequence),
    breakthrough,
    runawayPoint(sequence, other),
    isAllowed ? (wrongBishopIn(sequence, other) ?? liquidationIn(sequence, other)) : undefined,
    isSettled || breakthrough ? undefined : await zugzwangIn(sequence, inquiry),
  ];
  const material = isSettled ? undefined : await materialCause(sequence, other, inquiry);
  return [
    ...points.flatMap((point) => (point ? [{ ...point, sequence, share: 1 }] : [])),
    ...(material ? [material] : []),
  ];
}

/** What the move did, or failed to do, to make the first move of an allowed line work. */
export async function originOf({ plies, sequence, means }: Cause, inquiry: Inquiry): Promise<Origin | undefined> {
  const [played, reply] = plies as readonly [Ply, Ply?];
  const waiting = passed(played.before);
  if (!reply) return undefined;
  const square = reply.captured ? victimSquare(reply) : reply.to;
  if (played.to === square) return { kind: 'moved-there' };
  const blocked = reply.captured && guardCutOffBy(played, square);
  if (blocked) return { kind: 'blocked', guard: blocked, square };
  if (!waiting) return undefined;
  const isUpAPawn = materialLead(played.before, played.mover) === 1;
  if (
    means?.kind === 'hanging' &&
    reply.captured === 'pawn' &&
    isUpAPawn &&
    !played.captured &&
    gainOn(waiting, square) > 0
  )
    return { kind: 'extra-pawn' };
  if (means?.kind === 'hanging' && gainOn(waiting, square) > 0) return { kind: 'ignored-threat' };
  if (!waiting.legalMoves().includes(reply.move)) {
    // A move may also have been illegal for a guard or a pin, and then no line was opened.
    const wasInTheWay = reply.captured && isBetween(reply.from, played.from, reply.to);
    return wasInTheWay ? { kind: 'opened-line', role: reply.role } : undefined;
  }
  const threat = await inquiry.threatAfter([]);
  if (threat?.plies[0]?.move === reply.move && threat.lead >= sequence.lead - marginAt(sequence.lead)) {
    // A move that stops the mate, or saves much of what was at stake, has not ignored the threat.
    const isAsStrong =
      sequence.lead >= threat.lead - MOST_SOFTENING && 'mate' in threat.score === 'mate' in sequence.score;
    return isAsStrong ? { kind: 'ignored-threat' } : undefined;
  }
  const color = played.before.turn;
  const wasGuard = waiting.play(reply.move).attackersOf(square, color).includes(played.from);
  const guards = reply.after.attackersOf(square, color);
  const isGuard = means?.kind === 'hanging' ? guards.includes(played.to) : guards.length > 0;
  const mattered =
    gainOn(waiting.play(reply.move), reply.to) > 0 || (isForcing(reply) && VALUES[played.role] <= VALUES[reply.role]);
  const isTakenAnyway = plies[2]?.to === reply.to && means?.kind !== 'hanging';
  return wasGuard && !isGuard && mattered && (isForcing(reply) || means?.ply === reply.index) && !isTakenAnyway
    ? { kind: 'unguarded', guard: manAt(played.before, played.from), square }
    : undefined;
}
