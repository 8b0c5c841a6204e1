import { listOf } from '../../text/words';
import { type Color, opposite, type Role, sideName } from '../piece';
import { Position } from '../position';
import { fileOf, makeSquare, rankOf, SQUARES, type Square, squareAt } from '../square';
import { roleOf, startSquareOf, startsFrom } from './match-move';
import type { MovePattern } from './syntax';

export const describePiece = (position: Position, square: Square): string =>
  `the ${position.pieceAt(square)?.role} on ${makeSquare(square)}`;

const describePieces = (position: Position, squares: readonly Square[]): string =>
  listOf(squares.map((square) => describePiece(position, square)));

const checkersOf = (position: Position): Square[] =>
  position.attackersOf(position.kingSquare(position.turn), opposite(position.turn));

export const describeCheck = (position: Position): string =>
  `the king is in check from ${describePieces(position, checkersOf(position))}`;

/** The squares strictly between two on one line. */
function between(from: Square, to: Square): Square[] {
  const [files, ranks] = [fileOf(to) - fileOf(from), rankOf(to) - rankOf(from)];
  if (files !== 0 && ranks !== 0 && Math.abs(files) !== Math.abs(ranks)) return [];
  const length = Math.max(Math.abs(files), Math.abs(ranks), 1) - 1;
  return Array.from({ length }, (_, index) => from + (index + 1) * (Math.sign(ranks) * 8 + Math.sign(files)));
}

/** Whether the piece moves that way on an empty board, counting a pawn's captures. */
function movesThatWay(role: Role, color: Color, from: Square, to: Square): boolean {
  const files = Math.abs(fileOf(to) - fileOf(from));
  const forward = (rankOf(to) - rankOf(from)) * (color === 'white' ? 1 : -1);
  const ranks = Math.abs(forward);
  if (from === to) return false;
  if (role === 'knight') return files * ranks === 2;
  if (role === 'king') return files <= 1 && ranks <= 1;
  if (role === 'pawn') {
    const isHome = rankOf(from) === (color === 'white' ? 1 : 6);
    return (forward === 1 && files <= 1) || (forward === 2 && files === 0 && isHome);
  }
  return (role !== 'rook' && files === ranks) || (role !== 'bishop' && files * ranks === 0);
}

/** The position with pieces moved or lifted by hand, whatever the rules say. */
function rearranged(position: Position, lifted: readonly Square[], placed: ReadonlyMap<Square, Role>): Position {
  const setup = position.toSetup();
  const board = [...setup.board];
  for (const square of lifted) board[square] = undefined;
  for (const [square, role] of placed) board[square] = { color: position.turn, role };
  return Position.fromSetup({ ...setup, board, castlingRooks: [], enPassant: undefined });
}

function whyUnsafe(position: Position, role: Role, from: Square, to: Square): string | undefined {
  const isEnPassant = role === 'pawn' && fileOf(from) !== fileOf(to) && !position.pieceAt(to);
  const lifted = isEnPassant ? [from, squareAt(fileOf(to), rankOf(from))] : [from];
  // Any piece blocks as well as a pawn does, and a pawn may not stand on the last rank.
  const checkers = checkersOf(rearranged(position, lifted, new Map([[to, role === 'king' ? role : 'knight']])));
  if (checkers.length === 0) return undefined;
  const attackers = describePieces(position, checkers);
  if (role === 'king') return `the king would be in check from ${attackers}`;
  if (checkersOf(position).some((square) => checkers.includes(square))) return describeCheck(position);
  return `${describePiece(position, from)} is pinned to the king by ${attackers}`;
}

