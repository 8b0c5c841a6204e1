import type { Range } from '../text/edit';

const FENCE_LANGUAGES = ['pgn', 'fen', 'epd', 'chess'] as const;
export type FenceLanguage = (typeof FENCE_LANGUAGES)[number];

/** Its range is that of its contents. */
export interface Fence extends Range {
  readonly language: FenceLanguage;
}

/** From the words after a fence's opening marks. */
export function fenceLanguage(info: string): FenceLanguage | undefined {
  const name = /^\s*([\w-]*)/.exec(info)?.[1]?.toLowerCase();
  return FENCE_LANGUAGES.find((language) => language === name);
}

/** The chess fences of Markdown. One that is never closed runs to the end, as in CommonMark. */
export function* chessFences(text: string): Generator<Fence> {
  let open: { marker: string; language?: FenceLanguage; start: number } | undefined;
  for (const line of text.matchAll(/^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}|~{3,})(.*)(?:\r?\n)?/gm)) {
    const [whole, marker = '', info = ''] = line;
    if (open) {
      if (!marker.startsWith(open.marker) || info.trim()) continue;
      if (open.language) yield { language: open.language, start: open.start, end: line.index };
      open = undefined;
    } else if (marker.startsWith('~') || !info.includes('`')) {
      open = { marker, language: fenceLanguage(info), start: line.index + whole.length };
    }
  }
  if (open?.language) yield { language: open.language, start: open.start, end: text.length };
}

export const FIELD_LINE = /^[ \t]*([A-Za-z]+)[ \t]*:(?!\/\/)(.*)$/;
const POSITION_LINE = /^\s*(?:[^\s[{]*\/|startpos|position )/;

/** What a fence holds: PGN, a position on each line, or `key: value` lines. */
export function fenceForm(language: FenceLanguage, text: string): 'games' | 'positions' | 'fields' {
  const lines = text.match(/\S.*/g) ?? [];
  const [first = '', second = ''] = lines;
  if (language === 'epd') return 'positions';
  if (language === 'pgn') return /^(?:pgn|fen|orientation)\s*:/i.test(first) ? 'fields' : 'games';
  if (FIELD_LINE.test(first) || FIELD_LINE.test(second)) return 'fields';
  const isList = POSITION_LINE.test(first) && !/^\d+\s?\./.test(second);
  return language === 'fen' || isList ? 'positions' : 'games';
}

/** The contents of the fences that hold PGN. */
export function* pgnFences(text: string): Generator<Range> {
  for (const fence of chessFences(text)) {
    if (fenceForm(fence.language, text.slice(fence.start, fence.end)) === 'games') yield fence;
  }
}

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
