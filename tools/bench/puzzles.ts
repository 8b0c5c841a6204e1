// On how many puzzles Stockfish agrees: with every move of the answer, and that the first has no rival.
// tsx tools/bench/puzzles.ts [--games N] [--nodes N] [--jobs N] [--engine PATH] [--list]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { makeFen } from '../../src/chess/fen/fen';
import { makeSan } from '../../src/chess/notation/san';
import { scoreFor, winPercent } from '../../src/chess/score';
import type { EnginePool } from '../../src/engine/pool';
import { createBatchEngines } from '../../src/node/create-engine';
import type { MoveNode } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { splitGames } from '../../src/pgn/read/split';
import { build } from '../build';
import { ROOT, runAsScript } from '../script';
import { corpusFile } from './corpus';
import { spread } from './lichess-games';

/** Games of all ratings. The rules for a clear answer were chosen on other games, from chess.com. */
const GAMES = ['lichess', 'database-dump-2021.pgn'];

/** In winning percentage: the next best move must be a mistake. */
const LEAST_LEAD = 10;

const gamesOf = (text: string): string[] => splitGames(text).map(({ start, end }) => text.slice(start, end));

/** With an empty cache, and as a user would ask for them. */
function makePuzzles(games: readonly string[], jobs: readonly string[]): string[] {
  const cache = mkdtempSync(join(tmpdir(), 'plyline-puzzles-'));
  try {
    const options = {
      input: games.join('\n'),
      encoding: 'utf8',
      env: { ...process.env, XDG_CACHE_HOME: cache, HOME: cache, LOCALAPPDATA: cache },
    } as const;
    return gamesOf(
      execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), 'puzzles', '-', '--one-answer', ...jobs], options),
    );
  } finally {
    rmSync(cache, { recursive: true });
  }
}

async function judge({ before, move }: MoveNode, referee: EnginePool, nodes: number) {
  const { lines } = await referee.search({ start: before, moves: [], limits: { nodes }, lines: 2, fresh: true });
  const [best = 0, rival = 0] = lines.map(({ score }) => winPercent(scoreFor(before.turn, score)));
  const text = `${makeFen(before)}: ${makeSan(before, move)}, lead ${Math.round(best - rival)}`;
  return { isBest: lines[0]?.moves[0] === move, isClear: best - rival >= LEAST_LEAD, text };
}

export async function run(args: string[] = []): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      games: { type: 'string', default: '94' },
      nodes: { type: 'string', default: '2000000' },
      jobs: { type: 'string' },
      engine: { type: 'string', default: '/usr/games/stockfish' },
      list: { type: 'boolean' },
    },
  });
  const games = spread(gamesOf(readFileSync(corpusFile(...GAMES), 'utf8')), Number(values.games));
  const puzzles = makePuzzles(games, values.jobs ? ['--jobs', values.jobs] : []);
  const referee = createBatchEngines({ workerPath: '', enginePath: values.engine }, Number(values.jobs) || undefined);
  const answers = await Promise.all(
    puzzles.map((text) => {
      const solverMoves = parseGame(text).mainLine.moves.filter(({ index }) => index % 2 === 0);
      return Promise.all(solverMoves.map((node) => judge(node, referee, Number(values.nodes))));
    }),
  ).finally(() => referee.dispose());

  const share = (count: number): string => `${count} (${((100 * count) / answers.length).toFixed(1)}%)`;
  const firsts = answers.flatMap((moves) => moves.slice(0, 1));
  console.log(`${answers.length} puzzles with ${answers.flat().length} moves to find, from ${games.length} games`);
  console.log(`The first move is Stockfish's: ${share(firsts.filter(({ isBest }) => isBest).length)}`);
  console.log(
    `Every move is Stockfish's: ${share(answers.filter((moves) => moves.every(({ isBest }) => isBest)).length)}`,
  );
  console.log(
    `Its next best first move is a mistake: ${share(firsts.filter(({ isBest, isClear }) => isBest && isClear).length)}`,
  );
  if (values.list) for (const { isBest, isClear, text } of answers.flat()) if (!isBest || !isClear) console.log(text);
}

runAsScript(__filename, (args) => build().then(() => run(args)));
