// How many blunders get a concrete reason, and how many of the reasons Stockfish bears out.
// tsx tools/bench/claims.ts [--players weak|strong] [--games N] [--nodes N] [--jobs N] [--engine PATH] [--list]
//
// A claim is read from its words and its moves, as a player would read it, and none of the code that made it judges it.

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { EFFORTS } from '../../src/analysis/assess/effort';
import { reviewGame } from '../../src/analysis/assess/review-game';
import type { Reason } from '../../src/analysis/explain/reason';
import { makeFen } from '../../src/chess/fen/fen';
import { currentPosition, type History, historyFrom, withMove } from '../../src/chess/history';
import { type Move, moveTo, NULL_MOVE } from '../../src/chess/move';
import { makeNumberedLine } from '../../src/chess/notation/san';
import { outcomeOf } from '../../src/chess/outcome';
import { type Color, opposite } from '../../src/chess/piece';
import type { Position } from '../../src/chess/position';
import { clampedCentipawns, type Score, scoreFor, winPercent } from '../../src/chess/score';
import { SQUARES } from '../../src/chess/square';
import type { EngineLine } from '../../src/engine/engine';
import { createBatchEngines, createEngine } from '../../src/node/create-engine';
import { readPgnFile } from '../../src/node/files/pgn-file';
import type { Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { hasErrors, tagValue } from '../../src/pgn/tree';
import { build } from '../build';
import { ROOT, runAsScript } from '../script';
import { corpusFile } from './corpus';

/** The other games of these files served to develop the explanations. */
const GROUPS = [
  {
    players: 'weak',
    name: 'Under 1900',
    file: 'database-dump-2021.pgn',
    isUnseen: (index: number) => index >= 36,
    fits: (elo: number) => elo < 1900,
  },
  {
    players: 'strong',
    name: '2200 and over',
    file: 'annotated-exports.pgn',
    isUnseen: (index: number) => index >= 60 && index % 2 === 1,
    fits: (elo: number) => elo >= 2200,
  },
] as const;

/** In winning percentage: what a move must lose to be an error at all, and what a line that is shown may be off by. */
const LEAST_ERROR = 2.5;
const MOST_LINE_ERROR = 10;

/** In centipawns. */
const MOST_DRAWN = 50;
const LEAST_WON = 120;

const COUNTED_PLIES = 12;
const PAWNS = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

export interface Claim {
  readonly history: History;
  readonly move: Move;
  readonly better: Move;
  readonly reason: Reason;
}

/** The referee's line in a position that has a legal move. */
export type Referee = (history: History) => Promise<EngineLine | undefined>;

function materialOf(position: Position, side: Color): number {
  const pieces = SQUARES.flatMap((square) => position.pieceAt(square) ?? []);
  return pieces.reduce((sum, { color, role }) => sum + PAWNS[role] * (color === side ? 1 : -1), 0);
}

/** A side's material at each point of a line where the next move takes nothing and no check stands. */
function quietCounts(start: Position, moves: readonly Move[], side: Color): number[] {
  return moves.slice(0, COUNTED_PLIES).flatMap((move, index) => {
    const position = start.playAll(moves.slice(0, index));
    return index > 0 && !position.inCheck && !position.isCapture(move) ? [materialOf(position, side)] : [];
  });
}

/** Why a claim does not hold. Absent where it does. */
async function objectionTo({ history, move, better, reason }: Claim, referee: Referee): Promise<string | undefined> {
  const { direction, text, line } = reason;
  const start = currentPosition(history);
  const side = direction === 'allows' ? opposite(start.turn) : start.turn;
  /** The moves with the referee's line after them, scored for the side that the claim says profits. */
  const judge = async (moves: readonly Move[]): Promise<EngineLine> => {
    const reached = moves.reduce(withMove, history);
    const outcome = outcomeOf(reached.start, reached.moves);
    const ended: Score = outcome?.winner ? { mate: outcome.winner === side ? 1 : -1 } : { cp: 0 };
    const rest = outcome ? undefined : await referee(reached);
    return { score: rest ? scoreFor(side, rest.score) : ended, moves: [...moves, ...(rest?.moves ?? [])] };
  };
  const [played, best] = [await judge([move]), await judge([better])];
  const key = direction === 'allows' ? await judge(line.slice(0, 2)) : best;
  const other = direction === 'allows' ? best : played;

  const moves = /mate in (\d+)/.exec(text)?.[1];
  if (moves || text.includes('a forced mate')) {
    const mate = 'mate' in key.score && key.score.mate > 0 ? key.score.mate : Infinity;
    const holds = moves ? mate <= Number(moves) : clampedCentipawns(key.score) === 1000;
    return holds ? undefined : 'there is no such mate';
  }

  const drop = Math.abs(winPercent(played.score) - winPercent(best.score));
  const margin = ({ score }: EngineLine): number => winPercent(score) - winPercent(other.score);
  if (margin(direction === 'allows' ? played : best) < LEAST_ERROR) return 'the move is no error';
  if (margin(key) < drop / 2) return 'the reply does not punish it';
  if (/stalemate|perpetual|repetition/.test(text) && Math.abs(clampedCentipawns(key.score)) > MOST_DRAWN)
    return 'it is no draw';

  const [, before, after] = /(win|draw) (?:becomes|into) a (draw|loss)/.exec(text) ?? [];
  const resultOf = ({ score }: EngineLine): string => {
    const lead = clampedCentipawns(score) * (direction === 'allows' ? -1 : 1);
    return Math.abs(lead) < LEAST_WON ? 'draw' : lead > 0 ? 'win' : 'loss';
  };
  if (before && (resultOf(best) !== before || resultOf(played) !== after)) return 'the result is another';

  if (text.includes('which threatens')) {
    const threat = await judge([...line, NULL_MOVE]);
    const mates = 'mate' in threat.score && threat.score.mate > 0;
    const gains = Math.max(...quietCounts(start, threat.moves, side)) > materialOf(start.playAll(line), side);
    return mates || (gains && !/\bmate\b/.test(text)) ? undefined : 'there is no such threat';
  }
  if (
    !/^Loses|^Hangs|hanging|costs|\bwins?\b(?! becomes| into)|winning|taking the (?!\w* ?opposition)|trap|promote|promoting/.test(
      text,
    )
  )
    return undefined;

  // Where the move takes something that was due anyway, the loss counts from after it.
  const base = Math.min(
    materialOf(start, side),
    direction === 'allows' ? materialOf(start.play(move), side) : Infinity,
  );
  const size = materialOf(start.playAll(line), side) - base;
  const last = line.at(-1) as Move;
  const alsoLost = other.moves.slice(0, line.length + 2).some((each) => each === last);
  const elsewhere = Math.min(...quietCounts(start, other.moves, side), Infinity) - materialOf(start, side);
  if (alsoLost && start.pieceAt(moveTo(last)) && Number.isFinite(elsewhere) && elsewhere >= size)
    return 'the other move does the same';

  // The material must be won against the referee's defence, or else the defence that is shown must be as good.
  const isCautious = /at least|runs into/.test(text);
  const won = Math.max(...quietCounts(start, key.moves, side)) - base;
  const end = await judge(line);
  if (margin(end) < drop / 2 && winPercent(end.score) < winPercent(key.score) - MOST_LINE_ERROR)
    return 'the line goes wrong';
  if (won >= (isCautious ? 1 : Math.max(1, size / 2)) || 'mate' in key.score) return undefined;
  return size >= 1 && winPercent(end.score) <= winPercent(key.score) + MOST_LINE_ERROR
    ? undefined
    : 'the material can be kept';
}

async function gamesOf({ file, isUnseen, fits }: (typeof GROUPS)[number], count: number): Promise<Game[]> {
  const games: Game[] = [];
  let index = 0;
  for await (const { text } of readPgnFile(corpusFile('lichess', file))) {
    const game = isUnseen(index++) && games.length < count ? parseGame(text) : undefined;
    const isFit = game && ['WhiteElo', 'BlackElo'].every((tag) => fits(Number(tagValue(game, tag))));
    if (isFit && game.start && !hasErrors(game)) games.push(game);
  }
  return games;
}

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;

export async function run(args: string[] = []): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: { players: text, games: text, nodes: text, jobs: text, engine: text, list: { type: 'boolean' } },
  });
  const limits = { nodes: Number(values.nodes ?? 250_000) };
  const workerPath = join(ROOT, 'dist', 'engine-worker.js');
  const pool = createBatchEngines({ workerPath }, values.jobs ? Number(values.jobs) : undefined);
  const stockfish = createEngine({ workerPath, enginePath: values.engine ?? '/usr/games/stockfish', hashMb: 64 });
  const referee: Referee = async (history) => (await stockfish.search({ ...history, limits })).lines[0];
  try {
    for (const group of GROUPS.filter(({ players }) => players === (values.players ?? players))) {
      const games = await gamesOf(group, Number(values.games ?? 30));
      const tally = { blunders: 0, concrete: 0, claims: 0, held: 0, praised: 0 };
      for (const game of games) {
        const review = await reviewGame(game, pool, { limits: EFFORTS.normal });
        let history = historyFrom(game.start as Position);
        for (const [index, { move, before }] of game.mainLine.moves.entries()) {
          const { verdict, reason, better: [better] = [], praise } = review.moves[index] ?? {};
          const isConcrete = reason !== undefined && reason.kind !== 'evaluation';
          const isClaim = isConcrete && better !== undefined && verdict !== 'inaccuracy';
          const objection = isClaim ? await objectionTo({ history, move, better, reason }, referee) : undefined;
          tally.blunders += Number(verdict === 'blunder');
          tally.concrete += Number(verdict === 'blunder' && isConcrete);
          tally.claims += Number(isClaim);
          tally.held += Number(isClaim && !objection);
          tally.praised += Number(praise !== undefined);
          const words = (reason ?? praise)?.text;
          if (objection || (values.list && words)) {
            const place = `${makeFen(before)}  ${makeNumberedLine(before, [move])}`;
            console.log(`  ${place}  ${verdict ?? 'praise'}: ${words}${objection ? `  BUT ${objection}` : ''}`);
          }
          history = withMove(history, move);
        }
      }
      console.log(`${group.name}: ${games.length} games, ${tally.praised} praised moves`);
      console.log(`  Blunders with a concrete reason                  ${share(tally.concrete, tally.blunders)}`);
      console.log(`  Concrete reasons for ? and ?? that are borne out ${share(tally.held, tally.claims)}`);
    }
  } finally {
    await Promise.all([pool.dispose(), stockfish.dispose()]);
  }
}

runAsScript(__filename, (args) => build().then(() => run(args)));
