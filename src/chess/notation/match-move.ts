import { isCastling, landingSquare, type Move, moveFrom, moveTo, promotionOf } from '../move';
import type { Role } from '../piece';
import type { Position } from '../position';
import { fileOf, rankOf, type Square, squareAt } from '../square';
import type { MovePattern } from './syntax';

export function startSquareOf({ fromFile, fromRank }: MovePattern): Square | undefined {
  return fromFile === undefined || fromRank === undefined ? undefined : squareAt(fromFile, fromRank);
}

/** The piece that the pattern names, or else the one on its start square. */
export function roleOf(position: Position, pattern: MovePattern): Role | undefined {
  return pattern.role ?? position.pieceAt(startSquareOf(pattern) ?? 0)?.role;
}

/** A pawn move that names no file stays on its own. */
export function startsFrom(pattern: MovePattern, role: Role, from: Square, to: Square): boolean {
  const file = pattern.fromFile ?? (role === 'pawn' && !pattern.capture ? fileOf(to) : undefined);
  return (file ?? fileOf(from)) === fileOf(from) && (pattern.fromRank ?? rankOf(from)) === rankOf(from);
}

export function castlingMove(position: Position, long: boolean): Move | undefined {
  return position.legalMoves().find((move) => isCastling(move) && moveTo(move) < moveFrom(move) === long);
}

/** The legal moves that fit. A promotion that names no piece fits all four. */
export function matchingMoves(position: Position, pattern: MovePattern): Move[] {
  const role = roleOf(position, pattern);
  const matches: Move[] = [];
  if (!role) return matches;
  for (const to of pattern.targets) {
    for (const move of position.legalMovesTo(role, to)) {
      const promotes = !pattern.promotion || pattern.promotion === promotionOf(move);
      if (promotes && startsFrom(pattern, role, moveFrom(move), to)) matches.push(move);
    }
  }
  return matches.length === 0 && role === 'king' ? castlingBySquares(position, pattern) : matches;
}

/** `e1g1`, `Ke1-g1` and `e1h1`. */
function castlingBySquares(position: Position, pattern: MovePattern): Move[] {
  const from = startSquareOf(pattern);
  if (from === undefined || pattern.promotion) return [];
  const fits = (move: Move, to: Square): boolean =>
    to === moveTo(move) || (to === landingSquare(move) && Math.abs(to - from) > 1);
  return position
    .legalMoves()
    .filter((move) => isCastling(move) && moveFrom(move) === from && pattern.targets.some((to) => fits(move, to)));
}
