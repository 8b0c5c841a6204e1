// Where nothing tactical holds: facts that can be seen on the board after one line, and not after the other.

import { isCastling } from '../../../chess/move';
import { COLORS, type Color, opposite, sideName } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, makeSquare, type Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { arrowOf, type Claim, type Pointer } from '../claim';
import { distance, isPassedPawn, nameAt, rankFor, roleAt, squaresOf, targetsOf, valueAt } from '../geometry';
import { attackerPlies, firstIndex, type Ply, type Sequence, victimSquare } from '../sequence';
import { isEnding } from './endings';

/** Something that is good for a side. Two assets with the same `id` are the same, though the squares may differ. */
interface Asset {
  readonly id: string;
  /** To follow "gives White". */
  readonly name: string;
  readonly square?: Square;
}

const fileName = (square: Square): string => makeSquare(square).charAt(0);

function passedPawns(position: Position, color: Color): Asset[] {
  return squaresOf(position, color, 'pawn')
    .filter((pawn) => rankFor(color, pawn) >= 3 && isPassedPawn(position, pawn))
    .map((square) => {
      const isFar = rankFor(color, square) >= 5;
      const name = isFar ? `a passed pawn on ${makeSquare(square)}` : `a passed ${fileName(square)}-pawn`;
      return { id: `passed ${fileOf(square)} ${isFar}`, name, square };
    });
}

function rooksOnSeventh(position: Position, color: Color): Asset[] {
  return squaresOf(position, color, 'rook')
    .filter((rook) => rankFor(color, rook) === 6)
    .map((square) => ({
      id: 'seventh',
      name: `a rook on the ${color === 'white' ? 'seventh' : 'second'} rank`,
      square,
    }));
}

function outposts(position: Position, color: Color): Asset[] {
  const enemyPawns = squaresOf(position, opposite(color), 'pawn');
  const canBeChased = (knight: Square): boolean =>
    enemyPawns.some(
      (pawn) => Math.abs(fileOf(pawn) - fileOf(knight)) === 1 && rankFor(color, pawn) > rankFor(color, knight),
    );
  return squaresOf(position, color, 'knight')
    .filter((knight) => enemyPawns.length >= 4 && [4, 5].includes(rankFor(color, knight)) && !canBeChased(knight))
    .map((square) => ({
      id: `outpost ${square}`,
      name: `a knight on ${makeSquare(square)}, where no pawn can attack it`,
      square,
    }));
}

function brokenPawns(position: Position, color: Color): Asset[] {
  const pawns = squaresOf(position, opposite(color), 'pawn');
  const isDoubled = (pawn: Square): boolean => pawns.some((other) => other < pawn && fileOf(other) === fileOf(pawn));
  const isIsolated = (pawn: Square): boolean => pawns.every((other) => Math.abs(fileOf(other) - fileOf(pawn)) !== 1);
  return pawns
    .filter((pawn) => isDoubled(pawn) && isIsolated(pawn))
    .map((square) => {
      const name = `play against doubled, isolated ${fileName(square)}-pawns`;
      return { id: `doubled ${fileOf(square)}`, name, square };
    });
}

function bishopPair(position: Position, color: Color): Asset[] {
  const [own, enemy] = [color, opposite(color)].map((side) => squaresOf(position, side, 'bishop').length);
  return own === 2 && enemy !== 2 ? [{ id: 'pair', name: 'the bishop pair' }] : [];
}

const assetsOf = (position: Position, color: Color): Asset[] =>
  [passedPawns, rooksOnSeventh, outposts, brokenPawns, bishopPair].flatMap((find) => find(position, color));

/** In plies from the attacker's first move. */
const HORIZON = 3;

const LAST_DEVELOPING_MOVE = 15;

