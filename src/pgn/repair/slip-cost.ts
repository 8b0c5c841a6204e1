// How unlikely it is that a player who made one move wrote another. Costs add up, like negative log probabilities.

import { isCastling, landingSquare, type Move, moveFrom, moveTo, promotionOf } from '../../chess/move';
import type { MovePattern, WrittenMove } from '../../chess/notation/syntax';
import { makeRole } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { fileOf, makeSquare, rankOf, type Square } from '../../chess/square';

const NEAR_MISS = 2;
const LOOK_ALIKE = 3;
const FAR_MISS = 4.5;
const WRONG_PIECE = 3;
const WRONG_START = 1.5;
/** A capture or check that is marked but does not happen is stronger evidence than one left unmarked. */
const FALSE_MARK = 4;
const MISSING_MARK = 2.5;
const UNRELATED = 10;

/** Pairs that are easily confused in handwriting or by ear. */
const ALIKE_FILES = ['ad', 'ag', 'bd', 'bh', 'ce'];
const ALIKE_RANKS = ['17', '27', '35', '38', '68'];

/** One line off is a miscount, and the mirror image is the board seen from the other side. */
function coordinateCost(written: number, played: number, alike: readonly string[], names: string): number {
  if (written === played) return 0;
  if (Math.abs(written - played) === 1 || written + played === 7) return NEAR_MISS;
  const pair = names.charAt(Math.min(written, played)) + names.charAt(Math.max(written, played));
  return alike.includes(pair) ? LOOK_ALIKE : FAR_MISS;
}

function patternCost(pattern: MovePattern, position: Position, move: Move): number {
  const [from, to] = [moveFrom(move), moveTo(move)];
  const target = pattern.targets.find((square) => rankOf(square) === rankOf(to)) ?? pattern.targets[0] ?? to;
  const role = position.pieceAt(from)?.role;
  const startsElsewhere =
    (pattern.fromFile ?? fileOf(from)) !== fileOf(from) || (pattern.fromRank ?? rankOf(from)) !== rankOf(from);
  return (
    coordinateCost(fileOf(target), fileOf(to), ALIKE_FILES, 'abcdefgh') +
    coordinateCost(rankOf(target), rankOf(to), ALIKE_RANKS, '12345678') +
    ((pattern.role ?? role) === role ? 0 : WRONG_PIECE) +
    (startsElsewhere ? WRONG_START : 0) +
    ((pattern.promotion ?? 'queen') === (promotionOf(move) ?? 'queen') ? 0 : WRONG_PIECE)
  );
}

/** For a word that is no move, such as `Nf9`: what it costs to lack each character of the move. */
function spellingCost(word: string, position: Position, move: Move): number {
  const role = position.pieceAt(moveFrom(move))?.role ?? 'pawn';
  const letter = role === 'pawn' ? '' : makeRole(role).toUpperCase();
  const spelling = isCastling(move) ? 'O-O' : letter + makeSquare(moveTo(move));
  const missing = [...spelling].filter((char) => !word.includes(char)).length;
  return missing * LOOK_ALIKE + Math.abs(word.replace(/[x+#]/g, '').length - spelling.length) * NEAR_MISS;
}

/** Of the piece and the squares. The marks are `marksCost`'s. */
function slipCost(word: string, written: WrittenMove | undefined, position: Position, move: Move): number {
  if (!written) return spellingCost(word, position, move);
  if (written.kind !== 'move') return written.kind === 'castling' && isCastling(move) ? NEAR_MISS : UNRELATED;
  const pattern = written.exact ?? written.recased ?? written.foreign;
  if (!pattern) return spellingCost(word, position, move);
  if (!isCastling(move)) return Math.min(UNRELATED, patternCost(pattern, position, move));
  return pattern.role === 'king' && pattern.targets[0] === landingSquare(move) ? NEAR_MISS : UNRELATED;
}

const markCost = (isMarked: boolean, happens: boolean): number =>
  isMarked === happens ? 0 : isMarked ? FALSE_MARK : MISSING_MARK;

/** `Rad1` says that two rooks could go there. */
function isNeedlesslyExact(written: WrittenMove, before: Position, move: Move): boolean {
  const pattern = written.kind === 'move' ? written.exact : undefined;
  if (!pattern?.role || pattern.role === 'pawn') return false;
  const namesHalfASquare = (pattern.fromFile === undefined) !== (pattern.fromRank === undefined);
  return namesHalfASquare && before.legalMovesTo(pattern.role, moveTo(move)).length < 2;
}

/** How badly a move's capture sign, check mark and start square fit what it does. */
export function marksCost(written: WrittenMove, before: Position, move: Move, after: Position): number {
  return (
    markCost(written.capture, before.isCapture(move)) +
    markCost(written.check !== '', after.inCheck) +
    (isNeedlesslyExact(written, before, move) ? MISSING_MARK : 0)
  );
}

/** Breaks ties between moves that fit equally well: players move towards the centre more often than away from it. */
export function oddness(move: Move): number {
  const remoteness = (square: Square): number => Math.abs(fileOf(square) - 3.5) + Math.abs(rankOf(square) - 3.5);
  return isCastling(move) ? 0 : 0.02 * (6 + remoteness(moveTo(move)) - remoteness(moveFrom(move)));
}

/** How unlikely it is that `word`, which reads as `written`, was meant for this move. */
export function costOfMeaning(word: string, written: WrittenMove | undefined, position: Position, move: Move): number {
  const marks = written ? marksCost(written, position, move, position.play(move)) : 0;
  return slipCost(word, written, position, move) + marks + oddness(move);
}
