// The engine's word on a repertoire's own moves and on an opponent's habits.

import type { MoveReview } from '../../analysis/review';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import type { Meter } from '../../analysis/run-games';
import type { History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { makeNumberedLine } from '../../chess/notation/san';
import { Position } from '../../chess/position';
import { makeTags } from '../../pgn/lex/tag';
import { startTags } from '../../pgn/read/header';
import type { Habit } from './compare';
import type { Repertoire, Route } from './repertoire';

/** The reviews of moves, by position, so they outlast any edit. */
export class Verdicts {
  private readonly byMove = new Map<string, MoveReview>();

  on(position: Position, move: Move): MoveReview | undefined {
    return this.byMove.get(`${position.key} ${move}`);
  }

  /** Each line is reviewed as a game, so the store keeps it, and a later run searches only the lines that changed. */
  async judge(lines: readonly History[], reviewer: Reviewer, meter?: Meter): Promise<void> {
    const games = lines.map((line) => ({ ...line, text: asGame(line) }));
    for await (const outcome of reviewer.reviewAll(games, { letters: 'english' }, { meter, weightOf })) {
      if (outcome.kind === 'skipped') continue;
      for (const [ply, { before, move }] of outcome.job.bare.mainLine.moves.entries()) {
        const review = outcome.review.moves[ply];
        if (review) this.byMove.set(`${before.key} ${move}`, review);
      }
    }
  }
}

/** The positions to search. */
export const weightOf = ({ moves }: History): number => moves.length + 1;

const asGame = ({ start, moves }: History): string =>
  `${makeTags(startTags(start))}\n${makeNumberedLine(start, moves)} *`;

/** Lines that hold each own move once, however many chapters and move orders have it. */
export function linesToJudge({ moves, side }: Repertoire): History[] {
  const lines: { start: Position; moves: Move[] }[] = [];
  const endingAt = new Map<Route, (typeof lines)[number]>();
  for (const route of moves) {
    const { previous, move } = route;
    const line = endingAt.get(previous) ?? { start: previous.position, moves: [] };
    if (line.moves.length === 0 && previous.position.turn !== side) continue;
    if (line.moves.push(move) === 1) lines.push(line);
    endingAt.delete(previous);
    endingAt.set(route, line);
  }
  return lines;
}

export const lineOfHabit = ({ before, move }: Habit): History => ({
  start: Position.start().playAll(before),
  moves: [move],
});
