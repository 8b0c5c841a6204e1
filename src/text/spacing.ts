import { INVISIBLES } from './characters';

const RARE_SPACE = new RegExp(`[\\s${INVISIBLES}\\x85]`);

const LF = 10;
const CR = 13;

export const isLineBreak = (code: number): boolean => code === LF || code === CR;

export function isSpace(code: number): boolean {
  if (code > 32 && code < 127) return false;
  return code === 32 || isLineBreak(code) || RARE_SPACE.test(String.fromCharCode(code));
}

export function skipSpaces(text: string, from: number): number {
  let at = from;
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** Where the spaces that end at `to` begin. */
export function skipSpacesBack(text: string, to: number): number {
  let at = to;
  while (at > 0 && isSpace(text.charCodeAt(at - 1))) at--;
  return at;
}

/** The first one in a text: LF, CRLF or CR. */
export const lineBreakOf = (text: string): string | undefined => /\r\n?|\n/.exec(text)?.[0];

const LINE_BREAK = /[\r\n]/g;

export function lineEnd(text: string, from: number): number {
  LINE_BREAK.lastIndex = from;
  return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
}

/** The start of the line, if only spaces come before `at` on it. */
export function indentStart(text: string, at: number): number | undefined {
  let start = at;
  while (start > 0 && !isLineBreak(text.charCodeAt(start - 1))) {
    if (!isSpace(text.charCodeAt(--start))) return undefined;
  }
  return start;
}

export function followsBlankLine(text: string, at: number): boolean {
  const gap = text.slice(skipSpacesBack(text, at), at);
  const lineBreak = gap.includes('\n') ? '\n' : '\r';
  return gap.indexOf(lineBreak) !== gap.lastIndexOf(lineBreak);
}

/** Where a sticky pattern's match at `at` ends. */
export function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