/** An asset that the attacker gets soon and keeps, and does not get in the `other` line. */
function newAsset(sequence: Sequence, other: Sequence): Claim | undefined {
  const { direction, attacker, plies } = sequence;
  const elsewhere = other.plies.slice(0, HORIZON + 3).map(({ after }) => after);
  const known = new Set(elsewhere.flatMap((position) => assetsOf(position, attacker)).map(({ id }) => id));
  for (const ply of plies.slice(firstIndex(sequence), firstIndex(sequence) + HORIZON)) {
    const later = plies.slice(ply.index + 1, ply.index + 6).map(({ after }) => assetsOf(after, attacker));
    const earlier = new Set(assetsOf(ply.before, attacker).map(({ id }) => id));
    const asset = assetsOf(ply.after, attacker).find(
      ({ id }) => !known.has(id) && !earlier.has(id) && later.every((assets) => assets.some((each) => each.id === id)),
    );
    if (!asset) continue;
    const pointers: Pointer[] = [arrowOf(ply), ...(asset.square === undefined ? [] : [[asset.square] as const])];
    const tail = `which gives ${sideName(attacker)} ${asset.name}`;
    return { kind: 'evaluation', direction, words: direction, tail, plies: plies.slice(0, ply.index + 1), pointers };
  }
  return undefined;
}

const queensIn = (position: Position): number =>
  squaresOf(position, 'white', 'queen').length + squaresOf(position, 'black', 'queen').length;

function queenTrade({ plies }: Sequence): Ply | undefined {
  const start = plies[0]?.before;
  return start && queensIn(start) === 2 ? plies.slice(0, 4).find(({ after }) => queensIn(after) === 0) : undefined;
}

/** What a move does that shows at a glance, and the square that it aims at. */
type Effect = readonly [tail: string, target?: Square];

function isRecapture({ index, to }: Ply, plies: readonly Ply[]): boolean {
  const previous = plies[index - 1];
  return previous?.captured !== undefined && previous.to === to;
}

/** A capture, an attack or a pawn's advance. A recapture says nothing. */
function activeEffect(ply: Ply, { plies }: Sequence): Effect | undefined {
  const { before, after, to, role, captured } = ply;
  if (isRecapture(ply, plies)) return undefined;
  const next = plies[ply.index + 1];
  const isTaken = next?.to === to;
  const [target] = targetsOf(after, to).sort((one, other) => valueAt(after, other) - valueAt(after, one));
  const enemyPawn = after.attacksFrom(to).find((each) => squaresOf(after, after.turn, 'pawn').includes(each));
  if (captured) return isTaken ? undefined : [`which takes ${nameAt(before, victimSquare(ply))}`];
  const isFirst = ply.index < 2;
  if (after.inCheck) return isFirst && next?.role === 'king' ? ['which forces the king to move', target] : undefined;
  if (target !== undefined && !isTaken && (isFirst || roleAt(after, target) !== 'pawn'))
    return [`which attacks ${nameAt(after, target)}`, target];
  if (role === 'pawn' && enemyPawn !== undefined) return [`a pawn break against ${makeSquare(enemyPawn)}`, enemyPawn];
  return isPassedPawn(after, to) ? [`which advances the passed ${fileName(to)}-pawn`] : undefined;
}

/** A trade, or a man who gets a better place. */
function quietEffect(ply: Ply, { plies }: Sequence): Effect | undefined {
  const { before, after, from, to, role, captured } = ply;
  const color = before.turn;
  if (captured) {
    const isTrade = !isRecapture(ply, plies) && VALUES[captured] === VALUES[role] && role !== 'pawn';
    return isTrade ? [`which trades off ${nameAt(before, to)}`] : undefined;
  }
  if (isCastling(ply.move)) return ['which takes the king out of the centre'];
  const isMinor = role === 'knight' || role === 'bishop';
  if (
    isMinor &&
    rankFor(color, from) === 0 &&
    [1, 2, 5, 6].includes(fileOf(from)) &&
    before.fullmoves <= LAST_DEVELOPING_MOVE
  )
    return [`which develops the ${role}`];
  const isOpen = COLORS.every((side) => squaresOf(after, side, 'pawn').every((pawn) => fileOf(pawn) !== fileOf(to)));
  if (role === 'rook' && isOpen && fileOf(from) !== fileOf(to) && !isEnding(after))
    return [`which takes the open ${fileName(to)}-file`];
  const isCloser = (goal: Square): boolean => distance(to, goal) < distance(from, goal);
  if (role === 'king')
    return isEnding(after) && rankFor(color, to) > rankFor(color, from) ? ['which brings the king forward'] : undefined;
  const king = after.kingSquare(after.turn);
  const pressed = after
    .attacksFrom(to)
    .find((each) => distance(each, king) === 1 && squaresOf(after, after.turn, 'pawn').includes(each));
  return pressed !== undefined && isCloser(king)
    ? [`which aims at ${makeSquare(pressed)}, next to the king`, pressed]
    : undefined;
}

