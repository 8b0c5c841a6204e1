// An error that loses nothing by force: what the move gave up, what the reply achieves, and what the better move does.

import { WINNING_LEAD } from '../../../chess/score';
import type { Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import type { Inquiry, Lines } from '../evidence';
import { balanceOf } from '../facts/gains';
import { type Man, manAt, passed } from '../geometry';
import { exchangeGainOf } from '../material';
import { captureOf, isPlayedIn, lossBetween, type Ply, type Sequence } from '../sequence';
import { isForcing } from '../step';
import { type Fault, faultOf, targetOf } from './faults';
import { type Idea, ideaIn } from './ideas';
import { hangsEitherWay } from './won-material';

/** How a move deals with an idea of the opponent's. */
export type Parry = { /** The move that is met, where the words show several. */ readonly ply?: Ply } & (
  | { readonly kind: 'prevents' }
  | { readonly kind: 'covers'; readonly isStopped: boolean; readonly square: Square }
  | { readonly kind: 'guards' | 'moves'; readonly man: Man }
);

export interface QuietCause {
  readonly fault?: Fault;
  readonly reply?: Idea;
  /** The move, and as much of the answer as the words speak of. */
  readonly shown: readonly Ply[];
  readonly better: Idea;
  /** Of the reply by the better move or, where that `isMissed`, of the better move by the reply. */
  readonly parry?: Parry;
  /** Whether the loss lies in what was missed, and not in what was allowed. */
  readonly isMissed: boolean;
  /** The piece that the reply takes, where the better move loses it too. */
  readonly doomed?: Man;
}

/** In centipawns. With such a lead, what the opponent now does is part of the story, whatever was missed. */
const PUNISHING_LEAD = 200;

export const isPunished = ({ allowed, missed }: Lines): boolean =>
  allowed.lead >= PUNISHING_LEAD && missed.lead > -PUNISHING_LEAD / 2;

/** The share of the loss that the second searches must find too. */
const LEAST_CONFIRMED = 0.3;

/** How `move` deals with an idea of the opponent's, whose first move is `threat`. */
function parryOf(
  { before, after, from, to, role, captured }: Ply,
  threat: Ply | undefined,
  idea?: Idea,
): Parry | undefined {
  const isOnBoard = threat && before.pieceAt(threat.from)?.role === threat.role && !threat.before.inCheck;
  if (!isOnBoard || after.inCheck || threat.from === to || (idea && idea.plies.at(-1) !== threat)) return undefined;
  const guards = (square: Square): boolean =>
    after.attacksFrom(to).includes(square) && !before.attacksFrom(from).includes(square);
  const target = idea && targetOf(idea);
  const man = target === undefined ? undefined : manAt(threat.before, target);
  const isThere = man && before.pieceAt(man.square)?.role === man.role;
  if (isThere && man.square === from && man.role !== 'pawn') return { kind: 'moves', man };
  const isLoose =
    man && [before, threat.before].every((each) => each.attackersOf(man.square, before.turn).length === 0);
  if (isThere && isLoose && guards(man.square) && VALUES[man.role] <= VALUES[threat.role])
    return { kind: 'guards', man };
  const waiting = passed(before);
  if (threat.captured || !waiting?.legalMoves().includes(threat.move)) return undefined;
  if (!after.legalMoves().includes(threat.move)) return threat.role === 'king' ? undefined : { kind: 'prevents' };
  const isStopped = exchangeGainOf(after, threat.move) < Math.min(0, exchangeGainOf(waiting, threat.move));
  if (guards(threat.to) && (isStopped || (!captured && threat.role !== 'pawn' && VALUES[role] <= VALUES[threat.role])))
    return { kind: 'covers', isStopped, square: threat.to };
  return isStopped ? { kind: 'prevents' } : undefined;
}

/** As far as the fault is used, or else a few moves, and never short of a capture that belongs to them. */
function shownOf({ plies }: Lines['allowed'], fault?: Fault): readonly Ply[] {
  if (fault?.kind === 'loses-time') return plies.slice(0, fault.retreat.index + 1);
  const use = fault?.kind === 'concession' ? fault.concession.ply : undefined;
  const last = use === undefined ? (fault ? 1 : 3) : use + 1;
  const end = plies.find(({ index, after }) => index >= last && !plies[index + 1]?.captured && !after.inCheck);
  return plies.slice(0, Math.min(end?.index ?? last, last + 4) + 1);
}

/** The first of the opponent's `shown` moves that both searches want, and that the better move rules out. */
function stoppedBy(best: Ply, shown: readonly Ply[], second: Sequence, missed: Sequence): Parry | undefined {
  for (const ply of shown.filter(({ mover }) => mover !== best.mover)) {
    const parry = isPlayedIn(ply, second) && !isPlayedIn(ply, missed, Infinity) ? parryOf(best, ply) : undefined;
    if (parry && (parry.kind !== 'covers' || parry.isStopped)) return { ...parry, ply };
  }
  return undefined;
}

const silenced = (idea: Idea): Idea => ({ plies: idea.plies, deeds: [], weight: 0 });

/** The share of the loss that another move must save too, for the better move to be only one of several. */
const AS_GOOD = 0.7;

/** What a modest move does is not what was missed, if another that does something else is about as good. */
async function isOneOfSeveral({ weight, consequence }: Idea, lines: Lines, inquiry: Inquiry): Promise<boolean> {
  if (weight === 0 || weight > 2 || consequence) return false;
  const { allowed, missed } = lines;
  const known = [allowed, missed].map(({ plies }) => plies[0]?.move);
  const rival = await inquiry.branch(missed, 0, (move) => !known.includes(move));
  return rival !== undefined && lossBetween(allowed, rival) >= AS_GOOD * lossBetween(allowed, missed);
}

export async function quietCause(lines: Lines, inquiry: Inquiry): Promise<QuietCause> {
  const { allowed, missed } = lines;
  const answer = await ideaIn(allowed, missed, inquiry);
  const chance = (await ideaIn(missed, allowed, inquiry)) as Idea;
  const own = !answer?.weight && (await isOneOfSeveral(chance, lines, inquiry)) ? silenced(chance) : chance;
  const [allows, misses] = [answer?.weight ?? 0, own.weight];
  const second = await inquiry.secondOpinion(allowed);
  const confirmed = lossBetween(second, await inquiry.secondOpinion(missed));
  // Where the searches disagree, or the game is decided either way, the scores differ for reasons that no label explains.
  const isDoubtful =
    confirmed < LEAST_CONFIRMED * lossBetween(allowed, missed) ||
    (Math.min(Math.abs(allowed.lead), Math.abs(missed.lead)) >= WINNING_LEAD && allowed.lead * missed.lead < 0);
  const least = isDoubtful || Math.max(allows, misses) > 2 ? 2 : 1;
  // A side issue would only hide the point.
  const isAside = allows <= misses - 2 && !isPunished(lines);
  const punishment = answer && allows >= least && !isAside ? answer : undefined;
  const better = misses >= least ? own : silenced(own);
  const isOvershadowed = isDoubtful || Math.max(allows, misses) > 3 || punishment?.consequence?.kind === 'material';
  const found = faultOf(lines, second, punishment, isOvershadowed);
  const fault = found?.kind === 'loses-time' && misses > 2 ? undefined : found;
  const [played, answering] = allowed.plies as readonly [Ply, Ply?];
  const best = missed.plies[0] as Ply;
  // After a bad trade, what comes later is beside the point. Lost time is shown by the moves.
  const isTrade = fault && !('guard' in fault) && answering?.to === played.to && !punishment?.consequence;
  const reply = isTrade || fault?.kind === 'loses-time' ? undefined : punishment;
  const shown = reply?.plies ?? shownOf(allowed, fault);
  const fall =
    answering && hangsEitherWay(allowed, missed) ? captureOf(missed.plies.slice(0, 4), answering.to) : undefined;
  const isDoomed = fall !== undefined && balanceOf(missed) <= -2;
  // A reply that follows the better move too is not what this one allows.
  const isShared = answering !== undefined && answering.to !== played.to && isPlayedIn(answering, missed, 4);
  const isAlike = isShared && shown.every((ply) => ply.mover === played.mover || isPlayedIn(ply, missed));
  const isAnswered =
    isPunished(lines) ||
    (allowed.lead >= WINNING_LEAD && misses < 3) ||
    (answering !== undefined && isForcing(answering) && misses < 3);
  const stopped =
    reply || isDoubtful || missed.plies[1]?.to === best.to ? undefined : stoppedBy(best, shown, second, missed);
  const isMissed =
    !fault &&
    !reply &&
    !stopped &&
    (!answering || isAlike || isDoomed || (better.weight > 0 && (isShared || !isAnswered)));
  const cause = { fault, reply, shown, better, isMissed };
  if (!isMissed) return { ...cause, parry: reply && !isShared ? parryOf(best, answering, reply) : stopped };
  if (isDoomed) return { ...cause, doomed: manAt(played.after, (answering as Ply).to) };
  const isForestalled =
    answering && !isShared && better.weight > 1 && played.from !== best.from && !isPlayedIn(best, allowed);
  return { ...cause, parry: isForestalled ? parryOf(answering, best, better) : undefined };
}
