import { currentPosition, type History, withMove } from '../../chess/history';
import { type Move, moveTo } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import type { Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { clampedCentipawns, scoreFor } from '../../chess/score';
import type { Square } from '../../chess/square';
import type { EngineLine } from '../../engine/engine';
import { LONGEST_LINE, pliesToRepeat } from '../assess/lines';
import { capturedBy, exchangeGainOf, gainOf, type Pause, pausesIn, type Trade, tradeIn, VALUES } from './material';
import { type Tactic, tacticIn } from './tactics';

/** What a line achieves for the side that starts it. */
export type Claim =
  | { readonly kind: 'mate'; readonly moves: number }
  | { readonly kind: 'stalemate' | 'repetition' }
  | { readonly kind: 'hanging'; readonly role: Role; readonly square: Square }
  | { readonly kind: 'material'; readonly trade?: Trade; readonly tactic?: Tactic };

/** A claim with the moves that show it. */
type Shown = Claim & { readonly line: readonly Move[] };

/** The line of what a move `allows` starts after it. The line of what it `misses` starts instead of it. */
export type Reason = Shown & { readonly way: 'allows' | 'misses' };

/** A bad move, with the engine's lines before and after it. */
export interface Evidence {
  readonly history: History;
  readonly move: Move;
  readonly better: EngineLine;
  readonly refutation: EngineLine;
}

/** A pawn can be the cause of this much loss, and no more. */
const CENTIPAWNS_EXPLAINED_BY_A_PAWN = 300;
const DRAWN_CENTIPAWNS = 10;

/** Why the move is bad, where the engine's lines show a concrete cause. */
export function findReason(evidence: Evidence): Reason | undefined {
  const { history, move, better, refutation } = evidence;
  const after = withMove(history, move);
  const allowed = mateIn(currentPosition(after), refutation) ?? drawIn(after, refutation);
  if (allowed) return { way: 'allows', ...allowed };
  const mate = mateIn(currentPosition(history), better);
  if (mate) return { way: 'misses', ...mate };
  const draw = drawIn(history, better);
  return materialReason(evidence) ?? (draw && { way: 'misses', ...draw });
}

function mateIn(position: Position, { score, moves }: EngineLine): Shown | undefined {
  const own = scoreFor(position.turn, score);
  if (!('mate' in own) || moves.length !== 2 * own.mate - 1) return undefined;
  const mates = outcomeOf(position.playAll(moves))?.reason === 'checkmate';
  return mates ? { kind: 'mate', moves: own.mate, line: moves } : undefined;
}

function drawIn(history: History, { score, moves }: EngineLine): Shown | undefined {
  if ('mate' in score || Math.abs(score.cp) > DRAWN_CENTIPAWNS) return undefined;
  const repeating = pliesToRepeat(history, moves);
  for (let plies = 0; plies <= Math.min(moves.length, LONGEST_LINE); plies++) {
    const line = moves.slice(0, plies);
    const ending = outcomeOf(history.start, [...history.moves, ...line])?.reason;
    if (ending === 'stalemate' || ending === 'repetition') return { kind: ending, line };
    if (plies === repeating) return { kind: 'repetition', line };
  }
  return undefined;
}

function materialReason({ history, move, better, refutation }: Evidence): Reason | undefined {
  const position = currentPosition(history);
  const after = position.play(move);
  const taken = gainOf(position, move);
  const betterPauses = pausesIn(position, better.moves.slice(0, LONGEST_LINE));
  const refutationPauses = pausesIn(after, refutation.moves.slice(0, LONGEST_LINE));
  const betterGain = betterPauses.at(-1)?.gain;
  const refutationGain = refutationPauses.at(-1)?.gain;
  if (betterGain === undefined || refutationGain === undefined) return undefined;

  const swing = betterGain - (taken - refutationGain);
  const drop = Math.abs(clampedCentipawns(better.score) - clampedCentipawns(refutation.score));
  if (swing < 1 || swing * CENTIPAWNS_EXPLAINED_BY_A_PAWN < drop) return undefined;

  // A capture that was there for the taking either way, such as a recapture, is no part of the story.
  const reply = refutation.moves[0];
  const wasDue = betterGain >= taken && (reply === undefined || moveTo(reply) !== moveTo(move));
  const [due, price] = wasDue ? [taken, 0] : [0, taken];
  const loss = firstLastingGain(refutationPauses, price);
  if (loss && refutationGain - price >= betterGain - due) {
    const line = refutation.moves.slice(0, loss.plies);
    if (price === 0) return { way: 'allows', ...materialWin(after, line, loss.gain) };
    const trade = reversed(tradeIn(position, [move, ...line], position.turn));
    return { way: 'allows', kind: 'material', trade, tactic: trade && tacticIn(after, line, trade.won), line };
  }
  const win = firstLastingGain(betterPauses, Math.max(0, taken - refutationGain));
  if (!win) return undefined;
  const line = better.moves.slice(0, win.plies);
  return { way: 'misses', ...materialWin(position, line, win.gain) };
}

/** The first pause by which most of the line's final gain over `price` is in hand, never to be given back. */
function firstLastingGain(pauses: readonly Pause[], price: number): Pause | undefined {
  const enough = price + Math.max(1, 0.6 * ((pauses.at(-1)?.gain ?? 0) - price));
  return pauses[pauses.findLastIndex(({ gain }) => gain < enough) + 1];
}

function materialWin(position: Position, line: readonly Move[], gain: number): Shown {
  const trade = tradeIn(position, line, position.turn);
  const tactic = trade && tacticIn(position, line, trade.won);
  const [first] = line;
  const role = first === undefined ? undefined : capturedBy(position, first);
  if (first !== undefined && role && !tactic && trade?.won[0] === role && position.pieceAt(moveTo(first))) {
    const isFree = exchangeGainOf(position, first) === VALUES[role];
    if (isFree && Math.abs(gain - VALUES[role]) <= 1) return { kind: 'hanging', role, square: moveTo(first), line };
  }
  return { kind: 'material', trade, tactic, line };
}

const reversed = (trade: Trade | undefined): Trade | undefined => trade && { won: trade.given, given: trade.won };