/** The effect of the attacker's move of this number, from 0. */
function effectIn(sequence: Sequence, order: number, effectOf: typeof activeEffect): Claim | undefined {
  const { direction, plies } = sequence;
  const ply = attackerPlies(sequence)[order];
  const effect = ply && effectOf(ply, sequence);
  if (!ply || !effect) return undefined;
  const [tail, target] = effect;
  const pointers: Pointer[] = target === undefined ? [arrowOf(ply)] : [arrowOf(ply), [ply.to, target]];
  return { kind: 'evaluation', direction, words: direction, tail, plies: plies.slice(0, ply.index + 1), pointers };
}

/** The better move does the same job in another way. */
function wrongWay({ plies }: Sequence, { plies: [best] }: Sequence): Claim | undefined {
  const [played, reply] = plies;
  if (!played || !best || !reply) return undefined;
  const isCastlings = isCastling(played.move) && isCastling(best.move);
  if (!isCastlings && !(played.captured && played.to === best.to && played.from !== best.from)) return undefined;
  const words = isCastlings
    ? 'castles on the wrong side'
    : `takes on ${makeSquare(played.to)} with the wrong ${played.role === best.role ? played.role : 'piece'}`;
  const shown = plies.slice(0, plies[2]?.to === reply.to || reply.to === played.to ? 3 : 2);
  return {
    kind: 'evaluation',
    direction: 'allows',
    words: `${words}, and allows a strong reply`,
    plies: shown,
    pointers: [arrowOf(reply)],
  };
}

function queensOff(allowed: Sequence, missed: Sequence): Claim | undefined {
  const trade = queenTrade(allowed);
  if (!trade || queenTrade(missed) || missed.lead < Math.abs(allowed.lead)) return undefined;
  const words = allowed.plies[0]?.captured === 'queen' ? 'trades queens' : 'allows a trade of queens';
  return {
    kind: 'evaluation',
    direction: 'allows',
    words,
    plies: allowed.plies.slice(0, trade.index + 1),
    pointers: [arrowOf(trade)],
  };
}

/** The move puts a piece where the reply trades it off, so that trade is what the move itself brings about. */
export function offeredTrade(allowed: Sequence, missed: Sequence): Claim | undefined {
  const [played, reply] = allowed.plies;
  const trade = reply?.to === played?.to ? effectIn(allowed, 0, quietEffect) : undefined;
  return trade && (newAsset(allowed, missed) ?? trade);
}

/** Absent where neither line shows anything at a glance. `plainer` is another line that the move allows. */
export function describePosition(missed: Sequence, allowed: Sequence, plainer?: Sequence): Claim | undefined {
  const [main, other] = missed.lead > 2 * Math.max(0, allowed.lead) ? [missed, allowed] : [allowed, missed];
  return (
    wrongWay(allowed, missed) ??
    queensOff(allowed, missed) ??
    offeredTrade(plainer ?? allowed, missed) ??
    (plainer && newAsset(plainer, missed)) ??
    effectIn(main, 0, activeEffect) ??
    newAsset(main, other) ??
    effectIn(other, 0, activeEffect) ??
    effectIn(main, 1, activeEffect) ??
    newAsset(other, main) ??
    effectIn(missed, 0, quietEffect) ??
    effectIn(allowed, 0, quietEffect)
  );
}
