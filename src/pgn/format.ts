import type { Edit, Game, MoveNode } from './game';
import { type Token, type TokenKind, tokens } from './lexer';
import { numberValue } from './numbering';
import { parseGame } from './parse';
import { followsBlankLine, indentStart, skipSpaces } from './spacing';
import { splitGames } from './split';
import { allMoves, hasErrors, tagValue } from './tree';
import { commentWords, type Gap, type Word, wrap } from './wrap';

export interface FormatOptions {
  readonly width: number;
  readonly lineEnd: '\n' | '\r\n';
  /** Every other game is followed by a blank line. */
  readonly isLast: boolean;
}

/**
 * Puts each tag on a line, rewraps the moves and numbers them afresh. Only white space and move numbers change.
 * Undefined for a game that is left alone: one that can't be read in full, or that would then read differently.
 */
export function formatGame(game: Game, { width, lineEnd, isLast }: FormatOptions): string | undefined {
  if (!game.start || hasErrors(game) || game.problems.some(({ code }) => code === 'brace-in-comment')) return undefined;
  const text = (wrap(wordsOf(game, width), width) + (isLast ? '\n' : '\n\n')).replaceAll('\n', lineEnd);
  return text === game.text || readsTheSame(game, text) ? text : undefined;
}

/** No edit, or one from the first line that differs. A cut inside a line could split a CRLF or a surrogate pair. */
export function editsBetween(before: string, after: string): Edit[] {
  if (after === before) return [];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = before.slice(0, same).lastIndexOf('\n') + 1;
  return [{ start, end: before.length, text: after.slice(start) }];
}

function wordsOf(game: Game, width: number): Word[] {
  const all = [...tokens(game.text)];
  const nodes = new Map(allMoves(game).map((node) => [node.start, node]));
  const shift = numberShift(game);
  const movesStart = all.findLast(({ kind }) => kind === 'tag')?.end ?? 0;
  const words: Word[] = [];
  let previous: Token | undefined;
  let afterMove = false;
  for (const token of all) {
    if (token.kind === 'number') continue;
    const text = game.text.slice(token.start, token.end).replace(/\r\n?/g, '\n');
    const isInMoves = token.start >= movesStart && token.start <= (game.result?.start ?? game.text.length);
    const gap = isInMoves ? gapInMoves(game.text, previous, token) : gapOutsideMoves(game.text, previous, token);
    const node = nodes.get(token.start);
    if (node) words.push({ gap, text: numberOf(node, shift, afterMove) + text });
    else if (isInMoves && text.startsWith('{')) for (const word of commentWords(text, gap, width)) words.push(word);
    else words.push({ gap, text });
    afterMove = token.kind === 'move' || (afterMove && (token.kind === 'glyph' || token.kind === 'filler'));
    previous = token;
  }
  return words;
}

/** A game from a FEN may be numbered as in the book that it came from, whatever the FEN says. */
function numberShift(game: Game): number {
  const [first] = game.mainLine.moves;
  if (!first?.number || tagValue(game, 'FEN') === undefined) return 0;
  const written = numberValue(game.text, first.number);
  return written > 1 ? written - first.before.fullmoves : 0;
}

function numberOf({ before }: MoveNode, shift: number, afterMove: boolean): string {
  if (before.turn === 'white') return `${before.fullmoves + shift}. `;
  return afterMove ? '' : `${before.fullmoves + shift}... `;
}

/** The gap that the text has before a token. */
function gapAsWritten(text: string, { start }: Token): Gap {
  if (followsBlankLine(text, start)) return 'paragraph';
  return indentStart(text, start) === undefined ? 'space' : 'line';
}

function gapOutsideMoves(text: string, previous: Token | undefined, token: Token): Gap {
  if (token.kind === 'tag' && previous?.kind === 'tag') return 'line';
  const gap = gapAsWritten(text, token);
  return gap === 'space' && (token.kind === 'tag' || previous?.kind === 'tag') ? 'line' : gap;
}

const OWN_LINE: readonly (TokenKind | undefined)[] = ['prose', 'escape'];

function gapInMoves(text: string, previous: Token | undefined, token: Token): Gap {
  if (!previous || previous.kind === 'tag') return 'paragraph';
  if (previous.kind === 'escape' || text[previous.start] === ';') return 'line';
  if (OWN_LINE.includes(token.kind) || OWN_LINE.includes(previous.kind)) {
    return followsBlankLine(text, token.kind === 'prose' ? token.start : skipSpaces(text, previous.end))
      ? 'paragraph'
      : 'line';
  }
  if (previous.kind === 'open' || token.kind === 'close') return 'none';
  const isSuffix = (token.kind === 'glyph' && text[token.start] !== '$') || token.kind === 'filler';
  return isSuffix && previous.end === token.start ? 'none' : 'space';
}

/** Line breaks help the reader tell moves from prose, so the new layout is read back before it is trusted. */
function readsTheSame(game: Game, text: string): boolean {
  const formatted = parseGame(text);
  return splitGames(text).length === 1 && !hasErrors(formatted) && contentOf(formatted) === contentOf(game);
}

function contentOf(game: Game): string {
  const words = [...tokens(game.text)]
    .filter(({ kind }) => kind !== 'number')
    .map(({ kind, start, end }) => kind + game.text.slice(start, end).replace(/\s+/g, ''));
  return [...words, ...allMoves(game).map(({ move }) => move)].join(' ');
}
