import { excerpt, listOf } from '../../text/words';
import { isCastling, landingSquare, type Move, moveFrom, moveTo, NULL_MOVE, promotionOf } from '../move';
import { sideName } from '../piece';
import type { Position } from '../position';
import { makeSquare, squareAt } from '../square';
import { type Letters, languageName, meaningsOf, pieceLetters } from './letters';
import { castlingMove, matchingMoves } from './match-move';
import { makeSan } from './san';
import { type MovePattern, parseWrittenMove, type WrittenMove } from './syntax';
import { describeCheck, describePiece, whyIllegal, whyNoCastling } from './why-illegal';

export interface MoveError {
  readonly code: 'illegal-move' | 'ambiguous-move' | 'foreign-notation' | 'not-a-move';
  /** A whole sentence or two, naming the move. */
  readonly error: string;
  /** Legal moves, in SAN, that the text may have meant. */
  readonly suggestions: readonly string[];
}

/** Whether the surrounding text tells `b` from `B`. Asked only where the answer decides the move. */
export type TrustsCase = (letter: string) => boolean;

/** How the text around a move is written. */
export interface MoveStyle {
  /** English by default. Suggestions are written in them too. */
  readonly letters?: Letters;
  readonly trustsCase?: TrustsCase;
}

type PieceMove = Extract<WrittenMove, { kind: 'move' }>;

const DESCRIPTIVE = /^(?:[KQ]?(?:[PRBN]|Kt)|[KQ])(?:-[KQ]?(?:[RBN]|Kt)?[1-8]|x[KQ]?[RBN]?[PRBNQ])/;

const trustsAlways: TrustsCase = () => true;

function pieceMoveCandidates(position: Position, written: PieceMove, trustsCase: TrustsCase): Move[] {
  const { exact, recased, foreign, initial, allCapitals } = written;
  if (written.foreignPromotion) return [];
  const moves = exact ? matchingMoves(position, exact) : [];
  if (!recased) return moves;
  const others = matchingMoves(position, recased).filter((move) => !moves.includes(move));
  if (others.length === 0) return moves;
  // `b8d7` and `B8D7` name a start square, not a bishop on rank 8.
  if (moves.length > 0 && !exact?.role) return moves;
  if (allCapitals && !recased.role) return others;
  // `Bxc3` is a bishop's move, and `Dxe5` may be a German queen's, unless pawn moves have capitals too.
  const meansPiece = exact?.role && exact.role !== 'pawn' ? true : foreign && foreignMoves(position, written).size > 0;
  const isContested = moves.length > 0 || meansPiece;
  return isContested && !allCapitals && trustsCase(initial) ? moves : [...moves, ...others];
}

/** Every legal move that the text can mean: one for a move that can be read. */
export function candidateMoves(position: Position, written: WrittenMove, trustsCase = trustsAlways): Move[] {
  if (written.kind === 'move') return pieceMoveCandidates(position, written, trustsCase);
  if (written.kind === 'null') return position.inCheck ? [] : [NULL_MOVE];
  const move = castlingMove(position, written.long);
  return move === undefined ? [] : [move];
}

/** The legal readings of a foreign letter, each with its explanation. */
function foreignMoves(position: Position, written: PieceMove): Map<Move, string> {
  const { foreignPromotion, initial } = written;
  const pattern = foreignPromotion ? (written.exact ?? written.recased) : written.foreign;
  const readings = new Map<Move, string>();
  if (!pattern) return readings;
  for (const [role, language] of meaningsOf(foreignPromotion ?? initial)) {
    const reading: MovePattern = foreignPromotion ? { ...pattern, promotion: role } : { ...pattern, role };
    for (const move of matchingMoves(position, reading)) readings.set(move, `a ${role} in ${languageName(language)}`);
  }
  return readings;
}

function ambiguity(position: Position, text: string, moves: readonly Move[], letters: Letters): MoveError {
  const toQueen = moves.filter((move) => promotionOf(move) === 'queen');
  const suggestions = [toQueen, moves.filter((move) => !toQueen.includes(move))].flatMap((some) =>
    some.map((move) => makeSan(position, move, letters)).sort(),
  );
  const starts = [...new Set(moves.map(moveFrom))].sort((a, b) => makeSquare(a).localeCompare(makeSquare(b)));
  const roles = [...new Set(starts.map((square) => position.pieceAt(square)?.role))];
  const pieces =
    roles.length === 1
      ? `the ${roles[0]}s on ${listOf(starts.map(makeSquare))}`
      : listOf(starts.map((square) => describePiece(position, square)));
  const verb = new Set(moves.map(moveTo)).size === 1 ? 'go there' : 'capture on that file';
  const cause =
    starts.length === 1 && moves.every(promotionOf)
      ? 'it does not say what the pawn becomes'
      : `${pieces} can ${starts.length === 2 ? 'both' : 'all'} ${verb}`;
  const error = `${text} is ambiguous: ${cause}. Write ${listOf(suggestions, 'or')}.`;
  return { code: 'ambiguous-move', error, suggestions };
}

