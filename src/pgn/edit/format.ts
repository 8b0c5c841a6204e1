import { commonEnds, type Edit } from '../../text/edit';
import { followsBlankLine, indentStart, skipSpaces } from '../../text/spacing';
import { forEachInSteps, type Steps } from '../../text/steps';
import type { Game, MoveNode } from '../game';
import { type Token, type TokenKind, tokens } from '../lex/lexer';
import { bookNumberShift } from '../read/numbering';
import { parseGameInSteps } from '../read/parse';
import { splitGamesInSteps } from '../read/split';
import { allMoves, hasErrors } from '../tree';
import { fillRows, respaced, unbreakable } from './wrap';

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
export function* formatGame(game: Game, { width, lineEnd, isLast }: FormatOptions): Steps<string | undefined> {
  if (!game.start || hasErrors(game) || game.problems.some(({ code }) => code === 'brace-in-comment')) return undefined;
  const written = yield* tokensOf(game);
  const nodes = new Map<number, MoveNode>();
  yield* forEachInSteps(allMoves(game), (node) => nodes.set(node.start, node));
  const parts: string[] = [];
  yield* forEachInSteps(wordsOf(game, written, nodes, width), (part) => parts.push(part));
  const text = ((yield* fillRows(parts.join('').trimStart(), width)) + (isLast ? '\n' : '\n\n')).replaceAll(
    '\n',
    lineEnd,
  );
  return text === game.text || (yield* readsTheSame(game, written, text)) ? text : undefined;
}

/** No edit, or one from the first line that differs. A cut inside a line could split a CRLF or a surrogate pair. */
export function editsBetween(before: string, after: string): Edit[] {
  if (after === before) return [];
  const start = before.slice(0, commonEnds(before, after).head).lastIndexOf('\n') + 1;
  return [{ start, end: before.length, text: after.slice(start) }];
}

/** All but the move numbers, which are written afresh. */
function* tokensOf({ text }: Game): Steps<Token[]> {
  const kept: Token[] = [];
  yield* forEachInSteps(tokens(text), (token) => token.kind !== 'number' && kept.push(token));
  return kept;
}

/** Each token with the gap before it. `nodes` holds each move by its offset. */
function* wordsOf(
  game: Game,
  written: Token[],
  nodes: ReadonlyMap<number, MoveNode>,
  width: number,
): Generator<string> {
  const shift = bookNumberShift(game);
  const movesStart = written.findLast(({ kind }) => kind === 'tag')?.end ?? 0;
  let previous: Token | undefined;
  let afterMove = false;
  for (const token of written) {
    const text = game.text.slice(token.start, token.end).replace(/\r\n?/g, '\n');
    const isInMoves = token.start >= movesStart && token.start <= (game.result?.start ?? game.text.length);
    const gap = isInMoves ? gapInMoves(game.text, previous, token) : gapOutsideMoves(game.text, previous, token);
    const node = nodes.get(token.start);
    if (isInMoves && text.startsWith('{')) yield gap + respaced(text, width);
    else yield gap + unbreakable(node ? numberOf(node, shift, afterMove) + text : text);
    afterMove = token.kind === 'move' || (afterMove && (token.kind === 'glyph' || token.kind === 'filler'));
    previous = token;
  }
}

function numberOf({ before }: MoveNode, shift: number, afterMove: boolean): string {
  if (before.turn === 'white') return `${before.fullmoves + shift}. `;
  return afterMove ? '' : `${before.fullmoves + shift}... `;
}

/** The gap that the text has before a token. */
function gapAsWritten(text: string, { start }: Token): string {
  if (followsBlankLine(text, start)) return '\n\n';
  return indentStart(text, start) === undefined ? ' ' : '\n';
}

function gapOutsideMoves(text: string, previous: Token | undefined, token: Token): string {
  if (token.kind === 'tag' && previous?.kind === 'tag') return '\n';
  const gap = gapAsWritten(text, token);
  return gap === ' ' && (token.kind === 'tag' || previous?.kind === 'tag') ? '\n' : gap;
}

const OWN_LINE: readonly (TokenKind | undefined)[] = ['prose', 'escape'];

function gapInMoves(text: string, previous: Token | undefined, token: Token): string {
  if (!previous || previous.kind === 'tag') return '\n\n';
  if (previous.kind === 'escape' || text[previous.start] === ';') return '\n';
  if (OWN_LINE.includes(token.kind) || OWN_LINE.includes(previous.kind)) {
    return followsBlankLine(text, token.kind === 'prose' ? token.start : skipSpaces(text, previous.end))
      ? '\n\n'
      : '\n';
  }
  if (previous.kind === 'open' || token.kind === 'close') return '';
  const isSuffix = (token.kind === 'glyph' && text[token.start] !== '$') || token.kind === 'filler';
  return isSuffix && previous.end === token.start ? '' : ' ';
}

/** Line breaks help the reader tell moves from prose, so the new layout is read back before it is trusted. */
function* readsTheSame(game: Game, written: Token[], text: string): Steps<boolean> {
  const formatted = yield* parseGameInSteps(text, game);
  if ((yield* splitGamesInSteps(text)).length !== 1 || hasErrors(formatted)) return false;
  return (yield* contentOf(formatted, yield* tokensOf(formatted))) === (yield* contentOf(game, written));
}

function* contentOf(game: Game, written: Token[]): Steps<string> {
  let content = '';
  yield* forEachInSteps(written, ({ kind, start, end }) => {
    content += `${kind}${game.text.slice(start, end).replace(/\s+/g, '')} `;
  });
  yield* forEachInSteps(allMoves(game), ({ move }) => {
    content += `${move} `;
  });
  return content;
}
