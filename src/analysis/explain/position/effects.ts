// What a move achieves, as far as that shows on the board and in the few moves that follow it.
import { isCastling, type Move, promotionOf } from '../../../chess/move';
import { opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, rankOf, type Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { distance, passed, piecesOf, pinOn, rankFor, roleAt, squaresOf, targetsOf, valueAt } from '../geometry';
import { gainOn } from '../material';
import { type Fact, type Man, manAt, type Wing, wingOf } from './fact';
import { type Feature, featureId, featuresOf } from './features';
import { attackersOfKing, bearsOnKing, canBeAttacked, isExposed, isInCentre } from './king';
import { type PawnEffect, pawnEffectsOf } from './pawn-effects';
import { ahead, breakBy, filesApart, hasPawnOnFile, isOpenFile, passedPawnsOf, pawnsOf } from './pawns';
import {
  forwardScopeOf,
  hasQueen,
  isKingFree,
  isMinor,
  isOutpost,
  materialOf,
  ringOf,
  scopeOf,
  undevelopedOf,
} from './pieces';
import { type Step, stepOf, stepsOf } from './step';

/** Its first square is where the move lands, unless it is about another man or square. */
export type Effect =
  | PawnEffect
  | Fact<'castling' | 'king-to-safety' | 'rook-to-seventh' | 'doubled-rooks' | 'rook-behind-pawn' | 'blockade'>
  | Fact<'development' | 'takes-outpost' | 'heads-for-outpost' | 'centralization' | 'activation', { role: Role }>
  | Fact<'joins-attack' | 'guards-king' | 'retreat', { role: Role }>
  | Fact<'takes-file', { isOpen: boolean; isContested: boolean }>
  | Fact<'takes-diagonal', { ends: readonly [Square, Square] }>
  | Fact<'king-march', { wing?: Wing }>
  | Fact<'attack' | 'pressure' | 'pins' | 'defence' | 'unpins' | 'frees-piece', { piece: Man }>
  | Fact<'trade' | 'offers-trade', { piece: Man; own: Role; isAhead: boolean; gain?: Feature }>
  | Fact<'capture', { piece: Man }>
  | Fact<'prepares-break', { from: Square }>
  | Fact<'regrouping', { role: Role }>;

/** `rest` is the play after the move, from the reply on. It may be empty. */
type Detector = (step: Step, rest: readonly Step[]) => Effect[];

/** In plies: how far the play after a move says what the move was for. */
const HORIZON = 6;

/** The safe squares that a piece must gain to count as freed or activated. */
const LEAST_SCOPE_GAIN = 3;

const TRADE_GAINS: readonly Feature['kind'][] = [
  'passed-pawn',
  'exposed-king',
  'doubled-pawns',
  'isolated-pawn',
  'bishop-pair',
];

const trades: Detector = ({ before, after, mover: side, to, role, captured }, [reply, next]) => {
  const isAhead = materialOf(before, side) > materialOf(before, opposite(side));
  if (captured) {
    const piece = { role: captured, square: to };
    const isTakenBack = reply ? reply.to === to : gainOn(after, to) > 0;
    if (!isTakenBack || VALUES[captured] !== VALUES[role]) return [{ kind: 'capture', side, squares: [to], piece }];
    const known = featuresOf(before, side).map(featureId);
    const gains = reply ? featuresOf((next?.to === to ? next : reply).after, side) : [];
    const gain = gains.find((feature) => TRADE_GAINS.includes(feature.kind) && !known.includes(featureId(feature)));
    return [{ kind: 'trade', side, squares: [to], piece, own: role, isAhead, gain }];
  }
  const rival = after.attackersOf(to, opposite(side)).find((square) => roleAt(after, square) === role);
  if (rival === undefined || role === 'pawn' || after.attackersOf(to, side).length === 0) return [];
  return [
    {
      kind: 'offers-trade',
      side,
      squares: [rival],
      arrows: [[to, rival]],
      piece: manAt(after, rival),
      own: role,
      isAhead,
    },
  ];
};

const defences: Detector = ({ before, after, mover: side, from, to, role }) => {
  const waiting = passed(before);
  const found: Effect[] = [];
  for (const square of waiting ? squaresOf(before, side) : []) {
    if (!waiting || roleAt(before, square) === 'king') continue;
    const [piece, now] = [manAt(before, square), square === from ? to : square];
    if (gainOn(waiting, square) > 0 && gainOn(after, now) === 0) {
      if (square === from) found.push({ kind: 'retreat', side, squares: [to], role });
      else if (after.attacksFrom(to).includes(square))
        found.push({ kind: 'defence', side, squares: [square], arrows: [[to, square]], piece });
    } else if (square !== from && piece.role !== 'pawn' && pinOn(before, square) && !pinOn(after, square)) {
      found.push({ kind: 'unpins', side, squares: [square], piece });
    }
  }
  return found;
};

const attacks: Detector = ({ before, after, mover: side, from, to, role }) => {
  if (role === 'pawn' || gainOn(after, to) > 0) return [];
  const [old, threatened] = [before.attacksFrom(from), targetsOf(after, to)];
  const weak = featuresOf(after, side).filter(({ kind }) =>
    ['isolated-pawn', 'backward-pawn', 'doubled-pawns'].includes(kind),
  );
  return after
    .attacksFrom(to)
    .filter((square) => after.pieceAt(square)?.color === opposite(side) && roleAt(after, square) !== 'king')
    .filter((square) => !old.includes(square))
    .sort((one, other) => valueAt(after, other) - valueAt(after, one))
    .flatMap((square): Effect[] => {
      const fact = { side, squares: [square], arrows: [[to, square]], piece: manAt(after, square) } as const;
      const isPawn = fact.piece.role === 'pawn';
      if (!isPawn && pinOn(after, square)?.pinner === to) return [{ kind: 'pins', ...fact }];
      if (threatened.includes(square) && fact.piece.role !== role) return [{ kind: 'attack', ...fact }];
      const isGangedUpOn =
        after.attackersOf(square, side).length >= Math.max(2, after.attackersOf(square, after.turn).length);
      const isWeak = weak.some(({ squares }) => squares.includes(square));
      return isPawn && (isWeak || isGangedUpOn) ? [{ kind: 'pressure', ...fact }] : [];
    });
};

const kings: Detector = ({ before, after, move, mover: side, from, to, role }, rest) => {
  const enemy = opposite(side);
  if (isCastling(move)) return [{ kind: 'castling', side, squares: [to] }];
  if (role === 'king' && isKingFree(after, side)) {
    const goal = rest.findLast((step) => step.mover === side && step.role === 'king')?.to ?? to;
    const wing = filesApart(goal, from) >= 2 && wingOf(goal) !== wingOf(from) ? wingOf(goal) : undefined;
    const isForward = rankFor(side, to) > rankFor(side, from) || ringOf(to) < ringOf(from);
    return isForward || wing ? [{ kind: 'king-march', side, squares: [to], wing }] : [];
  }
  if (role === 'king') {
    const isSafer = attackersOfKing(after, side).length < attackersOfKing(before, side).length;
    const leavesCentre = isInCentre(before, side) && !isInCentre(after, side);
    return !before.inCheck && (isSafer || leavesCentre) ? [{ kind: 'king-to-safety', side, squares: [to] }] : [];
  }
  if (role === 'pawn') return [];
  const king = after.kingSquare(enemy);
  const joins = bearsOnKing(after, enemy, to) && !bearsOnKing(before, enemy, from);
  const least = isExposed(after, enemy) || (role === 'queen' && distance(to, king) <= 3) ? 1 : 2;
  if (joins && canBeAttacked(after, enemy) && attackersOfKing(after, enemy).length >= least)
    return [{ kind: 'joins-attack', side, squares: [to, king], role }];
  const own = after.kingSquare(side);
  const comesHome = distance(to, own) <= 2 && distance(from, own) > 2;
  return comesHome && hasQueen(after, enemy) && attackersOfKing(before, side).length >= 2
    ? [{ kind: 'guards-king', side, squares: [to], role }]
    : [];
};

const rooks: Detector = ({ after, mover: side, from, to, role }) => {
  if (role !== 'rook') return [];
  const fact = { side, squares: [to] } as const;
  const found: Effect[] = [];
  const isRook = (square: Square, color = side): boolean => squaresOf(after, color, 'rook').includes(square);
  const onFile = after.attacksFrom(to).filter((square) => filesApart(square, to) === 0);
  if (rankOf(from) !== rankOf(to)) {
    const reaches = featuresOf(after, side).some(
      ({ kind, squares }) => kind === 'seventh-rank' && squares.includes(to),
    );
    return reaches ? [{ kind: 'rook-to-seventh', ...fact }] : [];
  }
  for (const color of [side, opposite(side)]) {
    const pawn = passedPawnsOf(after, color).find(
      (each) => onFile.includes(each) && rankFor(color, each) > rankFor(color, to),
    );
    if (pawn !== undefined) found.push({ kind: 'rook-behind-pawn', side, squares: [pawn], arrows: [[to, pawn]] });
  }
  if (hasPawnOnFile(after, side, to) || pawnsOf(after, opposite(side)).length < 3) return found;
  if (onFile.some((square) => isRook(square))) return [...found, { kind: 'doubled-rooks', ...fact }];
  const isContested = onFile.some((square) => isRook(square, opposite(side)));
  return [...found, { kind: 'takes-file', ...fact, isOpen: isOpenFile(after, to), isContested }];
};

/** The ends of the diagonal through `square` on which a bishop there sees most, if it sees far. */
function longDiagonal(position: Position, square: Square, from: Square): readonly [Square, Square] | undefined {
  for (const slope of [1, -1]) {
    const isOn = (other: Square): boolean =>
      rankOf(other) - rankOf(square) === slope * (fileOf(other) - fileOf(square));
    const diagonal = Array.from({ length: 64 }, (_, each) => each)
      .filter(isOn)
      .sort((a, b) => fileOf(a) - fileOf(b));
    const [first, last] = [diagonal[0], diagonal.at(-1)];
    const isClear = position.attacksFrom(square).filter(isOn).length >= 4;
    if (!isOn(from) && isClear && diagonal.length >= 6 && first !== undefined && last !== undefined)
      return [first, last];
  }
  return undefined;
}

const placings: Detector = ({ before, after, mover: side, from, to, role }, rest) => {
  if (role === 'pawn') return [];
  const fact = { side, squares: [to], role } as const;
  const found: Effect[] = [];
  const stopped = passedPawnsOf(after, opposite(side)).find((pawn) => ahead(opposite(side), pawn) === to);
  if (stopped !== undefined) found.push({ kind: 'blockade', side, squares: [stopped] });
  if (role === 'king') return found;
  if (isMinor(role) && isOutpost(after, side, to)) found.push({ kind: 'takes-outpost', ...fact });
  if (undevelopedOf(before, side).includes(from)) found.push({ kind: 'development', ...fact });
  const onward = rest.find((step) => step.from === to || step.to === to);
  const goal = onward?.mover === side && !onward.captured && onward.to !== from ? onward.to : undefined;
  if (role === 'knight' && goal !== undefined && !isOutpost(after, side, to)) {
    const route = { side, squares: [goal], arrows: [[to, goal]], role } as const;
    if (isOutpost(after, side, goal)) found.push({ kind: 'heads-for-outpost', ...route });
    else if (ringOf(goal) <= 1 && rankFor(side, goal) >= 3 && ringOf(to) > 0)
      found.push({ kind: 'regrouping', ...route });
  }
  const ends = role === 'bishop' ? longDiagonal(after, to, from) : undefined;
  if (ends) found.push({ kind: 'takes-diagonal', side, squares: [to], ends });
  const gain = scopeOf(after, to).length - scopeOf(before, from).length;
  const isCentral = ringOf(to) === 0 || (ringOf(to) === 1 && role === 'knight' && ringOf(from) === 3);
  if (isCentral && ringOf(from) > 0 && role !== 'rook') found.push({ kind: 'centralization', ...fact });
  else if (gain >= LEAST_SCOPE_GAIN && rankFor(side, to) >= rankFor(side, from))
    found.push({ kind: 'activation', ...fact });
  return found;
};

const preparations: Detector = ({ before, after, mover: side, from, to, captured }, rest) => {
  const found: Effect[] = [];
  for (const push of captured ? [] : rest.slice(0, 4).filter((step) => step.mover === side && step.role === 'pawn')) {
    if (push.from === to || !breakBy(push.before, side, push.from, push.to)) continue;
    const supports = after.attackersOf(push.to, side).length > before.attackersOf(push.to, side).length;
    const backs = roleAt(after, to) === 'rook' && filesApart(to, push.from) === 0 && filesApart(from, to) > 0;
    if (supports || backs || from === push.to || from === ahead(side, push.from))
      found.push({ kind: 'prepares-break', side, squares: [push.to], arrows: [[push.from, push.to]], from: push.from });
  }
  for (const square of piecesOf(before, side).filter((each) => each !== from && roleAt(before, each) === 'bishop')) {
    const [was, is] = [forwardScopeOf(before, side, square).length, forwardScopeOf(after, side, square).length];
    if (was <= 1 && is - was >= LEAST_SCOPE_GAIN)
      found.push({ kind: 'frees-piece', side, squares: [square], piece: manAt(after, square) });
  }
  return found;
};

/** What a coach would mention first comes first. */
const ORDER: readonly Effect['kind'][] = [
  'promotion',
  'castling',
  'creates-passed-pawn',
  'trade',
  'opens-file',
  'capture',
  'undermining',
  'pawn-break',
  'passed-pawn-push',
  'takes-outpost',
  'rook-to-seventh',
  'retreat',
  'defence',
  'development',
  'blockade',
  'chases-piece',
  'offers-trade',
  'pins',
  'heads-for-outpost',
  'rook-behind-pawn',
  'doubled-rooks',
  'takes-file',
  'joins-attack',
  'attack',
  'shuts-in',
  'pawn-storm',
  'prepares-break',
  'unpins',
  'king-march',
  'centralization',
  'pressure',
  'central-pawn',
  'frees-piece',
  'takes-diagonal',
  'regrouping',
  'guards-king',
  'king-to-safety',
  'fixes-pawn',
  'denies-square',
  'gains-space',
  'luft',
  'activation',
  'supports-pawn',
];

/** The most telling first. With the `continuation` from the reply on, it also finds what the move prepares. */
export function effectsOf(before: Position, move: Move, continuation: readonly Move[] = []): Effect[] {
  const step = stepOf(before, move);
  const rest = stepsOf(step.after, continuation.slice(0, HORIZON));
  // A piece that is taken at once achieves nothing by where it stands.
  const isTaken = rest[0]?.to === step.to && step.captured !== undefined;
  const detectors =
    isTaken || promotionOf(move) ? [trades] : [trades, defences, attacks, kings, rooks, placings, preparations];
  return [...pawnEffectsOf(step, rest), ...detectors.flatMap((detect) => detect(step, rest))].sort(
    (one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind),
  );
}
