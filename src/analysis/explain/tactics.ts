import { isCastling, type Move, moveFrom, moveTo } from '../../chess/move';
import { opposite, type Role } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { fileOf, rankOf, type Square, squareAt } from '../../chess/square';
import { capturedBy, VALUES } from './material';

export type Tactic = 'fork' | 'pin' | 'skewer' | 'discovered attack';

/** A move, the reply, and the capture that follows. */
interface Combination {
  readonly before: Position;
  readonly move: Move;
  readonly after: Position;
  readonly reply: Move;
  readonly capture: Move;
}

/** The tactic by which a line's first mover takes one of the `prizes`. A pattern that wins nothing does not count. */
export function tacticIn(start: Position, line: readonly Move[], prizes: readonly Role[]): Tactic | undefined {
  for (let ply = 0; ply < line.length; ply += 2) {
    const before = start.playAll(line.slice(0, ply));
    const [move, reply, capture] = line.slice(ply);
    if (move === undefined || isCastling(move)) continue;
    const after = before.play(move);
    if (takesPrize(before, move, prizes) && hasPinnedDefender(after, moveTo(move))) return 'pin';
    if (reply === undefined || capture === undefined || !takesPrize(after.play(reply), capture, prizes)) continue;
    const combination = { before, move, after, reply, capture };
    if (isDiscoveredAttack(combination)) return 'discovered attack';
    if (isFork(combination)) return 'fork';
    if (isSkewer(combination)) return 'skewer';
    if (isPin(combination)) return 'pin';
  }
  return undefined;
}

function takesPrize(position: Position, move: Move, prizes: readonly Role[]): boolean {
  const captured = capturedBy(position, move);
  return captured !== undefined && prizes.includes(captured);
}

/** The moved piece threatens two things at once, and takes one. */
function isFork({ move, after, reply, capture }: Combination): boolean {
  const threats = threatsFrom(after, moveTo(move));
  const targetStayed = moveTo(reply) !== moveTo(capture);
  return moveFrom(capture) === moveTo(move) && threats.length >= 2 && threats.includes(moveTo(capture)) && targetStayed;
}

/** The move uncovers a threat and makes another, and one of the two is carried out. */
function isDiscoveredAttack({ before, move, after, reply, capture }: Combination): boolean {
  if (moveTo(reply) === moveTo(capture)) return false;
  return before.attackersOf(moveFrom(move), before.turn).some((piece) => {
    const uncovered = threatsFrom(after, piece).find((target) => !before.attacksFrom(piece).includes(target));
    if (uncovered === undefined) return false;
    if (moveFrom(capture) === piece) return moveTo(capture) === uncovered;
    return moveFrom(capture) === moveTo(move) && threatsFrom(after, moveTo(move)).includes(moveTo(capture));
  });
}

/** The moved piece drives a dearer one away and takes what stood behind it. */
function isSkewer({ move, after, reply, capture }: Combination): boolean {
  const front = moveFrom(reply);
  if (moveFrom(capture) !== moveTo(move) || pieceBehind(after, moveTo(move), front) !== moveTo(capture)) return false;
  return valueAt(after, front) > valueAt(after, moveTo(capture));
}

/** The move pins a piece, or attacks a pinned one, which is then taken where it stands. */
function isPin({ before, move, after, reply, capture }: Combination): boolean {
  const target = moveTo(capture);
  if (moveTo(reply) === target || !after.attacksFrom(moveTo(move)).includes(target)) return false;
  return after.attackersOf(target, before.turn).some((pinner) => {
    const behind = pieceBehind(after, pinner, target);
    return behind !== undefined && valueAt(after, behind) > Math.max(valueAt(after, target), valueAt(after, pinner));
  });
}

/** The piece that has just taken on `square` is attacked, but only by pieces that are pinned to their king. */
function hasPinnedDefender(position: Position, square: Square): boolean {
  const king = position.kingSquare(position.turn);
  const defenders = position.attackersOf(square, position.turn).filter((defender) => defender !== king);
  if (defenders.length === 0 || position.legalMoves().some((move) => moveTo(move) === square)) return false;
  return defenders.every((defender) =>
    position
      .attackersOf(defender, opposite(position.turn))
      .some((pinner) => pieceBehind(position, pinner, defender) === king),
  );
}

/** The pieces of the side to move that the enemy on `square` attacks, and that are dearer than it or undefended. */
function threatsFrom(position: Position, square: Square): Square[] {
  return position.attacksFrom(square).filter((target) => {
    if (position.pieceAt(target)?.color !== position.turn) return false;
    const undefended = position.attackersOf(target, position.turn).length === 0;
    return undefended || valueAt(position, target) > valueAt(position, square);
  });
}

/** Where the bishop, rook or queen on `from` attacks `front`: the next piece on that line, if it is `front`'s friend. */
function pieceBehind(position: Position, from: Square, front: Square): Square | undefined {
  const role = position.pieceAt(from)?.role;
  const slides = role === 'bishop' || role === 'rook' || role === 'queen';
  if (!slides || !position.attacksFrom(from).includes(front)) return undefined;
  const fileStep = Math.sign(fileOf(front) - fileOf(from));
  const rankStep = Math.sign(rankOf(front) - rankOf(from));
  for (let steps = 1; ; steps++) {
    const file = fileOf(front) + steps * fileStep;
    const rank = rankOf(front) + steps * rankStep;
    if (file < 0 || file > 7 || rank < 0 || rank > 7) return undefined;
    const piece = position.pieceAt(squareAt(file, rank));
    if (piece) return piece.color === position.pieceAt(front)?.color ? squareAt(file, rank) : undefined;
  }
}

function valueAt(position: Position, square: Square): number {
  const piece = position.pieceAt(square);
  return piece ? VALUES[piece.role] : 0;
}
