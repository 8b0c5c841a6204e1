import { lineEnd, matchEnd, skipSpaces, skipSpacesBack } from '../../text/spacing';
import { scanComment } from './comment';
import { fenIndexIn, markupEnd, movesLabelEnd, OPENING_MARKER_SOURCE } from './pasted';
import { ROSTER, startsTag } from './tag';
import { scanWord, type WordKind } from './word';

/** How far past a token the lexer may look to tell prose from moves. */
export const LOOKAHEAD = 400;

interface Sample {
  /** One letter for each word on the line, so that patterns can describe it: `nmmnm` is `1. e4 e5 2. Nf3`. */
  readonly shape: string;
  readonly starts: readonly number[];
  /** The next line that is not blank holds a tag, or underlines this one. */
  readonly isHeading: boolean;
}

const SHAPES: Partial<Record<WordKind, string>> = { number: 'n', move: 'm', result: 'r', unknown: 'u' };
const SKIPPED = /[()]|;.*/y;
const OPENING_MARKER = new RegExp(OPENING_MARKER_SOURCE, 'i');
const DESCRIPTIVE_START = /1\.? ?(?:P|N|Kt)-[KQ]/y;
const PROSE_END = new RegExp(`[\\r\\n]|\\[(?:${ROSTER}|Plyline) "|${OPENING_MARKER_SOURCE}|$`, 'gi');
const UNDERLINE = /===|---/y;

function sampleLine(text: string, at: number): Sample {
  const window = text.slice(at, at + LOOKAHEAD);
  // In a table pasted from a web page, the first number stands on a line of its own.
  const end = lineEnd(window, /^\d\.?\s*/.exec(window)?.[0].length ?? 0);
  const [line = ''] = window.slice(0, end).split(OPENING_MARKER, 1);
  const starts: number[] = [];
  let shape = '';
  for (let start = 0, next = 0; start < line.length; start = skipSpaces(line, next)) {
    const skippedEnd =
      line[start] === '{' ? scanComment(window, start).end : (matchEnd(SKIPPED, line, start) ?? markupEnd(line, start));
    const word = skippedEnd ? undefined : scanWord(line, start);
    next = skippedEnd ?? word?.end ?? line.length;
    if (!word || next === LOOKAHEAD) continue;
    // "--" and "de" are moves, but no evidence of a game.
    const letter = word.kind === 'move' && !/[1-8O0]/.test(line.slice(start, next)) ? undefined : SHAPES[word.kind];
    if (letter) starts.push(at + start);
    shape += letter ?? '';
  }
  const nextLine = skipSpaces(window, end);
  return { shape, starts, isHeading: startsTag(window, nextLine) || !!matchEnd(UNDERLINE, window, nextLine) };
}

/** Outside a game: where moves begin on the line at `at`, if they do. A title may well mention moves. */
export function movesStart(text: string, at: number): number | undefined {
  const { shape, starts, isHeading } = sampleLine(text, at);
  if (/^n*m[nm]*(?:r|$)/.test(shape)) return shape === 'm' && isHeading ? undefined : at;
  if (isHeading && !shape.includes('r')) return undefined;
  if (/^(?:n.*m.*[mr]|mmm)/.test(shape) || matchEnd(DESCRIPTIVE_START, text, at)) return at;
  const afterLabel = /nmn?m[nm]*(?:r|$)/.exec(shape);
  const start = afterLabel ? starts[afterLabel.index] : undefined;
  return start !== undefined && /^1\D/.test(text.slice(start, start + 2)) ? start : undefined;
}

/** A caption such as "White to play and win" may stand between a position and its moves. */
const MAX_CAPTION_LINES = 2;

/** Whether moves are what comes next after `from`, and not tags, another position or nothing. */
export function movesFollow(text: string, from: number): boolean {
  const window = text.slice(from, from + LOOKAHEAD);
  for (let at = 0, lines = 0; lines <= MAX_CAPTION_LINES; ) {
    at = skipSpaces(window, at);
    if (at === window.length || startsTag(window, at) || fenIndexIn(window.slice(at, lineEnd(window, at))) >= 0)
      return false;
    if (movesLabelEnd(window, at)) return true;
    const end = window[at] === '{' ? scanComment(window, at).end : markupEnd(window, at);
    if (end === window.length) return window[at] === '{';
    if (!end && (movesStart(window, at) !== undefined || /^n?mr?$/.test(sampleLine(window, at).shape))) return true;
    if (!end) lines++;
    at = end ?? lineEnd(window, at);
  }
  return false;
}

/** Inside a game: whether the line that starts with the unknown word at `at` is a remark and not broken moves. */
export function isRemark(text: string, at: number): boolean {
  const { shape } = sampleLine(text, at);
  const isMistypedMove = /^(?:[A-Za-z]{1,3}[-x]?[A-Za-z]{0,2}\d|[1-8]{4} [1-8]{4})/.test(text.slice(at, at + 9));
  return !isMistypedMove && !/nm|mm|^u*r$/.test(shape);
}

/** Prose runs to the end of its line, or to a game glued onto it. */
export function proseEnd(text: string, at: number): number {
  PROSE_END.lastIndex = at + 1;
  return skipSpacesBack(text, PROSE_END.exec(text)?.index ?? text.length);
}

/** A remark in parentheses after a result may hold moves and run over several lines. */
export function asideEnd(text: string, at: number): number {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(at, at + LOOKAHEAD).matchAll(/[()]|[\r\n]\[/g)) {
    if (mark.length > 1) break;
    depth += mark === '(' ? 1 : -1;
    if (depth === 0) return at + index + 1;
  }
  return proseEnd(text, at);
}
