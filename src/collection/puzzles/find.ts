// Finds the mistakes that make puzzles: those where one move was clearly better than every other.

import { probeLimits } from '../../analysis/assess/effort';
import type { MoveReport } from '../../analysis/report';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import { type Score, scoreFor, winPercent } from '../../chess/score';
import { type EngineLine, PositionRefused } from '../../engine/engine';
import type { LentEngine } from '../../engine/pool';
import { confirmedByChessJs } from '../../pgn/edit/replay';
import type { ReviewedGame } from '../insights/reviews';

export interface Answer {
  /** The solver's moves, with the best replies between them. */
  readonly moves: readonly Move[];
  /** How best play goes on from there, where the solver has a choice. */
  readonly sequel: readonly Move[];
  /** After the first move, from the solver's side. */
  readonly score: Score;
}

export interface Puzzle extends Answer {
  /** The move of the game, which is played from the puzzle's position. */
  readonly mistake: MoveReport;
}

/** At the normal effort. A short search rules most positions out, and a long one must then find the same move. */
const SHORT_NODES = 60_000;
const LONG_NODES = 600_000;

/** In winning percentage: how far the answer must lead the next best move. A blunder loses 15. */
const CLEAR_LEAD = 20;
const PROMISING_LEAD = 14;

/** An answer that leaves the solver worse than this is no fun to find, and one that has a rival better than this no must. */
const LEAST_RESULT = winPercent({ cp: -100 });
const MOST_FOR_RIVAL = winPercent({ cp: 300 });

/** The solver's moves. A mate is followed further, to show it. */
const LONGEST_ANSWER = 3;
const LONGEST_MATE = 5;

const SEQUEL_PLIES = 2;

type Search = (moves: readonly Move[], nodes: number) => Promise<readonly EngineLine[]>;

/** The best line after `moves`, from the solver's side, if no other move comes near it. */
async function onlyGoodLine(search: Search, moves: readonly Move[]): Promise<EngineLine | undefined> {
  const leads = ([best, rival]: readonly EngineLine[], least: number): boolean =>
    best !== undefined && (!rival || winPercent(best.score) - winPercent(rival.score) >= least);
  const short = await search(moves, SHORT_NODES);
  if (!leads(short, PROMISING_LEAD)) return undefined;
  const long = await search(moves, LONG_NODES);
  const [best, rival] = long;
  if (!best || !leads(long, CLEAR_LEAD) || best.moves[0] !== short[0]?.moves[0]) return undefined;
  const isNeeded = !rival || winPercent(rival.score) <= MOST_FOR_RIVAL || isShortMate(best.score);
  return isNeeded && winPercent(best.score) >= LEAST_RESULT ? best : undefined;
}

const isShortMate = (score: Score): boolean => 'mate' in score && score.mate > 0 && score.mate <= LONGEST_MATE;

/** Goes on while each of the solver's moves is the only good one. The position is searched as it stands, with no past. */
async function findAnswer(start: Position, engine: LentEngine, { settings }: Reviewer): Promise<Answer | null> {
  let fresh = true;
  const search: Search = async (moves, nodes) => {
    const limits = probeLimits(nodes, settings.limits);
    const { lines } = await engine.search({ start, moves, limits, lines: 2, algorithm: settings.algorithm, fresh });
    fresh = false;
    return lines.map((line) => ({ moves: line.moves, score: scoreFor(start.turn, line.score) }));
  };
  const first = await onlyGoodLine(search, []);
  if (!first) return null;
  const longest = 2 * (isShortMate(first.score) ? LONGEST_MATE : LONGEST_ANSWER) - 1;
  let moves = first.moves.slice(0, 1);
  let sequel = first.moves.slice(1);
  while (sequel.length > 0 && moves.length < longest) {
    const replied = [...moves, ...sequel.slice(0, 1)];
    const next = outcomeOf(start, replied) ? undefined : await onlyGoodLine(search, replied);
    if (!next) break;
    moves = [...replied, ...next.moves.slice(0, 1)];
    sequel = next.moves.slice(1);
  }
  const answer = { moves, sequel: sequel.slice(0, SEQUEL_PLIES), score: first.score };
  return confirmedByChessJs(start, [...moves, ...answer.sequel]) ? answer : null;
}

/** The puzzles among the mistakes and blunders of the sides that were asked about, in the game's order. */
export async function findPuzzles({ source, report }: ReviewedGame, reviewer: Reviewer): Promise<Puzzle[]> {
  const mistakes = report.moves.filter(
    ({ color, verdict }) => source.sides.includes(color) && verdict && verdict !== 'inaccuracy',
  );
  const puzzles = mistakes.map(async (mistake): Promise<Puzzle[]> => {
    const { before, move } = mistake.node;
    const { answer } = await reviewer.store
      .remember({ puzzle: makeFen(before) }, () => reviewer.pool.lend((engine) => findAnswer(before, engine, reviewer)))
      .catch((error) => (error instanceof PositionRefused ? { answer: null } : Promise.reject(error)));
    return answer && answer.moves[0] !== move ? [{ ...answer, mistake }] : [];
  });
  return (await Promise.all(puzzles)).flat();
}
