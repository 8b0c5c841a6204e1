// An error that loses nothing by force: what the move changed for good, or what was urgent.

import { isCastling } from '../../../chess/move';
import { WINNING_LEAD } from '../../../chess/score';
import { type Inquiry, type Lines, marginAt } from '../evidence';
import { isEnding } from '../facts/endings';
import { exchangeGainOf } from '../material';
import { type Concession, concessionsOf } from '../position/concessions';
import type { Feature } from '../position/features';
import { attackerPlies, movesOf, type Ply, type Sequence } from '../sequence';
import type { Cause } from './cause';
import { type Contrast, contrastOf } from './contrasts';
import { assetOf, type Idea, ideaAt, keyPlyOf } from './ideas';
import { isPlayedAnyway } from './pressure';
import { isForceful, isSlight } from './telling';

export interface QuietCause {
  readonly concession?: Concession;
  readonly contrast?: Contrast;
  /** The opponent's idea, where the better move avoids it. */
  readonly reply?: Idea;
  /** What the opponent gets and keeps. */
  readonly asset?: Feature;
  /** The move, and as much of the answer as the words speak of. */
  readonly shown: readonly Ply[];
  readonly better: Idea;
  readonly betterAsset?: Feature;
  /** Whether the move attacks nothing, and a pass would have done as well. */
  readonly isIdle: boolean;
  /** Where the opponent's key move was coming anyway, whether the better move `stops` it or only `meets` it. */
  readonly urgency?: 'stops' | 'meets';
  /** Whether the loss lies in what was missed, and not in what was allowed. */
  readonly isMissed: boolean;
}

/** The share of the loss by which a pass and the move may differ, and still count as alike. */
const ALIKE = 0.35;

/** In plies after the move. What the opponent uses later than this is not what the move is punished by. */
const LATEST_USE = 4;

/** The share of the loss that goes with a move which is the key to it. */
const KEY_SHARE = 0.4;

/** The share of the loss that goes when the attacker may not play the move of his line at this ply. */
async function shareOf({ index, move }: Ply, sequence: Sequence, other: Sequence, inquiry: Inquiry): Promise<number> {
  const rival = await inquiry.branch(sequence, index, (each) => each !== move);
  return rival ? (sequence.lead - rival.lead) / Math.max(1, sequence.lead + other.lead) : 1;
}

/** In centipawns. With such a lead, what the opponent now does is part of the story, whatever was missed. */
const PUNISHING_LEAD = 200;

export const isPunished = ({ allowed, missed }: Lines): boolean =>
  allowed.lead >= PUNISHING_LEAD && missed.lead > -PUNISHING_LEAD / 2;

const MATERIAL_CONTRASTS: readonly (Contrast['kind'] | undefined)[] = [
  'for-nothing',
  'unsound-sacrifice',
  'wrong-capture',
];

const saysAnything = ({ effects, plan, wins, winsInTheEnd, trades }: Idea): boolean =>
  effects.length > 0 || Boolean(winsInTheEnd) || Boolean(plan ?? wins ?? trades);

/** Whether the opponent's idea is what the move is punished by, and not just a move that he has anyway. */
async function isCause(idea: Idea, wasComing: boolean, { allowed, missed }: Lines, inquiry: Inquiry): Promise<boolean> {
  const { plies, effects, plan, wins, trades } = idea;
  const [played, key] = [plies[0] as Ply, plies.at(-1) as Ply];
  const hitsMovedPiece = effects.some(
    ({ kind, squares }) => (kind === 'chases-piece' || kind === 'attack') && squares[0] === played.to,
  );
  if (wins || idea.winsInTheEnd || trades || hitsMovedPiece || (plan?.point && !plan.gainsTime)) return true;
  const isStrong = plan !== undefined || effects.some(isForceful);
  const isOwn = !isPlayedAnyway(key, missed, 8);
  if (!isStrong && (!isOwn || (effects.every(isSlight) && !(wasComing && key.role === 'pawn')))) return false;
  if (isStrong && isPunished({ allowed, missed })) return true;
  // Either no other move does as well here, or this one does not work after the better move.
  if ((await shareOf(key, allowed, missed, inquiry)) >= KEY_SHARE) return true;
  if (key.index > 1 || !isOwn) return false;
  const tried = await inquiry.branch(missed, 1, (move) => move === key.move);
  return !tried || tried.lead > missed.lead + marginAt(missed.lead);
}

