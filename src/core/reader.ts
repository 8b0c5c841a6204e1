// The entry of reader.wasm. It reads movetext for pgn/read/plain.ts, and writes and searches the lines of the position
// index for collection/index/lines.ts. Lines and results lie from `FREE` on, at addresses that the caller chooses.

import { fillAttackTables } from './board/attacks';
import { BOARD_SIZE, Board } from './board/board';
import { fillKeyTables, Key } from './board/keys';
import { Move } from './board/move';
import { PACKED_SIZE, unpack } from './board/packed';
import { Line, mayLeadTo } from './index/line';
import { advance, current, WALK_END } from './index/walk';
import { BOARDS, readMovetext, TOKENS, tokensEnd } from './read/movetext';
import { MOVE, Token } from './read/tokens';

export { hasStandardSan, hasVariations, MAX_TEXT_LENGTH, TEXT, TOKENS, tokensEnd } from './read/movetext';

/** Where every function that takes a position reads it. */
export const PACKED: usize = WALK_END;
const USUAL_START: usize = PACKED + 64;
const TARGET: usize = USUAL_START + BOARD_SIZE;
/** A hash table of the positions that have a name: a key and a number in each slot. */
const NAMES: usize = TARGET + BOARD_SIZE;
const NAME_SIZE: usize = 12;
const NAME_SLOTS = 16384;
export const FREE: usize = NAMES + NAME_SIZE * NAME_SLOTS;

/** Five 32-bit integers. */
@unmanaged
class Visit {
  game: i32;
  variation: i32;
  ply: i32;
  /** How many of the line's own moves come before it. */
  played: i32;
  /** -1 where the line ends. */
  next: Move;
}

/** Takes the packed position for the usual start. */
export function prepare(): void {
  fillAttackTables();
  fillKeyTables();
  unpack(changetype<Board>(USUAL_START), PACKED);
}

/** From the packed position if the game is set up. */
export function readTokens(isSetUp: bool, plies: i32): usize {
  if (isSetUp) unpack(changetype<Board>(BOARDS), PACKED);
  else changetype<Board>(USUAL_START).copyTo(changetype<Board>(BOARDS));
  return readMovetext(plies);
}

function goToStart(line: Line): void {
  if (line.isSetUp) unpack(current(), line.packedStart);
  else changetype<Board>(USUAL_START).copyTo(current());
}

/** Starts a line at `at`: from the packed position if it is set up. */
export function beginLine(at: usize, game: i32, variation: i32, firstPly: i32, isSetUp: bool): void {
  const line = changetype<Line>(at);
  memory.fill(at, 0, offsetof<Line>());
  line.game = game;
  line.variation = variation;
  line.firstPly = firstPly;
  line.isSetUp = isSetUp;
  if (isSetUp) memory.copy(line.packedStart, PACKED, PACKED_SIZE);
  goToStart(line);
  line.endAt(current());
}

export function appendMove(line: usize, move: Move): void {
  advance(move);
  changetype<Line>(line).append(move, current());
}

/** The moves that `readTokens` has just read, with no variation among them. Their boards are still there. */
export function appendTokens(at: usize): void {
  const line = changetype<Line>(at);
  for (let token = changetype<Token>(TOKENS); changetype<usize>(token) < tokensEnd; token = token.next) {
    if (token.kind === MOVE) line.append(token.move, changetype<Board>(BOARDS).after(line.length + 1));
  }
}

export function endOfLine(line: usize): usize {
  return changetype<Line>(line).end;
}

/** After how many of its moves the line first reaches the target, or -1. A variation's start belongs to its parent. */
function firstVisit(line: Line, target: Board): i32 {
  goToStart(line);
  if (line.variation === 0 && current().key === target.key) return 0;
  for (let index = 0; index < line.length && mayLeadTo(current(), target); index++) {
    advance(line.moveAt(index));
    if (current().key === target.key) return index + 1;
  }
  return -1;
}

/** Writes a `Visit` at `results` for each line from `start` to `end` that reaches the packed position. Returns their end. */
export function findVisits(start: usize, end: usize, withVariations: bool, results: usize): usize {
  const target = changetype<Board>(TARGET);
  unpack(target, PACKED);
  for (let at = start; at < end; at = endOfLine(at)) {
    const line = changetype<Line>(at);
    const played = (withVariations || line.variation === 0) && line.mayReach(target) ? firstVisit(line, target) : -1;
    if (played < 0) continue;
    const visit = changetype<Visit>(results);
    visit.game = line.game;
    visit.variation = line.variation;
    visit.ply = line.firstPly + played;
    visit.played = played;
    visit.next = played < line.length ? line.moveAt(played) : -1;
    results += offsetof<Visit>();
  }
  return results;
}

/** The slot that holds the key, or else the empty one where it belongs. */
function slotOf(key: Key): usize {
  let slot = NAMES + <usize>(key & (NAME_SLOTS - 1)) * NAME_SIZE;
  while (load<u64>(slot) !== key && load<i32>(slot, 8) !== 0) slot = slot + NAME_SIZE < FREE ? slot + NAME_SIZE : NAMES;
  return slot;
}

/** Gives the packed position a number above 0. */
export function namePosition(name: i32): void {
  unpack(current(), PACKED);
  const slot = slotOf(current().key);
  store<u64>(slot, current().key);
  store<i32>(slot, name, 8);
}

/** The number of the last named position within so many plies of a line, or 0. */
export function lastNameIn(at: usize, plies: i32): i32 {
  const line = changetype<Line>(at);
  goToStart(line);
  let name = load<i32>(slotOf(current().key), 8);
  for (let index = 0; index < min(line.length, plies); index++) {
    advance(line.moveAt(index));
    name = load<i32>(slotOf(current().key), 8) || name;
  }
  return name;
}
