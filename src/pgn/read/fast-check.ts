import type { Move } from '../../chess/move';
import { candidateMoves } from '../../chess/notation/read-move';
import { parseWrittenMove } from '../../chess/notation/syntax';
import { Position, type Walk } from '../../chess/position';
import { matchEnd } from '../../text/spacing';
import { MAX_GAME_LENGTH, type ReadOptions } from '../game';
import { scanComment } from '../lex/comment';
import { falseMark, forcedResult, isBishopMove } from './checks';

/** A game from the usual start in which `parseGame` would find no problem and no variation. */
export interface FlawlessGame {
  readonly moves: readonly Move[];
  readonly finalPosition: Position;
}

const TAGS = /(?:\s*\[(?!FEN |Variant "(?!Standard"))[a-z]\w* "[^"\\\r\n]*"\]){1,100}/iy;
const SINGLE_TAG = /\[(?:Event|Result|White|Black|Variant) "/g;
const RESULT_TAG = /\[Result "([^"]*)"/i;
const ENDING = /(1-0|0-1|1\/2-1\/2|\*)\s*$/y;
const RARE_MOVE =
  /(?:O-O(?:-O)?|(?:[a-h]x)?[a-h][1-8](?:=[QRBN])?|[KQRBN][a-h]?[1-8]?x?[a-h][1-8])[+#]?(?=[!?]{0,2}\s)/y;
const GLYPH = /(?:\$\d{1,3}|[!?]{1,2})(?=\s)/y;

const code = (char: string): number => char.charCodeAt(0);
const SPACE = code(' ');
const LINE_FEED = code('\n');
const RETURN = code('\r');
const DOT = code('.');
const ZERO = code('0');
const FILE_A = code('a');
const RANK_1 = code('1');
const CAPTURE = code('x');
const CHECK = code('+');

/** By character code, the index in `ROLES` of a piece letter; 0, the pawn's, for anything else. */
const ROLE_INDEX = Uint8Array.from({ length: 128 }, (_, char) => 'NBRQK'.indexOf(String.fromCharCode(char)) + 1);
/** What `Walk.play` returns. */
const PLAYED = 1;
const CAPTURED = 2;
const CHECKED = 4;

const isBlank = (char: number): boolean => char === SPACE || char === LINE_FEED || char === RETURN;
const isCoordinate = (index: number): boolean => index >= 0 && index < 8;

const encoder = new TextEncoder();
let buffer = new Uint8Array(0);
/** As far as a move is read past the end of the text. */
const PADDING = 8;

/** A byte for each character, good until the next call. Bytes are faster to read than a slice of a string. */
function codesOf(text: string): Uint8Array {
  if (buffer.length < text.length + PADDING) buffer = new Uint8Array(2 * text.length + PADDING);
  const { read, written } = encoder.encodeInto(text, buffer);
  if (read !== text.length || written !== read) encoder.encodeInto(text.replace(/[\x80-\uffff]/g, '_'), buffer);
  return buffer.fill(0, text.length, text.length + PADDING);
}

const codeAt = (codes: Uint8Array, at: number): number => codes[at] ?? 0;

/** Each method gives the end of the token at `at`, or 0 if that is not its kind or not flawless. */
class FastReader {
  walk: Walk = Position.start().walk();
  readonly moves: Move[] = [];
  /** A move was played that does not fit its marks. */
  hasFlaw = false;

  constructor(
    private readonly text: string,
    private readonly codes: Uint8Array,
  ) {}

  move(start: number): number {
    const { codes } = this;
    const role = ROLE_INDEX[codeAt(codes, start)] ?? 0;
    let at = role ? start + 1 : start;
    let file = codeAt(codes, at) - FILE_A;
    let fromFile = -1;
    if (isCoordinate(file) && !isCoordinate(codeAt(codes, at + 1) - RANK_1)) {
      fromFile = file;
      file = codeAt(codes, ++at) - FILE_A;
    }
    const captures = file + FILE_A === CAPTURE;
    if (captures) file = codeAt(codes, ++at) - FILE_A;
    const rank = codeAt(codes, at + 1) - RANK_1;
    if (!isCoordinate(file) || !isCoordinate(rank) || (!role && captures !== fromFile >= 0)) return 0;
    const checks = codeAt(codes, at + 2) === CHECK;
    at += checks ? 3 : 2;
    if (!isBlank(codeAt(codes, at))) return 0;
    const outcome = this.walk.play(role, rank * 8 + file, role || captures ? fromFile : file, -1);
    if (!(outcome & PLAYED)) return 0;
    this.hasFlaw ||= (captures && !(outcome & CAPTURED)) || (checks && !(outcome & CHECKED));
    this.moves.push(this.walk.lastMove());
    return at;
  }

  number(start: number): number {
    const { codes } = this;
    const plies = this.moves.length;
    let at = start;
    let value = 0;
    for (let digit = codeAt(codes, at) - ZERO; digit >= 0 && digit <= 9; digit = codeAt(codes, ++at) - ZERO) {
      value = value * 10 + digit;
    }
    if (value !== (plies >> 1) + 1 || codeAt(codes, start) === ZERO || codeAt(codes, at) !== DOT) return 0;
    if (plies % 2 === 0) return at + 1;
    return this.text.startsWith('...', at) ? at + 3 : 0;
  }

  /** Castling, promotions and mates go through a real `Position`. */
  rareMove(start: number): number {
    const end = matchEnd(RARE_MOVE, this.text, start);
    const written = end ? parseWrittenMove(this.text.slice(start, end)) : undefined;
    if (!end || !written) return 0;
    const before = this.walk.position();
    const [move, rival] = candidateMoves(before, written);
    const isBishopInLowerCase = move !== undefined && this.text[start] === 'b' && isBishopMove(before, move);
    if (move === undefined || rival !== undefined || isBishopInLowerCase) return 0;
    const after = before.play(move);
    this.hasFlaw ||= falseMark(written, before, move, after) !== undefined;
    this.walk = after.walk();
    this.moves.push(move);
    return end;
  }

  annotation(start: number): number {
    if (this.text[start] !== '{') return matchEnd(GLYPH, this.text, start) ?? 0;
    const { end, state } = scanComment(this.text, start);
    return state === 'closed' ? end : 0;
  }
}

/**
 * Checks a game in export format from the usual start, several times faster than `parseGame` because it builds no
 * tree. It gives up at anything else and at any flaw, and leaves those games to `parseGame`, which can explain them.
 */
export function fastCheck(text: string, { letters = 'english' }: ReadOptions = {}): FlawlessGame | undefined {
  let at = letters === 'english' && text.length <= MAX_GAME_LENGTH && matchEnd(TAGS, text, 0);
  if (!at) return undefined;
  const tags = text.slice(0, at);
  const codes = codesOf(text);
  const reader = new FastReader(text, codes);
  for (let end = at; end; end = reader.number(at) || reader.move(at) || reader.annotation(at) || reader.rareMove(at)) {
    at = end;
    while (isBlank(codeAt(codes, at))) at++;
  }
  ENDING.lastIndex = at;
  const result = ENDING.exec(text)?.[1];
  if (reader.hasFlaw || !result || !isBlank(codeAt(codes, at - 1))) return undefined;
  const singleTags: string[] = tags.match(SINGLE_TAG) ?? [];
  const repeatsTag = singleTags.some((tag, index) => singleTags.indexOf(tag) < index);
  if (repeatsTag || result !== RESULT_TAG.exec(tags)?.[1]) return undefined;
  const finalPosition = reader.walk.position();
  return (forcedResult(finalPosition)?.result ?? result) === result
    ? { moves: reader.moves, finalPosition }
    : undefined;
}