function foreignLetter(position: Position, text: string, written: PieceMove, letters: Letters): MoveError | undefined {
  const letter = written.foreignPromotion ?? written.initial;
  const readings = foreignMoves(position, written);
  const isKnown = !written.foreignPromotion && (written.exact ?? written.recased);
  if (isKnown && readings.size === 0) return undefined;
  const meanings = [...meaningsOf(letter)].map(([role, language]) => `a ${role} in ${languageName(language)}`);
  const meaning = [...readings.values()][0] ?? meanings[0];
  const suggestions = [...readings.keys()].map((move) => makeSan(position, move, letters));
  const advice = suggestions.length > 0 ? ` Write ${listOf(suggestions, 'or')}.` : '';
  const expected = `the ${languageName(letters)} piece letters ${listOf(pieceLetters(letters))}`;
  if (!meaning)
    return { code: 'not-a-move', error: `${text} is not a move: ${letter} is none of ${expected}.`, suggestions };
  return {
    code: 'foreign-notation',
    error: `${text} uses ${letter}, ${meaning}, where ${expected} are expected.${advice}`,
    suggestions,
  };
}

/**
 * Legal moves that differ only in the case of a `b`, in a needless start square, by being castling, or by taking `R`
 * for the king, as French, Spanish and Italian do.
 */
function nearMisses(position: Position, { exact, recased, initial }: PieceMove): Move[] {
  const patterns = [exact, recased].filter((pattern) => pattern !== undefined);
  const moves = patterns.flatMap((pattern) => [
    ...matchingMoves(position, pattern),
    ...(initial === 'R' ? matchingMoves(position, { ...pattern, role: 'king' }) : []),
    ...(pattern.role && pattern.role !== 'pawn'
      ? matchingMoves(position, { ...pattern, fromFile: undefined, fromRank: undefined })
      : []),
    ...position
      .legalMoves()
      .filter((move) => pattern.role === 'king' && isCastling(move) && pattern.targets.includes(landingSquare(move))),
  ]);
  return patterns.some(({ targets }) => targets.length > 1) ? [] : [...new Set(moves)];
}

function illegality(position: Position, text: string, written: WrittenMove, letters: Letters): MoveError {
  const illegal = (cause: string, moves: readonly Move[] = []): MoveError => {
    const suggestions = moves.map((move) => makeSan(position, move, letters));
    const advice = suggestions.length > 0 ? ` Did you mean ${listOf(suggestions, 'or')}?` : '';
    return { code: 'illegal-move', error: `${text} is illegal: ${cause}.${advice}`, suggestions };
  };
  if (position.legalMoves().length === 0) {
    return illegal(`the game is over, as ${sideName(position.turn)} is ${position.inCheck ? 'check' : 'stale'}mated`);
  }
  if (written.kind === 'null') return illegal(`${describeCheck(position)}, so the turn cannot be passed`);
  if (written.kind === 'castling') return illegal(whyNoCastling(position, written.long));
  const { exact, recased, initial, capture } = written;
  // `bc4` with no capture sign is far more often a bishop's move than a pawn's.
  const pattern = (initial === 'b' && !capture && exact?.role ? recased : undefined) ?? exact ?? recased;
  const foreign = foreignLetter(position, text, written, letters);
  return (
    foreign ?? illegal(pattern ? whyIllegal(position, pattern) : 'it names no piece', nearMisses(position, written))
  );
}

/** Why the text is no move in any position. `usualAdvice` is given where the text shows no likelier cause. */
export function notAMove(text: string, usualAdvice = 'Write one such as e4, Nf3 or O-O.'): MoveError {
  const word = `"${excerpt(text)}"`;
  if (DESCRIPTIVE.test(text)) {
    const error = `${word} is descriptive notation, which is not read. Write algebraic moves, such as e4 and Nxf6.`;
    return { code: 'foreign-notation', error, suggestions: [] };
  }
  const numeric = /^([1-8])([1-8])([1-8])([1-8])([1-4]?)$/.exec(text)?.slice(1).map(Number);
  if (numeric) {
    const [fromFile = 1, fromRank = 1, toFile = 1, toRank = 1, promotion = 0] = numeric;
    const squares = [squareAt(fromFile - 1, fromRank - 1), squareAt(toFile - 1, toRank - 1)].map(makeSquare);
    const move = squares.join('') + 'qrbn'.charAt(promotion - 1);
    const error = `${word} is not a move. ICCF numeric notation is not read: write it as ${move}.`;
    return { code: 'foreign-notation', error, suggestions: [move] };
  }
  let advice = usualAdvice;
  if (/^[A-Z]?@[a-h][1-8]/.test(text)) advice = 'Pieces are dropped only in variants such as Crazyhouse.';
  else if (/^[KQRBN]?x?[a-z]\d+[+#]?$/.test(text)) advice = 'Squares run from a1 to h8.';
  else if (text.includes('\ufffd')) advice = 'The file may have been opened in the wrong encoding.';
  return { code: 'not-a-move', error: `${word} is not a move. ${advice}`, suggestions: [] };
}

/** Reads one move in SAN, long algebraic, UCI or figurines. It never guesses between two legal moves. */
export function readMove(position: Position, text: string, style: MoveStyle = {}): { move: Move } | MoveError {
  const { letters = 'english', trustsCase } = style;
  const written = parseWrittenMove(text, letters);
  if (!written) return notAMove(text);
  const moves = candidateMoves(position, written, trustsCase);
  if (moves[0] === undefined) return illegality(position, excerpt(text), written, letters);
  return moves.length === 1 ? { move: moves[0] } : ambiguity(position, excerpt(text), moves, letters);
}
