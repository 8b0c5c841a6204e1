// An error that loses nothing by force: what the move gave up, what the reply achieves, and what the better move does.

import { WINNING_LEAD } from '../../../chess/score';
import type { Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import type { Inquiry, Lines } from '../evidence';
import { type Man, manAt, passed } from '../geometry';
import { exchangeGainOf } from '../material';
import { isPlayedIn, lossBetween, type Ply } from '../sequence';
import { isForcing } from '../step';
import { type Fault, faultOf, targetOf } from './faults';
import { type Idea, ideaIn } from './ideas';

/** How a move deals with an idea of the opponent's. */
export type Parry =
  | { readonly kind: 'prevents' }
  | { readonly kind: 'covers'; readonly isStopped: boolean; readonly square: Square }
  | { readonly kind: 'guards' | 'moves'; readonly man: Man };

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
  if (!isOnBoard || after.inCheck || threat.from === to || idea?.plies.at(-1) !== threat) return undefined;
  const guards = (square: Square): boolean =>
    after.attacksFrom(to).includes(square) && !before.attacksFrom(from).includes(square);
  const target = targetOf(idea);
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
  const use = fault?.kind === 'concession' ? fault.concession.ply : undefined;
  const last = use === undefined ? (fault ? 1 : 3) : use + 1;
  const end = plies.find(({ index, after }) => index >= last && !plies[index + 1]?.captured && !after.inCheck);
  return plies.slice(0, Math.min(end?.index ?? last, last + 4) + 1);
}

const silenced = (idea: Idea): Idea => ({ plies: idea.plies, deeds: [], weight: 0 });

export async function quietCause(lines: Lines, inquiry: Inquiry): Promise<QuietCause> {
  const { allowed, missed } = lines;
  const answer = await ideaIn(allowed, missed, inquiry);
  const own = (await ideaIn(missed, allowed, inquiry)) as Idea;
  const [allows, misses] = [answer?.weight ?? 0, own.weight];
  const confirmed = lossBetween(await inquiry.secondOpinion(allowed), await inquiry.secondOpinion(missed));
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
  const fault = faultOf(lines, punishment, isOvershadowed);
  // After a bad trade, what comes later is beside the point.
  const reply =
    fault && punishment?.plies[1]?.to === allowed.plies[0]?.to && !punishment?.consequence ? undefined : punishment;
  const [played, answering] = allowed.plies as readonly [Ply, Ply?];
  const best = missed.plies[0] as Ply;
  const isAnswered =
    isPunished(lines) ||
    (allowed.lead >= WINNING_LEAD && misses < 3) ||
    (answering !== undefined && isForcing(answering) && misses < 3);
  const isMissed = !fault && !reply && (!answering || (better.weight > 0 && !isAnswered));
  const isForestalled = isMissed && answering && played.from !== best.from && !isPlayedIn(best, allowed);
  const forestalling = isForestalled ? parryOf(answering, best, better) : undefined;
  return {
    fault,
    reply,
    shown: reply?.plies ?? shownOf(allowed, fault),
    better,
    parry: isMissed
      ? forestalling
      : isPlayedIn(answering ?? played, missed, 4)
        ? undefined
        : parryOf(best, answering, reply),
    isMissed,
  };
}
