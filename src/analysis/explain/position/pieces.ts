// How well a piece stands: its scope, outposts, bad bishops and development.

import { COLORS, type Color, opposite, type Role } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { fileOf, isLight, rankOf, type Square } from '../../../chess/square';
import { VALUES } from '../../../chess/values';
import { piecesOf, pinOn, rankFor, roleAt, squaresOf, valueAt } from '../geometry';
import { materialOf } from '../material';
import { isCentralFile, isHole, isOpenFile, isPawnGuarded, isRammed, passedPawnsOf, pawnsOf } from './pawns';

export const isMinor = (role: Role): boolean => role === 'knight' || role === 'bishop';

export const hasQueen = (position: Position, color: Color): boolean => squaresOf(position, color, 'queen').length > 0;

/** In pawns: two rooks and a minor piece, or a queen and a minor piece. */
const MOST_ENDGAME_FORCE = 13;

/** Whether the king of `color` has so little to fear that he can come out. */
export const isKingFree = (position: Position, color: Color): boolean =>
  !hasQueen(position, opposite(color)) &&
  materialOf(position, opposite(color)) - pawnsOf(position, opposite(color)).length <= MOST_ENDGAME_FORCE;

/** The squares to which the piece on `square` can go without being lost at once. */
export function scopeOf(position: Position, square: Square): Square[] {
  const color = position.pieceAt(square)?.color;
  if (!color) return [];
  const value = valueAt(position, square);
  return position.attacksFrom(square).filter((to) => {
    const occupant = position.pieceAt(to);
    if (occupant && (occupant.color === color || VALUES[occupant.role] >= value)) return occupant.color !== color;
    const guards = position.attackersOf(to, opposite(color));
    if (guards.some((guard) => valueAt(position, guard) < value)) return false;
    return guards.length === 0 || (!occupant && position.attackersOf(to, color).length > 1);
  });
}

/** The part of its scope that lies ahead of the piece. */
export const forwardScopeOf = (position: Position, color: Color, square: Square): Square[] =>
  scopeOf(position, square).filter((to) => rankFor(color, to) > rankFor(color, square));

/** From 0 on the four central squares to 3 on the rim. */
export const ringOf = (square: Square): number =>
  Math.max(Math.abs(fileOf(square) - 3.5), Math.abs(rankOf(square) - 3.5)) - 0.5;

/** With fewer enemy pawns, most squares are holes. */
const LEAST_PAWNS_FOR_OUTPOST = 3;

/** An advanced square that a pawn of `color` guards, and no enemy pawn can. */
export function isOutpost(position: Position, color: Color, square: Square): boolean {
  const rank = rankFor(color, square);
  const isAdvanced = rank === 3 ? isCentralFile(square) : (rank === 4 || rank === 5) && ringOf(square) < 3;
  return (
    isAdvanced &&
    pawnsOf(position, opposite(color)).length >= LEAST_PAWNS_FOR_OUTPOST &&
    isHole(position, opposite(color), square) &&
    isPawnGuarded(position, color, square)
  );
}

/** The fixed central pawns that a bishop is stuck behind. Empty unless that makes it a bad bishop. */
export function pawnsBlocking(position: Position, color: Color, bishop: Square): Square[] {
  const sameColour = pawnsOf(position, color).filter((pawn) => isLight(pawn) === isLight(bishop));
  const fixed = sameColour.filter(
    (pawn) => isCentralFile(pawn) && isRammed(position, color, pawn) && rankFor(color, pawn) > rankFor(color, bishop),
  );
  const getsOut = position
    .attacksFrom(bishop)
    .some((to) => rankFor(color, to) >= 4 && !position.pieceAt(to) && !isPawnGuarded(position, opposite(color), to));
  return fixed.length >= 2 && sameColour.length >= 3 && !getsOut ? fixed : [];
}

const HOME_FILES: Partial<Record<Role, readonly number[]>> = { knight: [1, 6], bishop: [2, 5] };

/** With fewer pieces a side, one on its first square has more likely come back than never moved. */
const LEAST_PIECES_TO_DEVELOP = 4;
const LAST_DEVELOPING_MOVE = 20;

/** The knights and bishops that have not come out yet. */
export function undevelopedOf(position: Position, color: Color): Square[] {
  const pieces = piecesOf(position, color);
  if (pieces.length < LEAST_PIECES_TO_DEVELOP || position.fullmoves > LAST_DEVELOPING_MOVE) return [];
  return pieces.filter((square) => {
    const role = roleAt(position, square);
    const isHome = rankFor(color, square) === 0 && HOME_FILES[role]?.includes(fileOf(square));
    // A bishop often drops back to f1 once a rook has gone to e1.
    const hasReturned = role === 'bishop' && fileOf(square) === 5 && fileOf(position.kingSquare(color)) > 5;
    return isHome && !hasReturned;
  });
}

export const canCastle = (position: Position, color: Color): boolean =>
  position.toSetup().castlingRooks.some((rook) => rankFor(color, rook) === 0);

/** Whether the piece has next to no move, and its own pawns or king, or enemy pawns, are to blame. */
export function isBuried(position: Position, color: Color, square: Square): boolean {
  const role = roleAt(position, square);
  if (role === 'rook') {
    const king = position.kingSquare(color);
    const isCornered =
      fileOf(king) > 3 ? fileOf(square) > fileOf(king) : fileOf(square) < fileOf(king) && fileOf(king) < 3;
    const isBehindKing = rankFor(color, square) === 0 && rankFor(color, king) === 0 && isCornered;
    return isBehindKing && !canCastle(position, color) && forwardScopeOf(position, color, square).length < 2;
  }
  if (!isMinor(role) || undevelopedOf(position, color).includes(square)) return false;
  // A piece in the way can step aside.
  const waiting = position.attacksFrom(square).filter((to) => piecesOf(position, color).includes(to));
  const exits = [...scopeOf(position, square), ...waiting];
  const seesFar = (to: Square): boolean => rankFor(color, to) >= 3 && position.pieceAt(to)?.role !== 'pawn';
  if (role === 'bishop' && position.attacksFrom(square).some(seesFar)) return false;
  const most = role === 'knight' ? 1 : 2;
  return rankFor(color, square) <= most && exits.length <= most && exits.every((to) => rankFor(color, to) < 2);
}

/** Whether the rook holds the enemy king on the far side of a file from a passed pawn, with no other piece about. */
export function cutsOffKing(position: Position, color: Color, rook: Square): boolean {
  const king = position.kingSquare(opposite(color));
  const isCutOff = (pawn: Square): boolean => (fileOf(pawn) - fileOf(rook)) * (fileOf(king) - fileOf(rook)) < 0;
  return (
    roleAt(position, rook) === 'rook' &&
    COLORS.every((side) => piecesOf(position, side).length <= 1) &&
    isOpenFile(position, rook) &&
    COLORS.flatMap((side) => passedPawnsOf(position, side)).some(isCutOff)
  );
}

/** Whether the piece is pinned to its king or queen, and cannot take the pinner. */
export function isHeldFast(position: Position, square: Square): boolean {
  const pin = pinOn(position, square);
  return (
    pin !== undefined &&
    valueAt(position, pin.behind) >= VALUES.queen &&
    !position.attacksFrom(square).includes(pin.pinner)
  );
}

/** A knight on the a- or h-file with few ways back. */
export const isOffside = (position: Position, square: Square): boolean =>
  roleAt(position, square) === 'knight' &&
  fileOf(square) % 7 === 0 &&
  scopeOf(position, square).filter((to) => ringOf(to) <= 1).length === 0;
