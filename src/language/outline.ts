import { makeMoveNumber } from '../chess/notation/san';
import type { Comment, Game, Line, Problem } from '../pgn/game';
import { type GameTitle, titleOf } from '../pgn/title';
import type { Range } from '../text/edit';
import { STEP_SIZE, type Steps } from '../text/steps';
import type { DocumentGames } from './document-games';

export interface Variation extends Range {
  /** Its first move, such as `12... Nf6`. */
  readonly name: string;
  /** 1 for an alternative to a move of the main line. */
  readonly depth: number;
}

/** What the editor shows of a game without its tree, which is too large to keep for every game of a file. */
export interface Summary {
  readonly title: GameTitle;
  /** The game without the blank lines around it. */
  readonly body: Range;
  /** In the order of the text, so each follows the one that holds it. */
  readonly variations: readonly Variation[];
  /** The comments that run over several lines. */
  readonly longComments: readonly Range[];
  readonly problems: readonly Problem[];
}

/** A summary, and the offset in its document from which its ranges count. */
export interface PlacedSummary {
  readonly offset: number;
  readonly summary: Summary;
}

export function bodyOf({ text, tags }: Game): Range {
  const end = text.trimEnd().length;
  return { start: tags[0]?.start ?? Math.min(end, text.length - text.trimStart().length), end };
}

export function* summarise(game: Game): Steps<Summary> {
  const variations: Variation[] = [];
  const longComments: Range[] = [];
  const noteComments = (comments: readonly Comment[]): void => {
    for (const { start, end, text } of comments) if (text.includes('\n')) longComments.push({ start, end });
  };
  const lines: [Line, number][] = [[game.mainLine, 0]];
  let seen = 0;
  for (const [{ start, end, comments, moves }, depth] of lines) {
    const [first] = moves;
    if (first && depth > 0) {
      const name = `${makeMoveNumber(first.before)} ${game.text.slice(first.start, first.end)}`;
      variations.push({ start, end, depth, name });
    }
    noteComments(comments);
    for (const move of moves) {
      noteComments(move.comments);
      for (const variation of move.variations) lines.push([variation, depth + 1]);
      if (++seen % STEP_SIZE === 0) yield;
    }
  }
  variations.sort((a, b) => a.start - b.start);
  return { title: titleOf(game), body: bodyOf(game), variations, longComments, problems: game.problems };
}

const summaries = new WeakMap<Range, Summary>();

/** Summarises every game, parsing only those that are new since the last time. */
export function* overviewOf(games: DocumentGames): Steps<PlacedSummary[]> {
  // Scanning is quick, and doing it first spares a hover far down the file from doing it all at once.
  yield* games.scanPast();
  const overview: PlacedSummary[] = [];
  for (let span = games.findSpan(0); span; span = games.findSpan(overview.length)) {
    let summary = summaries.get(span);
    if (!summary) {
      summary = yield* summarise((yield* games.read(overview.length)).game);
      summaries.set(span, summary);
    }
    overview.push({ offset: span.start, summary });
    yield;
  }
  return overview;
}
