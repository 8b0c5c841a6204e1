// What comes along when a game is copied from a forum, a chat or a program's output.

import { matchEnd, skipSpaces } from '../../text/spacing';

const WRAPPERS = 'pgn\\w{0,9}|chess|game|code|quote';
const ATTRIBUTES = '(?:(?:=| \\w{1,30}=)[^\\]>\\r\\n]{0,200})?';

/** The source of a regular expression for `[pgn]`, `<pgn>` and their like, with either case. It has no groups. */
export const OPENING_MARKER_SOURCE = `\\\\?[[<](?:${WRAPPERS}|fen)${ATTRIBUTES}\\\\?[\\]>]`;

const OPENING_MARKER = new RegExp(`${OPENING_MARKER_SOURCE}|\`{3,9}pgn`, 'iy');
const CLOSING_MARKER = new RegExp(`\\\\?[[<]/(?:${WRAPPERS})\\\\?[\\]>]|\`{3,9}(?![\`\\w])`, 'iy');
const MARKUP = new RegExp(
  [
    OPENING_MARKER.source,
    CLOSING_MARKER.source,
    '\\[/?(?:[biu]|spoiler|fen)\\]',
    '</?(?:br|p|pre|div|b|i|strong)\\s?/?>|&nbsp;',
  ].join('|'),
  'iy',
);

/** Where the forum marker, HTML tag or Markdown fence at `at` ends. */
export const markupEnd = (text: string, at: number): number | undefined => matchEnd(MARKUP, text, at);

/** Whether the markup at `at` opens a game, as `[pgn]` does. */
export const opensGame = (text: string, at: number): boolean => matchEnd(OPENING_MARKER, text, at) !== undefined;

/** Whether the markup at `at` ends the moves before it, as both `[/pgn]` and `[pgn]` do. */
export const endsGame = (text: string, at: number): boolean =>
  matchEnd(CLOSING_MARKER, text, at) !== undefined || opensGame(text, at);

const GAP = '[ \\t\\u00a0_]{1,9}';
const LABEL = '(?:(?:position )?(?:fen|position) ?[:=]?\\s{0,3})?(?:https?://[\\w./-]{1,60}?/)?["“`[(]?';
const BOARD = '(?:[1-9pnbrqk]{1,9}/){6,8}[1-9pnbrqk]{1,9}';
const COUNTER = `${GAP}\\d{1,5}(?![.)\\d…]|[-/]\\d)`;
const FIELDS = `${GAP}[wb](?![a-z\\d])(?:${GAP}[-–KQA-H]{1,4}(?![a-z\\d])(?:${GAP}(?:[-–]|[a-h][36])(?![a-z\\d]))?)?`;
const BARE_FEN = new RegExp(`(${LABEL})(${BOARD}(?:${FIELDS}(?:${COUNTER}){0,2})?)(?![a-z\\d/])["”\`\\])]?`, 'iy');

/** A FEN with no tag around it, perhaps with a label, in quotes or in a link. */
export function bareFenAt(text: string, at: number): { valueStart: number; value: string; end: number } | undefined {
  BARE_FEN.lastIndex = at;
  const [whole, label = '', value = ''] = BARE_FEN.exec(text) ?? [];
  return whole ? { valueStart: at + label.length, value, end: at + whole.length } : undefined;
}

const BOARD_IN_LINE = new RegExp(`(?<![\\w/])${BOARD}`, 'i');

/** Where the first FEN in a line of prose starts, or -1. */
export const fenIndexIn = (line: string): number => (line.includes('/') ? line.search(BOARD_IN_LINE) : -1);

const MOVES_LABEL = /(?:moves|solution|answer):?(?=\s{1,9}(?:\d+\.|[a-z]?[a-h]?x?[a-h][1-8]))/iy;

/** Where a word such as `Solution:`, between a position and its moves, ends. */
export const movesLabelEnd = (text: string, at: number): number | undefined => matchEnd(MOVES_LABEL, text, at);

const JSON_START =
  /(?:\[\s{0,99})?\{\s{0,99}"[^"\r\n]{1,99}"\s?:\s{0,9}(?:["{[\d-]|true|false|null)|\[\s{0,99}"(?:\[|1\.)/y;
/** A line of NDJSON that ends before its first value. */
const CUT_FIRST_LINE = /\{(?:"[^\r\n}]{0,110})?\r?\n(?=\{")/y;
/** A program's note above a game, which is a comment like any other. */
const COMMENT_BEFORE_GAME = /\{(?:(?!"pgn"|"moves")[^{}]){1,300}\}\s{0,9}(?:\[\w+ "|1\.)/y;
const ESCAPED_START =
  /(?:"\w{1,40}" ?: ?)?["']?(?:\\[nr]){0,9}(?:\[\w{1,40} (?:\\{1,3}"|"[^"\r\n]{0,200}"\]\\[nr])|1\.[^\r\n{;]{1,300}\\n)/y;

/** `json` is one or more JSON values. `escaped` is the text of a JSON string, with its `\n` and `\"`. */
type JsonForm = 'json' | 'escaped';

const BEFORE_JSON = /(?:(?:```(?:(?:nd)?jsonl?)?|(?:\/\/|#)[^\r\n]{0,100})(?:\s{1,9}|$)){1,3}/y;

/** Passes over the spaces, the Markdown fence and the comment lines that may stand before a JSON value. */
export function jsonStart(text: string, from: number): number {
  const at = skipSpaces(text, from);
  return matchEnd(BEFORE_JSON, text, at) ?? at;
}

/** The form of the JSON that starts at `from`, if some does. */
export function jsonFormAt(text: string, from: number): JsonForm | undefined {
  const start = jsonStart(text, from);
  const at = matchEnd(CUT_FIRST_LINE, text, start) ?? start;
  if (matchEnd(JSON_START, text, at)) return matchEnd(COMMENT_BEFORE_GAME, text, at) ? undefined : 'json';
  return matchEnd(ESCAPED_START, text, skipSpaces(text, from)) ? 'escaped' : undefined;
}
