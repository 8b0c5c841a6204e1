// A plain game is flawless and in export format, with any comments, glyphs and variations. Nearly every game of a
// database is, and the core reads those. It gives up at anything else, and leaves that to the lexer.

import type { Move } from '../../chess/move';
import { packedAt } from '../../chess/packed';
import { Position } from '../../chess/position';
import { matchEnd, skipSpaces } from '../../text/spacing';
import type { Game, Result } from '../game';
import { parseGlyph } from '../glyphs';
import { reader, TOKEN_WORDS } from './core';
import { LineBuilder } from './line-builder';

export type Moves = Pick<Game, 'mainLine' | 'result' | 'hasStandardSan'>;

export interface PlainGame {
  readonly tagsLength: number;
  readonly end: number;
  readonly result: Result;
  readonly hasVariations: boolean;
}

const TAGS =
  /\[Event "[^"\\\r\n]*"\]\r?\n(?:\[(?!Event |FEN |Variant "(?!Standard"))[a-z]\w* "[^"\\\r\n]*"\]\r?\n){0,100}/iy;
const NEXT_GAME = '\n[Event "';
const ENDING = /(?<=[ \r\n})])(1-0|0-1|1\/2-1\/2|\*)[ \r\n]*$/y;

/** The kinds of core/read/tokens.ts. */
const [MOVE, COMMENT, GLYPH, OPEN] = [0, 1, 2, 3];

/** Has the core read the moves, and gives the result after them. */
function readTokens(movetext: string, start: Position): Game['result'] {
  const at = reader().read(movetext, start);
  if (at === undefined) return undefined;
  ENDING.lastIndex = at;
  const value = ENDING.exec(movetext)?.[1] as Result | undefined;
  return value && { start: at, end: at + value.length, value };
}

/** The plain game from the usual start at `start`, if another follows it. That game's first tag settles the end. */
export function findPlainGame(text: string, start: number): PlainGame | undefined {
  const tagsEnd = matchEnd(TAGS, text, start);
  const end = tagsEnd && text.indexOf(NEXT_GAME, tagsEnd) + 1;
  const result = end && readTokens(text.slice(skipSpaces(text, tagsEnd), end), Position.start());
  if (!result) return undefined;
  return {
    tagsLength: tagsEnd - start,
    end,
    result: result.value,
    hasVariations: reader().core.hasVariations.value !== 0,
  };
}

/** The tree of a game whose text is plain from `at` to its end. */
export function readPlainMoves(text: string, at: number, first: Position): Moves | undefined {
  const result = readTokens(text.slice(at), first);
  if (!result) return undefined;
  const { tokens, tokenCount, textAddress, core } = reader();
  const shift = at - textAddress;
  const enclosing: LineBuilder[] = [];
  let current = new LineBuilder(at, first, 0);
  let end = at;
  for (let token = 0; token < tokenCount * TOKEN_WORDS; token += TOKEN_WORDS) {
    const kind = tokens[token];
    const start = (tokens[token + 1] as number) + shift;
    end = (tokens[token + 2] as number) + shift;
    if (kind === MOVE) {
      const before = current.position as Position;
      const numberStart = (tokens[token + 4] as number) + shift;
      const number =
        numberStart < start ? { start: numberStart, end: (tokens[token + 5] as number) + shift } : undefined;
      const after = before.followedBy(packedAt(tokens, token + 6));
      current.addMove(tokens[token + 3] as Move, before, after, start, end, number);
    } else if (kind === COMMENT)
      current.addComment({ start, end, kind: 'brace', text: text.slice(start + 1, end - 1) });
    else if (kind === GLYPH) current.addGlyph({ start, end, nag: parseGlyph(text.slice(start, end)) ?? 0 });
    else if (kind === OPEN && current.last) {
      enclosing.push(current);
      current = current.branch(start, current.last);
    } else {
      current.finish(end);
      current = enclosing.pop() ?? current;
    }
  }
  current.finish(end);
  return {
    mainLine: current.line,
    result: { start: at + result.start, end: at + result.end, value: result.value },
    hasStandardSan: core.hasStandardSan.value !== 0,
  };
}
