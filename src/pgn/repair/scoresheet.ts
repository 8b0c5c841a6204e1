import type { Letters } from '../../chess/notation/letters';
import type { TrustsCase } from '../../chess/notation/read-move';
import { parseWrittenMove, type WrittenMove } from '../../chess/notation/syntax';
import type { Position } from '../../chess/position';
import type { Range } from '../../text/edit';
import type { Game, Line } from '../game';
import { caseJudgeFor } from '../lex/letter-case';
import { Lexer } from '../lex/lexer';
import { numberSaysBlack, numberValue } from '../read/numbering';
import { placeAt } from '../tree';

/** One move as it is written, legal or not. */
export interface Entry extends Range {
  /** Absent for a word that is no move in any position. */
  readonly written?: WrittenMove;
  readonly number?: Range;
  /** The ply that its number claims. */
  readonly claimedPly?: number;
  /** The move numbers in its variations. */
  readonly innerNumbers: Range[];
  /** The moves and parentheses of its variations, in the order of the text. */
  readonly innerMoves: (WrittenMove | 'open' | 'close')[];
}

/** The moves of one line from some way before its bad move, with comments left out. */
export interface Scoresheet {
  readonly text: string;
  readonly entries: readonly Entry[];
  /** The position before each entry, up to and including the bad one. */
  readonly positions: readonly Position[];
  readonly bad: number;
  /** False if the line goes on past the last entry. */
  readonly isWhole: boolean;
  readonly letters: Letters;
  readonly trustsCase: TrustsCase;
}

/** In plies. A slip can go unnoticed for as long as the misplaced piece stands still. */
const LOOK_BACK = 120;
const MAX_ENTRIES = 600;
const MAX_TOKENS = 20_000;

export const plyOf = (position: Position): number => position.fullmoves * 2 + (position.turn === 'black' ? 1 : 0);

function readEntries(
  { text, letters }: Game,
  from: number,
  isVariation: boolean,
): { entries: Entry[]; isWhole: boolean } {
  const lexer = new Lexer(text, from);
  lexer.phase = 'moves';
  const entries: Entry[] = [];
  let number: Range | undefined;
  for (let tokens = 0, depth = 0; lexer.next(); tokens++) {
    const { kind, start, end } = lexer;
    if (kind === 'tag' || (depth === 0 && (isVariation ? kind === 'close' : kind === 'result'))) break;
    if (tokens === MAX_TOKENS || entries.length === MAX_ENTRIES) return { entries, isWhole: false };
    depth = lexer.depth;
    const inner = kind === 'move' && depth > 0 ? parseWrittenMove(text.slice(start, end), letters) : undefined;
    if (inner) entries.at(-1)?.innerMoves.push(inner);
    else if (kind === 'open' || kind === 'close') entries.at(-1)?.innerMoves.push(kind);
    else if (kind === 'number' && depth > 0) entries.at(-1)?.innerNumbers.push({ start, end });
    else if (kind === 'number') number = { start: number?.start ?? start, end };
    else if (depth === 0 && (kind === 'move' || kind === 'unknown')) {
      const claimedPly = (number && numberValue(text, number) * 2 + Number(numberSaysBlack(text, number))) || undefined;
      entries.push({
        start,
        end,
        written: kind === 'move' ? parseWrittenMove(text.slice(start, end), letters) : undefined,
        number,
        claimedPly,
        innerNumbers: [],
        innerMoves: [],
      });
    }
    if (kind !== 'number' && kind !== 'filler') number = undefined;
  }
  return { entries, isWhole: true };
}

/** Where the number before the line's first, bad, move starts. */
const firstEntryStart = (text: string, line: Line, badAt: number): number =>
  badAt - (/\d+[.…\s]*$/.exec(text.slice(Math.max(line.start, badAt - 12), badAt))?.[0].length ?? 0);

/** The scoresheet of the line whose reading stopped at `offset`, if one did. */
export function scoresheetAt(game: Game, offset: number): Scoresheet | undefined {
  const { text } = game;
  const { line } = placeAt(game, offset);
  const badPosition = line.moves.at(-1)?.after ?? line.parent?.before ?? game.start;
  if (line.unread?.start !== offset || !badPosition) return undefined;
  const read = line.moves.slice(-LOOK_BACK);
  const from = read[0] ? (read[0].number ?? read[0]).start : firstEntryStart(text, line, offset);
  const { entries, isWhole } = readEntries(game, from, line.parent !== undefined);
  if (entries[read.length]?.start !== offset) return undefined;
  const positions = [...read.map(({ before }) => before), badPosition];
  return { text, entries, positions, bad: read.length, isWhole, letters: game.letters, trustsCase: caseJudgeFor(text) };
}