/** Why a piece that moves that way still can't, with how near it came: the nearest miss is the one to report. */
function whyStopped(position: Position, role: Role, from: Square, to: Square): { nearness: number; cause: string } {
  const target = position.pieceAt(to);
  const isPush = role === 'pawn' && fileOf(from) === fileOf(to);
  const blocker = [...between(from, to), ...(isPush ? [to] : [])].find((square) => position.pieceAt(square));
  if (blocker !== undefined) {
    const cause = `the path of ${describePiece(position, from)} is blocked by ${describePiece(position, blocker)}`;
    return { nearness: 0, cause };
  }
  if (target?.color === position.turn) {
    return { nearness: 1, cause: `${sideName(target.color)}'s own ${target.role} is on ${makeSquare(to)}` };
  }
  if (target?.role === 'king') return { nearness: 1, cause: 'a king cannot be captured' };
  const empty = `there is nothing to capture on ${makeSquare(to)}`;
  if (role === 'pawn' && !isPush && !target) {
    const beside = position.pieceAt(squareAt(fileOf(to), rankOf(from)));
    const isPassingRank = rankOf(to) === (position.turn === 'white' ? 5 : 2);
    if (!isPassingRank || beside?.role !== 'pawn' || beside.color === position.turn)
      return { nearness: 1, cause: empty };
  }
  return { nearness: 2, cause: whyUnsafe(position, role, from, to) ?? `${empty}, and it is too late for en passant` };
}

function describeStart({ fromFile, fromRank }: MovePattern, to: Square): string {
  if (fromFile !== undefined && fromRank !== undefined) return `on ${makeSquare(squareAt(fromFile, fromRank))}`;
  if (fromRank !== undefined) return `on rank ${fromRank + 1}`;
  return `on the ${makeSquare(fromFile ?? to).charAt(0)}-file`;
}

/** Why no legal move fits the pattern, as a clause to follow "is illegal:". */
export function whyIllegal(position: Position, pattern: MovePattern): string {
  const { turn } = position;
  const side = sideName(turn);
  const [to = 0] = pattern.targets;
  const role = roleOf(position, pattern);
  if (!role) return `there is no piece on ${makeSquare(startSquareOf(pattern) ?? 0)}`;
  if (pattern.targets.length > 1) return `no pawn ${describeStart(pattern, to)} can capture on that file`;
  if (pattern.promotion === 'king' || pattern.promotion === 'pawn')
    return `a pawn cannot become a ${pattern.promotion}`;
  if (pattern.promotion && (role !== 'pawn' || rankOf(to) % 7 !== 0)) return 'only a pawn on the last rank is promoted';

  const owned = SQUARES.filter((at) => position.pieceAt(at)?.color === turn && position.pieceAt(at)?.role === role);
  if (owned.length === 0) return `${side} has no ${pattern.role ? role : `piece ${describeStart(pattern, to)}`}`;
  const named = owned.filter((from) => startsFrom(pattern, role, from, to));
  if (named.length === 0) return `${side} has no ${pattern.role ?? 'piece'} ${describeStart(pattern, to)}`;
  const [nearest] = named
    .filter((from) => movesThatWay(role, turn, from, to))
    .map((from) => whyStopped(position, role, from, to))
    .sort((a, b) => b.nearness - a.nearness);
  if (nearest) return nearest.cause;
  if (named.includes(to)) return `${side}'s ${role} is already on ${makeSquare(to)}`;
  const pieces = `${role}${named.length > 1 ? 's' : ''} on ${listOf(named.map(makeSquare))}`;
  return `${side}'s ${pieces} cannot reach ${makeSquare(to)}`;
}

export function whyNoCastling(position: Position, long: boolean): string {
  const { turn } = position;
  const king = position.kingSquare(turn);
  const rook = position
    .toSetup()
    .castlingRooks.find((at) => position.pieceAt(at)?.color === turn && at < king === long);
  if (rook === undefined) return `${sideName(turn)} has lost the right to castle ${long ? 'queenside' : 'kingside'}`;
  const [kingTo, rookTo] = [squareAt(long ? 2 : 6, rankOf(king)), squareAt(long ? 3 : 5, rankOf(king))];
  const kingPath = [...between(king, kingTo), kingTo];
  const blocker = [...kingPath, ...between(rook, rookTo), rookTo].find(
    (square) => square !== king && square !== rook && position.pieceAt(square),
  );
  if (blocker !== undefined) return `the path is blocked by ${describePiece(position, blocker)}`;
  if (position.inCheck) return describeCheck(position);
  const withoutRook = rearranged(position, [rook], new Map());
  const attackersOf = (square: Square): Square[] => withoutRook.attackersOf(square, opposite(turn));
  const attacked = kingPath.find((square) => attackersOf(square).length > 0) ?? kingTo;
  const verb = attacked === kingTo ? 'land on' : 'cross';
  return `the king would ${verb} ${makeSquare(attacked)}, which is attacked by ${describePieces(position, attackersOf(attacked))}`;
}
