// Reads movetext in export format, a byte for each character. It stops at anything that the full reader might take
// another way. Each `read` function returns the end of its token, or 0 if that is not its kind or not flawless.

import { ALL_SQUARES, Bitboard, FILE_A, relativeRank } from '../board/bitboard';
import { BOARD_SIZE, Board } from '../board/board';
import { countMoves, generateTo } from '../board/generate';
import { isLegal } from '../board/legality';
import { CASTLING, EN_PASSANT, kindOf, Move, makeMove, NO_MOVE, origin } from '../board/move';
import { MOVE_LIST_SIZE, moveIn, SLOT_SIZE, Slot, slotCount } from '../board/move-list';
import { pack } from '../board/packed';
import { BISHOP, KING, KNIGHT, NO_PIECE, PAWN, QUEEN, ROOK, Role, WHITE } from '../board/piece';
import { play } from '../board/play';
import { Square } from '../board/square';
import { RULES_WORKSPACE } from '../layout';
import { CLOSE, COMMENT, GLYPH, MOVE, OPEN, TOKEN_SIZE, Token } from './tokens';

/** A larger game is left to the full reader, which can pause. */
export const MAX_TOKENS: usize = 4096;
export const MAX_TEXT_LENGTH: usize = 256 * 1024;
const MAX_DEPTH = 50;

const LIST: Slot = RULES_WORKSPACE;
export const TOKENS: usize = LIST + MOVE_LIST_SIZE;
/** The start, then the board after each move of the main line. Those of a variation lie above them while it is read. */
export const BOARDS: usize = TOKENS + MAX_TOKENS * TOKEN_SIZE;
/** It ends in a zero, and is read a little past that. */
export const TEXT: usize = BOARDS + (MAX_TOKENS + 2) * BOARD_SIZE;
export const READER_END: usize = TEXT + MAX_TEXT_LENGTH + 64;

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const EXCLAMATION = 0x21;
const HASH = 0x23;
const DOLLAR = 0x24;
const PERCENT = 0x25;
const OPEN_PARENTHESIS = 0x28;
const CLOSE_PARENTHESIS = 0x29;
const PLUS = 0x2b;
const DOT = 0x2e;
const DIGIT_0 = 0x30;
const DIGIT_1 = 0x31;
const EQUALS = 0x3d;
const QUESTION = 0x3f;
const LETTER_B = 0x42;
const LETTER_K = 0x4b;
const LETTER_N = 0x4e;
const LETTER_O = 0x4f;
const LETTER_Q = 0x51;
const LETTER_R = 0x52;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const SMALL_A = 0x61;
const SMALL_X = 0x78;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
/** Two characters, as one load reads them. */
const DASH_O = 0x4f2d;
const TWO_DOTS = 0x2e2e;

/** These three are what `readMovetext` found. */
export let tokensEnd: usize = TOKENS;
export let hasVariations = false;
export let hasStandardSan = true;

function addToken(kind: i32, start: usize, end: usize): usize {
  if (tokensEnd === BOARDS) return 0;
  const token = changetype<Token>(tokensEnd);
  token.kind = kind;
  token.start = start;
  token.end = end;
  tokensEnd += TOKEN_SIZE;
  return end;
}

function charAt(at: usize): i32 {
  return <i32>load<u8>(at);
}

function pairAt(at: usize): i32 {
  return <i32>load<u16>(at);
}

function isBlank(char: i32): bool {
  return char === SPACE || char === LINE_FEED || char === RETURN;
}

function endsWord(char: i32): bool {
  return isBlank(char) || char === CLOSE_PARENTHESIS || char === OPEN_BRACE;
}

function isJudgement(char: i32): bool {
  return char === EXCLAMATION || char === QUESTION;
}

function skipBlanks(start: usize): usize {
  let at = start;
  while (isBlank(charAt(at))) at++;
  return at;
}

function isDigit(char: i32): bool {
  return u32(char - DIGIT_0) < 10;
}

function isFile(char: i32): bool {
  return u32(char - SMALL_A) < 8;
}

function isRank(char: i32): bool {
  return u32(char - DIGIT_1) < 8;
}

function roleOfLetter(char: i32): Role {
  if (char === LETTER_N) return KNIGHT;
  if (char === LETTER_B) return BISHOP;
  if (char === LETTER_R) return ROOK;
  if (char === LETTER_Q) return QUEEN;
  return char === LETTER_K ? KING : PAWN;
}

function readNumber(start: usize, plies: i32): usize {
  let at = start;
  let value = 0;
  for (; isDigit(charAt(at)) && at < start + 4; at++) value = value * 10 + charAt(at) - DIGIT_0;
  if (value !== (plies >> 1) + 1 || charAt(start) === DIGIT_0 || charAt(at) !== DOT) return 0;
  if ((plies & 1) === 0) return at + 1;
  return pairAt(at + 1) === TWO_DOTS ? at + 3 : 0;
}

/** Only one that holds nothing that could be another comment or a tag. */
function readComment(start: usize): usize {
  let at = start + 1;
  for (let char = charAt(at); char !== CLOSE_BRACE; char = charAt(++at)) {
    if (char === 0 || char === OPEN_BRACE || char === BACKSLASH) return 0;
    if (char === OPEN_BRACKET && charAt(at + 1) !== PERCENT && charAt(at + 1) !== HASH) return 0;
  }
  return addToken(COMMENT, start, at + 1);
}

function readGlyph(start: usize): usize {
  let at = start + 1;
  if (charAt(start) === DOLLAR) {
    while (isDigit(charAt(at)) && at < start + 4) at++;
    if (at === start + 1) return 0;
  } else if (isJudgement(charAt(at))) at++;
  return endsWord(charAt(at)) ? addToken(GLYPH, start, at) : 0;
}

