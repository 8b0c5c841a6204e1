import type { Range } from '../text/edit';

const TAG = String.raw`\[[A-Za-z]\w{0,40}\s{0,3}["“]`;
const FIRST_MOVE = String.raw`1(?<![\w.]1)\.\s{0,3}(?:(?:[a-h]2-?)?[a-h][34]|[NSCPJHК♘♞](?:[bg]1-?)?[acfh]3)(?!\w)`;

const RANK = '[1-8pnbrqkPNBRQK]{1,8}';
const FEN = String.raw`(?<![\w/])(?:${RANK}/){7}${RANK}(?: [-\w]{1,4}){0,5}["”\x60]?`;
const NUMBERED_MOVE = String.raw`\d{1,3}(?:\.{1,3}|…)\s{0,3}(?:[^\s\d]{0,3}\d?x?[a-h][1-8]|[O0]-[O0])(?![\w/])`;
/** A FEN on a line above its moves. The group ends where they begin. */
const SET_UP = String.raw`(${FEN}[ \t]*\r?\n\s{0,9}(?:(?:Moves|Solution|Answer):\s{1,9})?)(?=${NUMBERED_MOVE})`;

const SKIPPED = String.raw`\{[^{}]*\}|\[[^[\]\n]*\]|;.*|e\.p\.`;
const RESULT = String.raw`(?<![\w-])(?:1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)(?![\w-])`;
const WORD = String.raw`(?<![\p{L}\d=/-])\p{L}{2,}(?![\p{L}\d-])`;
const TOKEN = `${SKIPPED}|(?<bracket>[()])|(?<result>${RESULT})|(?<prose>${WORD}|\`{3})`;

/** The games pasted into plain text. Each begins with a tag, a FEN or a first move, and ends at its result or at prose. */
export function* pastedGames(text: string): Generator<Range> {
  const beginning = new RegExp(`${TAG}|${SET_UP}|${FIRST_MOVE}`, 'g');
  const tokens = new RegExp(TOKEN, 'gu');
  for (let match = beginning.exec(text); match; match = beginning.exec(text)) {
    const end = endOfGame(text, match.index + (match[1]?.length ?? 0), tokens);
    yield { start: match.index, end };
    beginning.lastIndex = Math.max(end, beginning.lastIndex);
  }
}

function endOfGame(text: string, start: number, tokens: RegExp): number {
  const hasTags = text[start] === '[';
  let depth = 0;
  tokens.lastIndex = start;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const { bracket, result, prose } = token.groups ?? {};
    if (bracket) depth = Math.max(0, depth + (bracket === '(' ? 1 : -1));
    if (result && depth === 0) return tokens.lastIndex;
    // Amid the moves of a game with tags, a word is a fault for the reader to report.
    if (prose && (!hasTags || text[token.index - 1] === '\n')) return token.index;
  }
  return text.length;
}
