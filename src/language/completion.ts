import { makeMoveNumber, makeSan } from '../chess/notation/san';
import { type Opening, openingAt } from '../chess/openings';
import type { Position } from '../chess/position';
import type { Game } from '../pgn/game';
import { type Token, tokens } from '../pgn/lex/lexer';
import { parseGame } from '../pgn/read/parse';
import { findTag, placeAt } from '../pgn/tree';
import type { Range } from '../text/edit';
import type { Steps } from '../text/steps';
import { type Document, lineAround } from './document';
import { readGameAt } from './document-games';

/** What may be typed at the cursor, and the text that a choice replaces. */
export type Offers = { readonly range: Range } & (
  | { readonly moves: readonly MoveOffer[] }
  | { readonly tags: readonly TagOffer[]; readonly hasValue: boolean }
);

/** No move or tag name is longer. */
const REACH = 40;

const lengthOf = (pattern: RegExp, text: string): number => pattern.exec(text)?.[0].length ?? 0;

export function* offersAt(document: Document, cursor: number): Steps<Offers> {
  const { before, after } = lineAround(document, cursor, REACH);
  const { game, offset } = (yield* readGameAt(document, cursor)) ?? { offset: 0, game: parseGame('', document) };
  if (/\[\w*$/.test(before)) {
    const start = cursor - lengthOf(/\w*$/, before);
    const hasValue = /^\w*\s*"/.test(after);
    const end = cursor + lengthOf(hasValue ? /^\w*/ : /^\w*\]?/, after);
    return { range: { start, end }, tags: tagsToOffer(game, start - 1 - offset), hasValue };
  }
  const start = cursor - lengthOf(/[\p{L}\d=+#-]*$/u, before);
  const end = cursor + lengthOf(/^[\p{L}\d=+#-]*/u, after);
  // What starts with a digit is a move number or a result.
  const moves = /^\d/.test(document.slice(start, end)) ? [] : movesToOffer(game, start - offset);
  return { range: { start, end: start === cursor ? cursor : end }, moves };
}

export interface MoveOffer {
  readonly san: string;
  /** With its number, where PGN wants one and none is written yet. */
  readonly text: string;
  readonly opening?: Opening;
}

/** The legal moves for a word that begins at `offset`. None in a comment or a tag, or where the position is unknown. */
export function movesToOffer(game: Game, offset: number): MoveOffer[] {
  const previous = tokenBefore(game.text, offset);
  const position = positionFor(game, offset);
  if (!position || (previous && isInside(game.text, previous, offset))) return [];
  const followsMove = previous?.kind === 'move' || previous?.kind === 'glyph';
  const needsNumber = previous?.kind !== 'number' && (position.turn === 'white' || !followsMove);
  return position.legalMoves().map((move) => {
    const san = makeSan(position, move, game.letters);
    const text = needsNumber ? `${makeMoveNumber(position)} ${san}` : san;
    return { san, text, opening: openingAt(position.play(move)) };
  });
}

function positionFor(game: Game, offset: number): Position | undefined {
  if (offset < (game.tags.at(-1)?.end ?? 0) || offset > (game.result?.start ?? offset)) return undefined;
  const { line, node } = placeAt(game, offset);
  if (line.unread && line.unread.start < offset) return undefined;
  // A move that is being retyped is itself the node.
  if (node) return node.start >= offset ? node.before : node.after;
  return line.parent?.before ?? game.start;
}

function tokenBefore(text: string, offset: number): Token | undefined {
  let previous: Token | undefined;
  for (const token of tokens(text)) {
    if (token.start >= offset) break;
    previous = token;
  }
  return previous;
}

/** Text that runs to the end of its line, or is never closed, also holds the offset at its end. */
function isInside(text: string, { kind, start, end }: Token, offset: number): boolean {
  if (kind === 'comment' && text[start] === '{') return offset < end || text[end - 1] !== '}';
  if (kind === 'comment' || kind === 'escape' || kind === 'prose') return !text.slice(end, offset).includes('\n');
  return kind === 'tag' && offset < end;
}

export interface TagOffer {
  readonly name: string;
  readonly meaning: string;
}

/** The seven that every game should have come first, in their standard order. */
const TAGS: Readonly<Record<string, string>> = {
  Event: 'The tournament or match',
  Site: 'The city and country, or a link',
  Date: 'The day the game began, as 1997.05.11',
  Round: 'The round, as 3 or 3.1',
  White: 'The player of White, surname first',
  Black: 'The player of Black, surname first',
  Result: '1-0, 0-1, 1/2-1/2, or * if unfinished',
  WhiteElo: "White's rating",
  BlackElo: "Black's rating",
  WhiteTitle: "White's title, such as GM",
  BlackTitle: "Black's title, such as GM",
  WhiteTeam: "White's team",
  BlackTeam: "Black's team",
  WhiteFideId: "White's FIDE number",
  BlackFideId: "Black's FIDE number",
  ECO: 'The opening code, A00 to E99',
  Opening: "The opening's name",
  Variation: "The name of the opening's variation",
  FEN: 'The position that the game starts from',
  SetUp: '1 where there is a FEN tag',
  Variant: 'Standard or Chess960',
  TimeControl: 'Seconds and increment, as 180+2',
  Termination: 'Why the game ended, such as time forfeit',
  Annotator: 'Who wrote the comments',
  EventDate: 'The day the event began',
  Time: 'The local time at the start, as 14:30:00',
  UTCDate: 'The day the game began, in UTC',
  UTCTime: 'The time at the start, in UTC',
  Board: 'The board in a team match',
  Section: 'The section of the tournament',
  Stage: 'The stage of the event, such as Semifinal',
  PlyCount: 'The number of half-moves',
  Orientation: 'The side to show at the bottom: white or black',
};

/** The common tags that a game does not have yet, for a `[` at `offset`. None inside a comment. */
export function tagsToOffer(game: Game, offset: number): TagOffer[] {
  const previous = tokenBefore(game.text, offset);
  if (previous?.kind === 'comment' && isInside(game.text, previous, offset)) return [];
  // After the moves, a tag begins the next game.
  const isNewGame = offset > (game.result?.start ?? game.mainLine.moves[0]?.start ?? offset);
  const present = isNewGame ? [] : game.tags.filter(({ start }) => start !== offset);
  return Object.entries(TAGS)
    .filter(([name]) => !findTag(present, name))
    .map(([name, meaning]) => ({ name, meaning }));
}
