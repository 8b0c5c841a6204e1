// Takes from games what a tree of them needs: their lines of moves, with the results and the notes.

import type { Move } from '../../chess/move';
import { Position } from '../../chess/position';
import type { Comment, Game, Line, ReadOptions, Result } from '../../pgn/game';
import { parseGame } from '../../pgn/read/parse';
import { allLines, movesTo, tagValue } from '../../pgn/tree';
import { Copies } from '../copies';
import type { Filter } from '../filter';
import { type GameHeader, TREE_TAG } from '../header';
import type { Segment } from '../index/segment';
import { type LeftOut, searchFor } from '../search';

export interface MergeOptions extends ReadOptions {
  /** How far to go from a game's start. By default to its end. */
  readonly plies?: number;
  /** The moves of variations count as played in no game, so 1 leaves those out. */
  readonly minGames?: number;
}

/** What an author wrote about one move. */
export interface Notes {
  readonly before: readonly string[];
  readonly nags: readonly number[];
  readonly after: readonly string[];
}

/** A game's main line or one of its variations, from the game's start. */
export interface MergedLine {
  readonly moves: ArrayLike<Move>;
  /** Absent for a variation, a copy of a game and an earlier tree, which bring only their moves and their notes. */
  readonly result?: Result;
  readonly header?: GameHeader;
  /** By the index of the move. */
  readonly notes?: readonly (Notes | undefined)[];
}

/** The lines that start from one position. */
export interface Root {
  readonly start: Position;
  readonly lines: MergedLine[];
  readonly comments: Set<string>;
}

/** These tell of one game's clock or one engine's search, and mean nothing among other games. */
const GAME_COMMAND = /\[\s?%(?:clk|emt|egt|mct|timestamp|eval|evp|pl)\b[^[\]]*\]/g;
/** A tag or a comment with only such commands, or else what may start a note or a variation. */
const TOKEN = new RegExp(
  String.raw`\[\w+ "[^"\n]*"\]|\{\s*(?:${GAME_COMMAND.source}\s*){0,8}\}|([^\w\s.#*+=/-]|[-+=/]{2}|\s[-+=])`,
  'g',
);

/** Far quicker than reading the game, and never false for one with notes. */
function mayHaveNotes(text: string): boolean {
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) if (match[1]) return true;
  return false;
}

/** The counts and pointers of an earlier tree, which would be false in this one. */
const TREE_REMARK = /^(?:\d+\sgames?(?:[:.]|$)|(?:Transposes\sto|Also\sreached\sby)\s\d)/;

function wordsOf(game: Game, comments: readonly Comment[]): string[] {
  const words = comments.flatMap(({ text }) => text.replace(GAME_COMMAND, ' ').trim() || []);
  return words.filter((each) => !TREE_REMARK.test(each) || tagValue(game, TREE_TAG) === undefined);
}

function linesOf(game: Game, plies: number): MergedLine[] {
  const lineOf = ({ moves: own, comments, parent }: Line): MergedLine => {
    const moves = movesTo(own[0]).slice(0, -1);
    const notes: Notes[] = [];
    for (const node of own.slice(0, Math.max(0, plies - moves.length))) {
      const before = parent && node.index === 0 ? wordsOf(game, comments) : [];
      const [nags, after] = [node.glyphs.map(({ nag }) => nag), wordsOf(game, node.comments)];
      if (before.length + nags.length + after.length > 0) notes[moves.length] = { before, nags, after };
      moves.push(node.move);
    }
    return { moves: moves.slice(0, plies), notes };
  };
  return allLines(game).map(lineOf);
}

/** Gathers the games that pass a filter. Moves come from the index, and only games with notes are read. */
export class LineGatherer {
  readonly leftOut: LeftOut = { copies: 0, undated: 0 };
  private readonly byStart = new Map<string, Root>();
  private readonly seen = new Copies();
  private readonly search: ReturnType<typeof searchFor>;

  constructor(
    filter: Filter,
    private readonly options: MergeOptions,
  ) {
    this.search = searchFor(filter, { keepsCopy: () => true, leftOut: this.leftOut });
  }

  get roots(): Root[] {
    return [...this.byStart.values()];
  }

  add(segment: Segment, readTexts: (games: readonly number[]) => string[]): void {
    const { plies = Infinity } = this.options;
    const games = this.search(segment).map(({ game }) => game);
    const texts = readTexts(games);
    for (const [index, game] of games.entries()) {
      const [stored, text = ''] = [segment.mainLineOf(game, plies), texts[index]];
      // An earlier tree brings its moves and notes, and a puzzle nothing.
      const isDerived = segment.isDerived(game);
      if (!stored?.moves.length || (isDerived && !text.includes(TREE_TAG))) continue;
      // The index does not know the number of a set-up's first move.
      const read = stored.start !== Position.start() || mayHaveNotes(text) ? parseGame(text, this.options) : undefined;
      const [main, ...variations] = read ? linesOf(read, plies) : [];
      const root = this.rootAt(read?.start ?? stored.start);
      const isCopy = segment.isCopy(game, this.seen);
      if (isCopy) this.leftOut.copies++;
      const header = isCopy || isDerived ? undefined : segment.headerOf(game);
      root.lines.push({ moves: (main ?? stored).moves, notes: main?.notes, result: header?.result, header });
      for (const line of variations) root.lines.push(line);
      for (const words of read ? wordsOf(read, read.mainLine.comments) : []) root.comments.add(words);
    }
  }

  private rootAt(start: Position): Root {
    const root = this.byStart.get(start.key) ?? { start, lines: [], comments: new Set<string>() };
    this.byStart.set(start.key, root);
    return root;
  }
}
