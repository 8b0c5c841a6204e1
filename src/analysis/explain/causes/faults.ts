// What a move did wrong by itself. A fault counts only where the opponent's line makes use of it.

import { isCastling } from '../../../chess/move';
import { COLORS, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { WINNING_LEAD } from '../../../chess/score';
import type { Square } from '../../../chess/square';
import type { Lines } from '../evidence';
import { settledGain } from '../facts/gains';
import { isBetween, type Man, manAt, rankFor, roleAt, squaresOf, targetsOf } from '../geometry';
import { exchangeGainOf } from '../material';
import { type Concession, concessionsOf } from '../position/concessions';
import { featuresOf } from '../position/features';
import { ahead, filesApart } from '../position/pawns';
import { isMinor, ringOf, scopeOf } from '../position/pieces';
import { attackerPlies, type Ply, type Sequence } from '../sequence';
import { isForcing, movesOf } from '../step';
import type { Deed } from './deeds';
import type { Idea } from './ideas';

export type Fault =
  | { readonly kind: 'concession'; readonly concession: Concession }
  | { readonly kind: 'helps-piece' | 'unsound-sacrifice'; readonly role: Role }
  | { readonly kind: 'blocks-guard' | 'drops-guard'; readonly guard: Man; readonly square: Square }
  | { readonly kind: 'loses-time'; readonly role: Role; readonly retreat: Ply }
  | { readonly kind: 'in-the-way'; readonly piece: Man; readonly square: Square }
  | { readonly kind: 'mends-pawns'; readonly flaw: 'doubled-pawns' | 'isolated-pawn' }
  | { readonly kind: 'wrong-castling' | 'gives-up-pair' | 'opens-diagonal' }
  | { readonly kind: 'offers-ending'; readonly role: Role; readonly wasBetter: boolean };

/** In plies after the move. What the opponent uses later than this is not what the move is punished by. */
const LATEST_USE = 4;
const LATEST_RETREAT = 6;

/** The man whose guard of `square` the move steps in the way of, without taking over that duty. */
export function guardCutOffBy({ before, after, from, to }: Ply, square: Square): Man | undefined {
  const guards = after.attackersOf(square, before.turn);
  const guard = before.attackersOf(square, before.turn).find((each) => each !== from && isBetween(each, to, square));
  return guard === undefined || guards.includes(to) ? undefined : manAt(before, guard);
}

/** The square of the man that an idea wins or attacks. */
export function targetOf({ consequence, deeds: [deed] }: Idea): Square | undefined {
  if (consequence?.kind === 'material' && consequence.victim && !consequence.hasMoved) return consequence.victim.square;
  if (consequence?.kind === 'siege') return consequence.square;
  if (deed?.kind === 'effect' && deed.effect.kind === 'capture') return deed.effect.squares[0];
  return deed?.kind === 'attack' ? deed.targets[0].square : undefined;
}

/** Faults that account for material, and so for a loss of any size. */
function materialFault({ allowed, missed }: Lines, idea?: Idea): Fault | undefined {
  const [played, reply] = allowed.plies as readonly [Ply, Ply?];
  const best = missed.plies[0] as Ply;
  const { before, after, from, to, role, captured } = played;
  const isGiven = reply?.to === to && role !== 'pawn' && exchangeGainOf(before, played.move) <= (captured ? -1 : -2);
  // The line may take back with another man than the count expects.
  if (isGiven && settledGain(allowed, 1) > 0) return { kind: 'unsound-sacrifice', role };
  const square = idea && targetOf(idea);
  if (square === undefined || square === to || (roleAt(after, square) !== 'pawn' && !idea?.consequence))
    return undefined;
  const guard = guardCutOffBy(played, square);
  if (guard) return { kind: 'blocks-guard', guard, square };
  const guards = (position: Position): number => position.attackersOf(square, before.turn).length;
  const isDropped =
    before.attacksFrom(from).includes(square) && guards(after) < Math.min(guards(before), guards(best.after));
  return isDropped ? { kind: 'drops-guard', guard: manAt(before, from), square } : undefined;
}

function isBorneOut(concession: Concession, { missed }: Lines, played: Ply, idea?: Idea): boolean {
  const better = attackerPlies(missed).slice(0, 4);
  const [square] = concession.squares;
  const { consequence, deeds = [], plies = [] } = idea ?? {};
  const isAtKing =
    plies.at(-1)?.after.inCheck === true ||
    deeds.some((deed) => deed.kind === 'threat' && deed.aim.kind === 'mate') ||
    (consequence?.kind === 'asset' && consequence.feature.kind.includes('king'));
  if ((concession.ply ?? 0) > LATEST_USE) return false;
  switch (concession.kind) {
    case 'gives-up-break':
      return better.some(({ from, to }) => from === concession.from && to === square);
    case 'blocks-piece':
      return played.role === 'pawn' || better.some(({ from }) => from === square);
    case 'loses-castling':
      return better.some(({ move }) => isCastling(move));
    case 'weakens-king':
      return isAtKing;
    case 'wrong-trade':
      return (
        concession.why !== 'behind' ||
        (played.captured !== undefined && !missed.plies.slice(0, 8).some(({ captured }) => captured === played.role))
      );
    default:
      return true;
  }
}

/** A pawn leaves the diagonal of the check that drives the king out, or the square from which it could have blocked it. */
function opensDiagonal({ role, mover, from, to, after }: Ply, idea?: Idea): boolean {
  const check = idea?.deeds.some(({ kind }) => kind === 'king-drive') ? idea.plies.at(-1) : undefined;
  const king = after.kingSquare(mover);
  if (role !== 'pawn' || !check || filesApart(check.to, king) === 0) return false;
  return [from, ahead(mover, from)].some((square) => square !== to && isBetween(check.to, square, king));
}

function positionalFault(lines: Lines, idea?: Idea): Fault | undefined {
  const { allowed, missed } = lines;
  const [played, reply, next] = allowed.plies as readonly [Ply, Ply?, Ply?];
  const best = missed.plies[0] as Ply;
  const { before, after, mover, to, role, captured } = played;
  if (opensDiagonal(played, idea)) return { kind: 'opens-diagonal' };
  const shared = concessionsOf(before, best.move, movesOf(missed.plies.slice(1))).map(({ kind }) => kind);
  const concession = concessionsOf(before, played.move, movesOf(allowed.plies.slice(1))).find(
    (each) => !shared.includes(each.kind) && isBorneOut(each, lines, played, idea),
  );
  if (concession) return { kind: 'concession', concession };
  if (isCastling(played.move) && isCastling(best.move)) return { kind: 'wrong-castling' };

  const flaw = (['doubled-pawns', 'isolated-pawn'] as const).find((kind) => {
    const count = (position: Position): number =>
      featuresOf(position, mover).filter((each) => each.kind === kind).length;
    const settled = next?.to === to ? next : reply;
    const isTrade = reply?.to === to && reply.role === 'pawn' && settled?.gain === 0;
    return isTrade && count(settled.after) < Math.min(count(before), count((missed.plies[1] ?? best).after));
  });
  if (flaw && (flaw === 'doubled-pawns' || (idea?.weight ?? 0) < 2)) return { kind: 'mends-pawns', flaw };

  if (captured && reply?.to === to && best.to !== to && !before.inCheck && missed.previous?.to !== to) {
    const pairIn = (position: Position): boolean => squaresOf(position, mover, 'bishop').length === 2;
    const keepsPair = missed.plies.slice(0, LATEST_USE + 1).every((ply) => pairIn(ply.after));
    if (!idea?.consequence && next?.to !== to && role === 'bishop' && isMinor(captured) && keepsPair)
      return { kind: 'gives-up-pair' };
  }

  if (reply && !captured && !reply.captured && reply.role !== 'pawn' && targetsOf(after, to).includes(reply.from)) {
    const isBetter =
      reply.role === 'king'
        ? ['king-entry', 'king-walk', 'pawn-run'].includes(idea?.consequence?.kind ?? '')
        : scopeOf(reply.after, reply.to).length > scopeOf(before, reply.from).length ||
          ringOf(reply.to) < ringOf(reply.from);
    if (isBetter && next?.to !== reply.to) return { kind: 'helps-piece', role: reply.role };
  }

  const isOff = ({ plies }: Lines['allowed'], within: number): boolean =>
    plies.slice(0, within).some((ply) => COLORS.every((side) => squaresOf(ply.after, side, role).length === 0));
  const isOffer = (role === 'queen' || role === 'rook') && reply?.to === to && isOff(allowed, 3) && !isOff(missed, 8);
  return isOffer && (allowed.lead > 0 || missed.lead > 0)
    ? { kind: 'offers-ending', role, wasBetter: missed.lead > allowed.lead }
    : undefined;
}

/** The piece that has moved soon goes back, and has taken nothing on its trip. A late retreat does not account for a lost game. */
function retreatIn({ plies, lead }: Sequence): Ply | undefined {
  const { before, mover, from, to, role, captured } = plies[0] as Ply;
  const next = plies
    .slice(1, (lead < WINNING_LEAD ? LATEST_RETREAT : LATEST_USE) + 1)
    .find((ply) => ply.from === to || ply.to === to);
  const isFree = !captured && !before.inCheck && role !== 'pawn' && role !== 'king';
  if (!isFree || next?.mover !== mover || isForcing(next) || next.before.inCheck) return undefined;
  const wasAdvance = rankFor(mover, to) > rankFor(mover, from);
  return next.to === from || (wasAdvance && rankFor(mover, next.to) <= rankFor(mover, from)) ? next : undefined;
}

/** The move puts a man on the square that the better one needs, or on the line along which that one checks. */
function obstruction({ allowed, missed }: Lines): Fault | undefined {
  const [played, best] = [allowed.plies[0], missed.plies[0]] as [Ply, Ply];
  if (played.captured || played.from === best.from || played.before.inCheck || !best.after.inCheck) return undefined;
  const king = best.after.kingSquare(best.after.turn);
  const isInTheWay =
    played.to === best.to || isBetween(best.from, played.to, best.to) || isBetween(best.to, played.to, king);
  return isInTheWay ? { kind: 'in-the-way', piece: manAt(best.before, best.from), square: best.to } : undefined;
}

/**
 * `idea` is the opponent's, and `second` is what a second search makes of his line. Beside material that is won in either
 * line, no label of the move matters.
 */
export function faultOf(
  lines: Lines,
  second: Sequence,
  idea: Idea | undefined,
  isOvershadowed: boolean,
): Fault | undefined {
  const fault = materialFault(lines, idea);
  if (fault || isOvershadowed) return fault;
  const isChase = (deed: Deed): boolean =>
    deed.kind === 'attack' && !deed.targets[1] && deed.targets[0].square === lines.allowed.plies[0]?.to;
  const hasOwnPoint = idea && (idea.consequence || !idea.deeds.every(isChase));
  const retreat = hasOwnPoint || !retreatIn(second) ? undefined : retreatIn(lines.allowed);
  return (
    positionalFault(lines, idea) ??
    obstruction(lines) ??
    (retreat && { kind: 'loses-time', role: retreat.role, retreat })
  );
}
