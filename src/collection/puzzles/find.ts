// Finds the answer to each mistake: the best move, the others that are as good, and the line up to its point.

import { probeLimits } from '../../analysis/assess/effort';
import type { MoveReport } from '../../analysis/report';
import type { Reviewer } from '../../analysis/reviewer/reviewer';
import { makeFen } from '../../chess/fen/fen';
import type { Move } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import type { Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { type Score, scoreFor, WINNING_LEAD, winPercent } from '../../chess/score';
import { type EngineLine, PositionRefused } from '../../engine/engine';
import type { LentEngine } from '../../engine/pool';
import { confirmedByChessJs } from '../../pgn/edit/replay';
import type { ReviewedGame } from '../insights/reviews';
import { isGoodEnough, isLost, LONGEST_SOLUTION, movesToPoint, shortMateOf } from './solution';

export interface Answer {
  /** The solver's moves, with the best replies between them. */
  readonly moves: readonly Move[];
  /** Some other first moves that are as good. */
  readonly rivals: readonly Move[];
  /** Whether every other first move is a blunder. */
  readonly isClear: boolean;
  /** After the first move, from the solver's side. */
  readonly score: Score;
}

export interface Puzzle extends Answer {
  /** The move of the game, which is played from the puzzle's position. */
  readonly mistake: MoveReport;
}

export interface PuzzleOptions {
  /** Keeps to those with one clear answer. */
  readonly oneAnswer?: boolean;
  /** Exactly these moves of the game, from 1, whatever their verdicts. */
  readonly plies?: ReadonlySet<number>;
}

/** At the normal effort. An answer is clear only if a short search and a long one agree on it. */
const SHORT_NODES = 60_000;
const LONG_NODES = 600_000;

/** In winning percentage: how far a clear answer leads the next best move. A blunder loses 15. */
const CLEAR_LEAD = 20;
const PROMISING_LEAD = 14;

/** An answer that leaves the solver worse than this is no fun to find. */
const LEAST_RESULT = winPercent({ cp: -100 });
/** A rival that is better than this wins too, so the answer is not the only one. */
const MOST_FOR_RIVAL = winPercent({ cp: WINNING_LEAD });

/** Where several moves may be good. The board judges those that are not listed. */
const OPEN_LINES = 3;
const OPEN_NODES = 300_000;

type Search = (moves: readonly Move[], nodes: number, lines: number) => Promise<readonly EngineLine[]>;

/** The solver's choice at one of its turns. */
interface Turn {
  /** The best first. */
  readonly lines: readonly EngineLine[];
  readonly isClear: boolean;
}

/** Unless it `isNeeded`, a turn that promises no clear answer gets only the short search. */
async function searchTurn(search: Search, side: Color, moves: readonly Move[], isNeeded: boolean): Promise<Turn> {
  const chancesOf = ({ score }: EngineLine): number => winPercent(scoreFor(side, score));
  const leads = ([best, rival]: readonly EngineLine[], least: number): boolean =>
    best !== undefined && (!rival || chancesOf(best) - chancesOf(rival) >= least);
  const short = await search(moves, SHORT_NODES, 2);
  if (!leads(short, PROMISING_LEAD))
    return { lines: isNeeded ? await search(moves, OPEN_NODES, OPEN_LINES) : short, isClear: false };
  const lines = await search(moves, LONG_NODES, 2);
  const [best, rival] = lines;
  if (!best || !leads(lines, CLEAR_LEAD) || best.moves[0] !== short[0]?.moves[0]) return { lines, isClear: false };
  const isMust = !rival || chancesOf(rival) <= MOST_FOR_RIVAL || shortMateOf(side, best.score) !== undefined;
  return { lines, isClear: isMust && chancesOf(best) >= LEAST_RESULT };
}

/**
 * Goes on until the line has made its point, and after a clear answer for as long as the next move is as clear. The
 * position is searched as it stands, with no past.
 */
async function followLine(search: Search, start: Position, first: Turn, best: EngineLine): Promise<Move[]> {
  const side = start.turn;
  let line = best.moves;
  let length = 1;
  while (length < line.length && length < 2 * LONGEST_SOLUTION - 1) {
    const replied = line.slice(0, length + 1);
    const isMating = shortMateOf(side, best.score) !== undefined;
    const isShort = isMating || movesToPoint(start, { score: best.score, moves: line }).length > length;
    if (outcomeOf(start, replied) || !(isShort || first.isClear)) break;
    const { lines, isClear } = await searchTurn(search, side, replied, isShort);
    const [next] = lines;
    if (!next || !(isShort || isClear)) break;
    // A search may put off a capture that can wait, and the line would never get there.
    const planned = lines.find(({ moves }) => moves[0] === line[length + 1]);
    if (isMating || isClear || !planned || !isGoodEnough(next.score, planned.score, side))
      line = [...replied, ...next.moves];
    length += 2;
  }
  return line.slice(0, length);
}

async function findAnswer(
  start: Position,
  engine: LentEngine,
  { settings }: Reviewer,
  oneAnswer: boolean,
): Promise<Answer | null> {
  let fresh = true;
  const search: Search = async (moves, nodes, lines) => {
    const limits = probeLimits(nodes, settings.limits);
    const analysis = await engine.search({ start, moves, limits, lines, algorithm: settings.algorithm, fresh });
    fresh = false;
    return analysis.lines;
  };
  const first = await searchTurn(search, start.turn, [], !oneAnswer);
  const [best, ...others] = first.lines;
  if (!best || (oneAnswer && !first.isClear)) return null;
  const mate = shortMateOf(start.turn, best.score);
  const rivals = others
    .filter(({ score }) => isGoodEnough(best.score, score, start.turn) && shortMateOf(start.turn, score) === mate)
    .flatMap(({ moves }) => moves.slice(0, 1));
  const moves = await followLine(search, start, first, best);
  const isConfirmed = [moves, ...rivals.map((move) => [move])].every((line) => confirmedByChessJs(start, line));
  const score = scoreFor(start.turn, best.score);
  return moves.length > 0 && isConfirmed ? { moves, rivals, isClear: first.isClear, score } : null;
}

/** In the game's order: the mistakes and blunders of the sides that were asked about, while the game was still open. */
export async function findPuzzles(
  { source, report }: ReviewedGame,
  reviewer: Reviewer,
  { oneAnswer = false, plies }: PuzzleOptions,
): Promise<Puzzle[]> {
  const isWanted = ({ ply, color, verdict, before }: MoveReport): boolean =>
    plies?.has(ply) ??
    (source.sides.includes(color) && verdict !== undefined && verdict !== 'inaccuracy' && !isLost(color, before));
  const puzzles = report.moves.filter(isWanted).map(async (mistake): Promise<Puzzle[]> => {
    const { before, move } = mistake.node;
    const { answer } = await reviewer.store
      .remember({ puzzle: makeFen(before), oneAnswer }, () =>
        reviewer.pool.lend((engine) => findAnswer(before, engine, reviewer, oneAnswer)),
      )
      .catch((error) => (error instanceof PositionRefused ? { answer: null } : Promise.reject(error)));
    if (!answer || (answer.moves[0] === move && !plies)) return [];
    return [{ ...answer, rivals: answer.rivals.filter((rival) => rival !== move), mistake }];
  });
  return (await Promise.all(puzzles)).flat();
}