/** What `readCastling` or `readStep` last found. */
let found: Move = NO_MOVE;

function readCastling(start: usize, board: Board): usize {
  if (pairAt(start + 1) !== DASH_O) return 0;
  const isLong = pairAt(start + 3) === DASH_O;
  const king = board.king(board.turn);
  found = makeMove(king, (king & 56) | (isLong ? 0 : 7), CASTLING);
  return isLegal(board, found) ? start + (isLong ? 5 : 3) : 0;
}

function countMovesTo(board: Board, role: Role, to: Square, origins: Bitboard): i32 {
  return slotCount(LIST, generateTo(board, LIST, role, to, origins));
}

/** SAN names a piece's file only if it has a rival, and its rank only if a rival stands on its file. */
function needsOrigin(board: Board, role: Role, to: Square, origins: Bitboard): bool {
  const file = FILE_A << u64(origin(found) & 7);
  return countMovesTo(board, role, to, origins === file ? ALL_SQUARES : file) > 1;
}

/** Any move but castling. */
function readStep(start: usize, board: Board): usize {
  const role = roleOfLetter(charAt(start));
  let at = role === PAWN ? start : start + 1;
  let origins = ALL_SQUARES;
  if (role === PAWN || (isFile(charAt(at)) && !isRank(charAt(at + 1)))) {
    if (!isFile(charAt(at))) return 0;
    origins = FILE_A << u64(charAt(at) - SMALL_A);
    if (role !== PAWN || charAt(at + 1) === SMALL_X) at++;
  } else if (isRank(charAt(at))) origins = relativeRank(WHITE, charAt(at++) - DIGIT_1);
  const captures = charAt(at) === SMALL_X;
  if (captures) at++;
  if (!isFile(charAt(at)) || !isRank(charAt(at + 1))) return 0;
  const to = ((charAt(at + 1) - DIGIT_1) << 3) | (charAt(at) - SMALL_A);
  at += 2;

  const moves = countMovesTo(board, role, to, origins);
  let choice = 0;
  if (role === PAWN && charAt(at) === EQUALS) {
    // The four promotions are listed from the queen down.
    choice = QUEEN - roleOfLetter(charAt(at + 1));
    if (moves !== 4 || u32(choice) >= 4) return 0;
    at += 2;
  } else if (moves !== 1) return 0;
  found = moveIn(LIST + <usize>choice * SLOT_SIZE);
  if (role !== PAWN && origins !== ALL_SQUARES && !needsOrigin(board, role, to, origins)) hasStandardSan = false;
  return captures === (board.pieceAt(to) !== NO_PIECE || kindOf(found) === EN_PASSANT) ? at : 0;
}

/** A mark that is left out is no flaw. `after` is the board after the move. */
function readCheckMark(at: usize, after: Board): usize {
  if (!after.inCheck) return at;
  const due = countMoves(after, LIST) === 0 ? HASH : PLUS;
  if (charAt(at) !== due) hasStandardSan = false;
  return charAt(at) === due || charAt(at) === PLUS ? at + 1 : at;
}

/** With its number, if it has one. It is played onto the next board. */
function readMove(numberStart: usize, board: Board, plies: i32): usize {
  const numberEnd = isDigit(charAt(numberStart)) ? readNumber(numberStart, plies) : numberStart;
  if (numberEnd === 0) return 0;
  const start = skipBlanks(numberEnd);
  let end = charAt(start) === LETTER_O ? readCastling(start, board) : readStep(start, board);
  if (end === 0) return 0;
  const after = play(board, found);
  end = readCheckMark(end, after);
  const token = changetype<Token>(tokensEnd);
  if (!(endsWord(charAt(end)) || isJudgement(charAt(end))) || addToken(MOVE, start, end) === 0) return 0;
  token.move = found;
  token.numberStart = numberStart;
  token.numberEnd = numberEnd;
  pack(after, token.packed);
  return end;
}

/** An alternative to the move that led to `board`. */
function readVariation(start: usize, board: Board, plies: i32, depth: i32): usize {
  if (depth === MAX_DEPTH || addToken(OPEN, start, start + 1) === 0) return 0;
  hasVariations = true;
  board.after(-1).copyTo(board.after(1));
  const end = readLine(start + 1, board.after(1), plies - 1, depth + 1);
  return end !== 0 && charAt(end) === CLOSE_PARENTHESIS ? addToken(CLOSE, end, end + 1) : 0;
}

/** Returns the start of the first word that does not belong to the line; or 0 after a flaw, or if there is no move. */
function readLine(start: usize, first: Board, firstPly: i32, depth: i32): usize {
  let played = 0;
  for (let at = start; at !== 0; ) {
    at = skipBlanks(at);
    const char = charAt(at);
    if (char === OPEN_BRACE) at = readComment(at);
    else if (char === OPEN_PARENTHESIS && played > 0)
      at = readVariation(at, first.after(played), firstPly + played, depth);
    else if ((char === DOLLAR || isJudgement(char)) && played > 0) at = readGlyph(at);
    else {
      const end = readMove(at, first.after(played), firstPly + played);
      if (end === 0) return played > 0 ? at : 0;
      played++;
      at = end;
    }
  }
  return 0;
}

/** Reads `TEXT` from the first of `BOARDS`, which is so many plies into a game. Returns where the result should be, or 0. */
export function readMovetext(plies: i32): usize {
  tokensEnd = TOKENS;
  hasVariations = false;
  hasStandardSan = true;
  return readLine(TEXT, changetype<Board>(BOARDS), plies, 0);
}
