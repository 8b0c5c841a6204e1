// How a quiet move compares with the better one, where that shows in the two lines.

import { isCastling, isEnPassant } from '../../../chess/move';
import type { Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, SQUARES, type Square } from '../../../chess/square';
import type { Lines } from '../evidence';
import { isEnding } from '../facts/endings';
import { balanceOf } from '../facts/gains';
import { isBetween, isPassedPawn, rankFor, roleAt, targetsOf } from '../geometry';
import { exchangeGainOf } from '../material';
import { type Man, manAt, wingOf } from '../position/fact';
import { featuresOf } from '../position/features';
import { canBeAttacked, isInCentre } from '../position/king';
import { isCentralFile, isHole, isRammed, pawnsOf } from '../position/pawns';
import { isKingFree, isMinor, ringOf, scopeOf, undevelopedOf } from '../position/pieces';
import { attackerPlies, type Ply, type Sequence } from '../sequence';

export type Contrast =
  | {
      readonly kind:
        | 'wrong-capture'
        | 'wrong-piece'
        | 'passive-square'
        | 'helps-piece'
        | 'early-trade'
        | 'for-nothing'
        | 'unsound-sacrifice';
      readonly role: Role;
      readonly square: Square;
    }
  | { readonly kind: 'grabs-pawn'; readonly isUncastled: boolean }
  | { readonly kind: 'blocks-guard'; readonly guard: Man; readonly square: Square }
  | { readonly kind: 'lets-king-in' | 'locks-pawns' | 'mends-pawns' }
  | { readonly kind: 'makes-holes'; readonly squares: readonly Square[] }
  | {
      readonly kind:
        | 'loosens-king'
        | 'wrong-castling'
        | 'too-early'
        | 'releases-tension'
        | 'neglects-development'
        | 'offers-queens';
    };

/** In plies: a move that comes this soon in the better line is right in itself. */
const SOON = 5;

/** How a pass would have done, against the move. */
export type Pass = 'better' | 'alike' | 'worse';

/** The man whose guard of `square` the move steps in the way of, without taking over that duty. */
export function guardCutOffBy({ before, after, from, to }: Ply, square: Square): Man | undefined {
  const guards = after.attackersOf(square, before.turn);
  const guard = before.attackersOf(square, before.turn).find((each) => each !== from && isBetween(each, to, square));
  return guard === undefined || guards.includes(to) ? undefined : manAt(before, guard);
}

/** How many ranks the attacker's king advances in a line, where it gets into the other half. */
function marchOf({ plies, attacker }: Sequence): number {
  const ranks = plies.slice(0, 10).map(({ after }) => rankFor(attacker, after.kingSquare(attacker)));
  if (Math.max(...ranks) < 4) return 0;
  return Math.max(...ranks) - rankFor(attacker, (plies[0] as Ply).before.kingSquare(attacker));
}

/** What a pawn's advance leaves behind it. */
function weakeningBy({ before, after, from, to, role, captured }: Ply): Contrast | undefined {
  const mover = before.turn;
  if (role !== 'pawn' || captured) return undefined;
  const king = after.kingSquare(mover);
  const home = isInCentre(after, mover) ? 'kingside' : wingOf(king);
  const isCover = wingOf(from) === home && rankFor(mover, from) <= 2 && rankFor(mover, king) <= 1;
  const isBold = rankFor(mover, to) >= 3 ? fileOf(from) % 7 !== 0 : fileOf(from) === 5;
  if (isCover && isBold && canBeAttacked(after, mover)) return { kind: 'loosens-king' };
  const squares = SQUARES.filter(
    (square) =>
      [2, 3].includes(rankFor(mover, square)) &&
      isCentralFile(square) &&
      after.pieceAt(square)?.role !== 'pawn' &&
      isHole(after, mover, square) &&
      !isHole(before, mover, square),
  );
  return squares.length > 0 && !isKingFree(after, mover)
    ? { kind: 'makes-holes', squares: squares.slice(-2) }
    : undefined;
}

