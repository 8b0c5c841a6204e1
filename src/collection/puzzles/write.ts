// Puzzles as ordinary PGN: a FEN tag, the solver to move, the answer as the main line, and its rivals as variations.

import { ideaOf } from '../../analysis/explain/comment';
import { isCheckmate } from '../../analysis/explain/geometry';
import { asNumbered } from '../../analysis/explain/numbering';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { VERDICT_GLYPHS } from '../../analysis/verdict';
import { makeFen } from '../../chess/fen/fen';
import { makeNumberedLine } from '../../chess/notation/san';
import { sideName } from '../../chess/piece';
import { clampedCentipawns } from '../../chess/score';
import { makeStandardPgn } from '../../pgn/convert/standard-pgn';
import type { Game } from '../../pgn/game';
import { makeTags } from '../../pgn/lex/tag';
import { parseGame } from '../../pgn/read/parse';
import { knownDate, knownTag } from '../../pgn/tree';
import { finish } from '../../text/steps';
import { counted } from '../../text/words';
import { PUZZLE_TAG } from '../header';
import { placeIn, type ReviewedGame } from '../insights/reviews';
import { findPuzzles, type Puzzle, type PuzzleOptions } from './find';

/** Those that name the game. Its result is left out, as a puzzle's moves do not lead to it. */
const KEPT_TAGS = ['Event', 'Site', 'Date', 'Round', 'White', 'Black', 'WhiteElo', 'BlackElo', 'Link'];

const LICHESS_CHAPTERS = 64;

/** In centipawns. */
const LEAST_WIN = 250;
const LEAST_ADVANTAGE = 80;

/** Absent where there is only a mistake to avoid, which many moves do. */
function taskOf({ score, moves, isClear, mistake }: Puzzle): string | undefined {
  const end = mistake.node.before.playAll(moves);
  if (isCheckmate(end)) return `mate in ${(moves.length + 1) / 2}`;
  if (!isClear) return undefined;
  const lead = clampedCentipawns(score);
  return lead >= LEAST_WIN ? 'win' : lead >= LEAST_ADVANTAGE ? 'get the better game' : 'hold the position';
}

/** The user's words must not end the comment, or pass for a command. */
const makeComment = (words: string): string => `{${words.replace(/[{[]/g, '(').replace(/[}\]]/g, ')')}}`;

const playersOf = (game: Game): string => `${knownTag(game, 'White') ?? '?'} - ${knownTag(game, 'Black') ?? '?'}`;

function makePuzzle(puzzle: Puzzle, { source, game }: ReviewedGame, fileName: string): string {
  const { node, color, verdict, reason } = puzzle.mistake;
  const start = asNumbered(game, node);
  const occasion = [playersOf(game), knownTag(game, 'Event'), knownDate(game)].filter(Boolean).join(', ');
  const tags = makeTags({
    ...Object.fromEntries(KEPT_TAGS.map((name) => [name, knownTag(game, name)])),
    ChapterName: `${playersOf(game)}, move ${start.fullmoves}`,
    Orientation: color,
    [PUZZLE_TAG]: `${fileName.replace(/\p{Cc}/gu, ' ')}:${placeIn(source, node.start).line}`,
    Variant: start.isChess960 ? 'Chess960' : undefined,
    FEN: makeFen(start),
  });
  const { moves, rivals } = puzzle;
  const isError = verdict !== undefined && moves[0] !== node.move;
  const played = makeNumberedLine(start, [node.move]) + (isError ? VERDICT_GLYPHS[verdict].symbol : '');
  // A reason's moves are in the game's letters, and what a move missed is the answer itself.
  const why = isError && reason?.direction === 'allows' && game.letters === 'english' ? ` It ${ideaOf(reason)}.` : '';
  const task = taskOf(puzzle);
  const asksForBetter = isError && !task;
  const question = asksForBetter ? `. Find a better move than ${played}` : task ? ` and ${task}.` : '.';
  const movetext = [
    makeComment(`${sideName(color)} to play${question} From ${occasion}.`),
    makeNumberedLine(start, moves.slice(0, 1)),
    ...rivals.map((move) => `(${makeNumberedLine(start, [move])} {Also good.})`),
    asksForBetter ? `(${played})` : '',
    makeNumberedLine(start.playAll(moves.slice(0, 1)), moves.slice(1)),
    makeComment(`The game went ${played}${why}`),
  ];
  const written = parseGame(`${tags}\n${movetext.join(' ')} *`, { letters: 'english' });
  return finish(makeStandardPgn(written, start));
}

export interface WrittenPuzzle {
  /** Of its position. */
  readonly key: string;
  readonly text: string;
}

/** The puzzles of one game. */
export async function makePuzzles(
  reviewed: ReviewedGame,
  reviewer: Reviewer,
  fileName: string,
  options: PuzzleOptions = {},
): Promise<WrittenPuzzle[]> {
  const puzzles = await findPuzzles(reviewed, reviewer, options);
  return puzzles.map((puzzle) => ({
    key: puzzle.mistake.node.before.key,
    text: makePuzzle(puzzle, reviewed, fileName),
  }));
}

/** Writes each position once, however often the mistake was repeated. */
export class PuzzleWriter {
  private readonly positions = new Set<string>();
  private games = 0;

  constructor(private readonly options: PuzzleOptions = {}) {}

  get count(): number {
    return this.positions.size;
  }

  /** What to tell the user at the end. */
  get words(): string {
    const games = counted(this.games, 'game');
    const lack = this.options.oneAnswer ? 'had one clear answer' : 'was made while the game was still open';
    if (this.count === 0) return `No puzzles: no mistake in ${games} ${lack}.`;
    const limit = this.count > LICHESS_CHAPTERS ? ` A Lichess study holds ${LICHESS_CHAPTERS}.` : '';
    return `${counted(this.count, 'puzzle')} from ${games}.${limit}`;
  }

  /** The text for the puzzles of one game. */
  write(puzzles: readonly WrittenPuzzle[]): string {
    this.games++;
    let text = '';
    for (const puzzle of puzzles) {
      if (!this.positions.has(puzzle.key)) text += puzzle.text;
      this.positions.add(puzzle.key);
    }
    return text;
  }
}
