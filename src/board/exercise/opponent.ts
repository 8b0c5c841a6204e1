// The engine as an opponent. A weaker one looks less far ahead and misjudges its choices a little, so that it errs as
// a player does, and not by giving a queen away between two perfect moves.
import { currentPosition, type History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { scoreFor } from '../../chess/score';
import { type Engine, type Limits, rankOfScore } from '../../engine/engine';
import type { Strength } from '../protocol';

interface Level {
  readonly limits: Limits;
  /** How many of the best moves it thinks of. */
  readonly lines: number;
  /** In centipawns: by how much it may overrate each. */
  readonly error: number;
}

const LEVELS: Readonly<Record<Strength, Level>> = {
  easy: { limits: { depth: 1 }, lines: 10, error: 500 },
  medium: { limits: { depth: 3 }, lines: 5, error: 160 },
  hard: { limits: { depth: 6 }, lines: 3, error: 50 },
  full: { limits: { movetimeMs: 1000 }, lines: 1, error: 0 },
};

/** The weakest first. */
export const STRENGTHS = Object.keys(LEVELS) as readonly Strength[];

export async function chooseReply(
  engine: Pick<Engine, 'search'>,
  history: History,
  strength: Strength,
  { signal, random = Math.random }: { readonly signal?: AbortSignal; readonly random?: () => number },
): Promise<Move> {
  const { limits, lines, error } = LEVELS[strength];
  const { turn } = currentPosition(history);
  // What the analysis left in the table would lend a short search its depth.
  const analysis = await engine.search({ ...history, limits, lines, fresh: error > 0 }, { signal });
  const [choice] = analysis.lines
    .map(({ score, moves }) => {
      const misjudged = 'cp' in score ? error * random() : 0;
      return { move: moves[0], worth: rankOfScore(scoreFor(turn, score)) + misjudged };
    })
    .sort((one, other) => other.worth - one.worth);
  if (choice?.move === undefined) throw new Error('It found no move.');
  return choice.move;
}