export function contrastOf({ allowed, missed }: Lines, pass: Pass): Contrast | undefined {
  const [played, reply, next] = allowed.plies as readonly [Ply, Ply?, Ply?];
  const best = missed.plies[0] as Ply;
  const { before, after, from, to, role, captured } = played;
  const mover = before.turn;
  if (isCastling(played.move) && isCastling(best.move)) return { kind: 'wrong-castling' };
  if (reply?.to === to && role !== 'pawn' && exchangeGainOf(before, played.move) <= (captured ? -1 : -2))
    return { kind: 'unsound-sacrifice', role, square: to };
  const doubled = (position: Position): number =>
    featuresOf(position, mover).filter(({ kind }) => kind === 'doubled-pawns').length;
  if (captured && reply?.to === to && reply.role === 'pawn' && doubled(reply.after) < doubled(before))
    return { kind: 'mends-pawns' };
  if (captured && to === best.to && from !== best.from) return { kind: 'wrong-capture', role, square: to };
  if (to === best.to && role === best.role && from !== best.from) return { kind: 'wrong-piece', role, square: to };

  if (reply?.captured && reply.captured !== 'pawn' && best.captured && best.from === reply.to && next?.to !== reply.to)
    return { kind: 'for-nothing', role: reply.captured, square: reply.to };

  const guard = reply?.captured && reply.to !== to ? guardCutOffBy(played, reply.to) : undefined;
  if (reply && guard) return { kind: 'blocks-guard', guard, square: reply.to };

  const isChased =
    reply &&
    !reply.captured &&
    reply.role !== 'pawn' &&
    reply.role !== 'king' &&
    targetsOf(after, to).includes(reply.from);
  if (
    isChased &&
    !captured &&
    (scopeOf(reply.after, reply.to).length > scopeOf(before, reply.from).length ||
      ringOf(reply.to) < ringOf(reply.from))
  )
    return { kind: 'helps-piece', role: reply.role, square: reply.to };

  const weakening = pass === 'better' && !weakeningBy(best) ? weakeningBy(played) : undefined;
  const isCommittal = captured !== undefined || role === 'pawn';
  const comesLater = attackerPlies(missed).some(({ move, index }) => move === played.move && index < SOON);
  if (comesLater && isCommittal && (pass !== 'alike' || isPassedPawn(after, to))) return { kind: 'too-early' };
  const isUsed = (square: Square): boolean =>
    attackerPlies(allowed)
      .slice(0, 5)
      .some((ply) => ply.to === square);
  if (weakening && (weakening.kind !== 'makes-holes' || weakening.squares.some(isUsed))) return weakening;
  const passesBy =
    role === 'pawn' &&
    !captured &&
    before
      .attacksFrom(from)
      .some((each) => before.pieceAt(each)?.color === after.turn && roleAt(before, each) === 'pawn');
  const hasNoLever = !after.attacksFrom(to).some((each) => after.pieceAt(each)?.color === after.turn);
  if (
    role === 'pawn' &&
    !captured &&
    hasNoLever &&
    isRammed(after, mover, to) &&
    passesBy &&
    missed.lead > 0 &&
    best.from !== from
  )
    return { kind: 'locks-pawns' };
  if (
    isEnding(before) &&
    !captured &&
    allowed.lead > 100 &&
    marchOf(allowed) >= 2 &&
    marchOf({ ...missed, attacker: allowed.attacker }) <= 0
  )
    return { kind: 'lets-king-in' };

  const isGreedy =
    captured === 'pawn' &&
    role !== 'pawn' &&
    role !== 'king' &&
    balanceOf(allowed) < 0 &&
    balanceOf(missed) < -balanceOf(allowed);
  if (isGreedy && reply?.to !== to && missed.previous?.to !== to)
    return { kind: 'grabs-pawn', isUncastled: isInCentre(after, mover) && canBeAttacked(after, mover) };

  const isTakenBack = captured !== undefined && reply?.to === to;
  if (
    isTakenBack &&
    !isEnPassant(played.move) &&
    !best.captured &&
    role === 'pawn' &&
    captured === 'pawn' &&
    isCentralFile(to)
  )
    return { kind: 'releases-tension' };
  const losesQueens = ({ plies }: Lines['allowed']): boolean =>
    plies.slice(0, SOON).filter((ply) => ply.captured === 'queen').length === 2;
  if (role === 'queen' && losesQueens(allowed) && !losesQueens(missed) && missed.lead > 0)
    return { kind: 'offers-queens' };
  if (isTakenBack && !best.captured && captured !== 'pawn' && role !== 'pawn' && next?.to !== to)
    return { kind: 'early-trade', role: captured, square: to };

  const isPassive =
    from === best.from &&
    role !== 'pawn' &&
    role !== 'king' &&
    !captured &&
    rankFor(mover, to) < rankFor(mover, best.to);
  if (
    isPassive &&
    rankFor(mover, to) <= 1 &&
    !after.inCheck &&
    !isEnding(before) &&
    scopeOf(after, to).length < scopeOf(best.after, best.to).length
  )
    return { kind: 'passive-square', role, square: to };

  const waiting = undevelopedOf(before, mover);
  const develops = ({ from: start, move }: Ply): boolean => waiting.includes(start) || isCastling(move);
  const isAimless = role === 'pawn' ? fileOf(from) < 3 || fileOf(from) > 4 : isMinor(role) || role === 'queen';
  const isClosed =
    pawnsOf(after, mover).filter((pawn) => wingOf(pawn) === 'centre' && isRammed(after, mover, pawn)).length === 2;
  if (waiting.length >= 2 && !isClosed && develops(best) && !develops(played) && !captured && isAimless)
    return { kind: 'neglects-development' };
  return undefined;
}
