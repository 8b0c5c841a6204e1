// Reads movetext in export format, a byte for each character. It stops at anything that the full reader might take
// another way. Each `read` function returns the end of its token, or 0 if that is not its kind or not flawless.

import { ALL_SQUARES, FILE_A, relativeRank } from '../board/bitboard';
import { Board } from '../board/board';
import { generateTo } from '../board/generate';
import { isLegal } from '../board/legality';
import { CASTLING, EN_PASSANT, kindOf, Move, makeMove, NO_MOVE } from '../board/move';
import { moveIn, SLOT_SIZE, Slot, slotCount } from '../board/move-list';
import { BISHOP, KING, KNIGHT, NO_PIECE, PAWN, QUEEN, ROOK, Role, WHITE } from '../board/piece';
import { Line } from './line';
import { current } from './walk';

export const MAX_PLAIN_PLIES = 2000;

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const EXCLAMATION = 0x21;
const HASH = 0x23;
const DOLLAR = 0x24;
const PERCENT = 0x25;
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

function charAt(at: usize): i32 {
  return <i32>load<u8>(at);
}

function pairAt(at: usize): i32 {
  return <i32>load<u16>(at);
}

function isBlank(char: i32): bool {
  return char === SPACE || char === LINE_FEED || char === RETURN;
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

/** Only one that holds nothing that could be another comment or a tag. The text ends in a zero. */
function readComment(start: usize): usize {
  let at = start + 1;
  for (let char = charAt(at); char !== CLOSE_BRACE; char = charAt(++at)) {
    if (char === 0 || char === OPEN_BRACE || char === BACKSLASH) return 0;
    if (char === OPEN_BRACKET && charAt(at + 1) !== PERCENT) return 0;
  }
  return at + 1;
}

function readGlyph(start: usize): usize {
  let at = start + 1;
  while (isDigit(charAt(at)) && at < start + 4) at++;
  return at > start + 1 && isBlank(charAt(at)) ? at : 0;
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

/** Any move but castling. */
function readStep(start: usize, board: Board, list: Slot): usize {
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

  const moves = slotCount(list, generateTo(board, list, role, to, origins));
  let choice = 0;
  if (role === PAWN && charAt(at) === EQUALS) {
    // The four promotions are listed from the queen down.
    choice = QUEEN - roleOfLetter(charAt(at + 1));
    if (moves !== 4 || u32(choice) >= 4) return 0;
    at += 2;
  } else if (moves !== 1) return 0;
  found = moveIn(list + <usize>choice * SLOT_SIZE);
  return captures === (board.pieceAt(to) !== NO_PIECE || kindOf(found) === EN_PASSANT) ? at : 0;
}

function readMove(start: usize, line: Line, list: Slot): usize {
  let at = charAt(start) === LETTER_O ? readCastling(start, current()) : readStep(start, current(), list);
  if (at === 0 || line.length === MAX_PLAIN_PLIES) return 0;
  line.append(found);
  if (current().inCheck && (charAt(at) === PLUS || charAt(at) === HASH)) at++;
  for (let marks = 0; marks < 2 && (charAt(at) === EXCLAMATION || charAt(at) === QUESTION); marks++) at++;
  return isBlank(charAt(at)) ? at : 0;
}

/**
 * Appends the moves of a game from the usual start to `line`. Returns the start of the first token that is no move,
 * number, glyph or comment, where the result should be; or 0 after a flaw.
 */
export function readMovetext(start: usize, line: Line, list: Slot): usize {
  let at = start;
  while (at !== 0) {
    while (isBlank(charAt(at))) at++;
    const char = charAt(at);
    if (char === OPEN_BRACE) at = readComment(at);
    else if (char > QUESTION) at = readMove(at, line, list);
    else if (char === DOLLAR && line.length > 0) at = readGlyph(at);
    else {
      const end = readNumber(at, line.length);
      if (end === 0) return isBlank(charAt(at - 1)) ? at : 0;
      at = end;
    }
  }
  return 0;
}