/** Whether the two lines show that a concession matters. */
function isBorneOut(concession: Concession, { allowed, missed }: Lines, isIdle: boolean): boolean {
  const played = allowed.plies[0] as Ply;
  const better = attackerPlies(missed).slice(0, 3);
  const [square] = concession.squares;
  if ((concession.ply ?? 0) > LATEST_USE) return false;
  switch (concession.kind) {
    case 'gives-up-break':
      return better.some(({ from, to }) => from === concession.from && to === square);
    case 'blocks-piece':
      return played.role === 'pawn' || better.some(({ from }) => from === square);
    case 'loses-castling':
      return attackerPlies(missed)
        .slice(0, 4)
        .some(({ move }) => isCastling(move));
    case 'unguards':
      return !isPunished({ allowed, missed });
    case 'weakens-king':
      return !isIdle;
    case 'passive-king':
      return !played.before.inCheck && better[0]?.role === 'king';
    case 'opens-line':
      return concession.isAtKing || (concession.ply ?? 0) <= 2;
    case 'wrong-trade':
      return concession.why !== 'behind' || played.captured !== undefined;
    default:
      return true;
  }
}

/** `minor` are the causes that hold, and are too small to be the reason. */
export async function quietCause(lines: Lines, minor: readonly Cause[], inquiry: Inquiry): Promise<QuietCause> {
  const { allowed, missed } = lines;
  const [played, answer] = allowed.plies as readonly [Ply, Ply?];
  const best = missed.plies[0] as Ply;
  const pass = await inquiry.threatAfter([]);
  const harm = pass ? (allowed.lead - pass.lead) / Math.max(1, allowed.lead + missed.lead) : -1;
  const isIdle = !played.captured && Math.abs(harm) <= ALIKE;
  const shared = concessionsOf(best.before, best.move, movesOf(missed.plies.slice(1))).map(({ kind }) => kind);
  // Where the game is decided either way, the scores differ for reasons that no label of the move explains.
  const isDecided =
    Math.min(Math.abs(allowed.lead), Math.abs(missed.lead)) >= WINNING_LEAD && allowed.lead * missed.lead < 0;
  const concession = concessionsOf(played.before, played.move, movesOf(allowed.plies.slice(1))).find(
    (each) => !shared.includes(each.kind) && isBorneOut(each, lines, isIdle) && !(isDecided && each.ply === undefined),
  );
  const contrasted = contrastOf(lines, isIdle ? 'alike' : harm > 0 ? 'better' : 'worse');
  const contrast = isDecided && !MATERIAL_CONTRASTS.includes(contrasted?.kind) ? undefined : contrasted;
  const wonIn = ({ direction }: Sequence): Cause | undefined =>
    minor.find(({ sequence, outcome }) => sequence.direction === direction && outcome.kind === 'material');

  const found = keyPlyOf(allowed, missed);
  const won = wonIn(allowed);
  const key = won && !(found && found.index < won.plies.length) ? answer : found;
  const idea = key && (await ideaAt(key, allowed, missed, inquiry, won));
  const wasComing = key === answer && answer !== undefined && pass?.plies[0]?.move === answer.move;
  const isUsed = key !== undefined && concession?.ply === key.index - 1;
  const reply =
    idea && saysAnything(idea) && (isUsed || (await isCause(idea, wasComing, lines, inquiry))) ? idea : undefined;
  const better = await ideaAt(best, missed, allowed, inquiry, wonIn(missed));
  const asset = assetOf(allowed, missed);

  const isStopped = (ply: Ply): boolean =>
    !best.after.inCheck &&
    (!best.after.legalMoves().includes(ply.move) ||
      exchangeGainOf(best.after, ply.move) < Math.min(0, exchangeGainOf(ply.before, ply.move)));
  const last = Math.max(
    (concession?.ply ?? -1) + 1,
    asset?.ply ?? 0,
    contrast?.kind === 'lets-king-in' ? 5 : isPunished(lines) ? 3 : 1,
  );
  // The moves that are shown do not stop short of a capture that belongs to them.
  const end = allowed.plies.find(
    ({ index }) => index >= last && !allowed.plies[index + 1]?.captured && !allowed.plies[index]?.after.inCheck,
  );
  // Beside a piece that is won, no label of the move matters.
  const isOvershadowed = better.winsInTheEnd || (better.wins?.size ?? 0) >= 2;
  return {
    concession: isOvershadowed ? undefined : concession,
    contrast: isOvershadowed && !MATERIAL_CONTRASTS.includes(contrast?.kind) ? undefined : contrast,
    reply: isOvershadowed && !isPunished(lines) ? undefined : reply,
    asset: isOvershadowed ? undefined : asset?.feature,
    shown: reply?.plies ?? allowed.plies.slice(0, Math.min(end?.index ?? last, last + 4) + 1),
    better,
    betterAsset: assetOf(missed, allowed)?.feature,
    isIdle:
      isIdle &&
      !isEnding(played.before) &&
      played.after.attacksFrom(played.to).every((square) => played.after.pieceAt(square)?.color !== played.after.turn),
    urgency: wasComing && reply ? (isStopped(answer) ? 'stops' : 'meets') : undefined,
    isMissed:
      (isOvershadowed || (!concession && !reply && !asset)) &&
      !isPunished(lines) &&
      contrast?.kind !== 'unsound-sacrifice',
  };
}
