// How well verdicts from bare moves agree with Lichess's, and what they cost.
// tsx tools/bench/verdicts.ts [--file PGN] [--skip N] [--games N] [--effort LEVEL | --nodes N] [--jobs N] [--engine PATH]

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { assessGame, assessmentOf, type Fault } from '../../src/analysis/assess/assess';
import { EFFORTS, type Effort } from '../../src/analysis/assess/effort';
import { mapInOrder } from '../../src/analysis/run-games';
import { VERDICT_GLYPHS, VERDICTS, type Verdict } from '../../src/analysis/verdict';
import type { Engine, Limits } from '../../src/engine/engine';
import { createBatchEngines } from '../../src/node/create-engine';
import { readPgnFile } from '../../src/node/files/pgn-file';
import { evalOf } from '../../src/pgn/commands';
import type { Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { hasErrors } from '../../src/pgn/tree';
import { build } from '../build';
import { ROOT, runAsScript } from '../script';
import { corpusFile } from './corpus';

export interface Judged {
  readonly theirs?: Verdict;
  readonly ours?: Fault;
}

export async function readAnalysedGames(file: string, skip: number, count: number): Promise<Game[]> {
  const games: Game[] = [];
  for await (const { text } of readPgnFile(file)) {
    const game = parseGame(text);
    if (!hasErrors(game) && game.mainLine.moves.some(evalOf)) games.push(game);
    if (games.length >= skip + count) break;
  }
  return games.slice(skip);
}

/** Assessing reads nothing but the moves, so Lichess's glyphs can stay in the tree as the answer. */
async function judgeMoves(game: Game, engine: Pick<Engine, 'search'>, limits: Limits): Promise<Judged[]> {
  const assessments = await assessGame(game, engine, { limits });
  return game.mainLine.moves.map((node) => ({
    theirs: VERDICTS.find((verdict) => node.glyphs.some(({ nag }) => nag === VERDICT_GLYPHS[verdict].nag)),
    ours: assessmentOf(assessments, node)?.fault,
  }));
}

function printAgreement(moves: readonly Judged[]): void {
  const isSerious = (verdict: Verdict | undefined): boolean => verdict === 'mistake' || verdict === 'blunder';
  const print = (label: string, among: readonly Judged[], holds: (move: Judged) => unknown): void => {
    const count = among.filter(holds).length;
    console.log(
      `${label.padEnd(58)}${((100 * count) / among.length).toFixed(1).padStart(5)}%  (${count}/${among.length})`,
    );
  };
  const theirBlunders = moves.filter(({ theirs }) => theirs === 'blunder');
  const ourBlunders = moves.filter(({ ours }) => ours?.verdict === 'blunder');
  print("Lichess's blunders that we call a mistake or worse", theirBlunders, ({ ours }) => isSerious(ours?.verdict));
  print('Our blunders that Lichess calls a mistake or worse', ourBlunders, ({ theirs }) => isSerious(theirs));
  print('Moves with the same verdict, or none from either', moves, ({ theirs, ours }) => theirs === ours?.verdict);
  print('Our blunders with a concrete reason', ourBlunders, ({ ours }) => ours?.reason);
}

export async function run(args: string[] = []): Promise<void> {
  const text = { type: 'string' } as const;
  const options = { file: text, skip: text, games: text, effort: text, nodes: text, jobs: text, engine: text };
  const { values } = parseArgs({ args, options });
  const limits = values.nodes ? { nodes: Number(values.nodes) } : EFFORTS[(values.effort ?? 'normal') as Effort];
  if (!limits) throw new Error(`The effort must be one of: ${Object.keys(EFFORTS).join(', ')}.`);
  const games = await readAnalysedGames(
    values.file ?? corpusFile('lichess', 'puzzle-games.pgn'),
    Number(values.skip ?? 0),
    Number(values.games ?? Infinity),
  );
  const spec = { workerPath: join(ROOT, 'dist', 'engine-worker.js'), enginePath: values.engine };
  const pool = createBatchEngines(spec, values.jobs ? Number(values.jobs) : undefined);

  const [startedAt, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const moves: Judged[] = [];
  try {
    for await (const judged of mapInOrder(games, pool.size + 1, (game) => judgeMoves(game, pool, limits))) {
      moves.push(...judged);
    }
  } finally {
    await pool.dispose();
  }
  const seconds = (performance.now() - startedAt) / 1000 / games.length;
  const { user, system } = process.cpuUsage(cpuAtStart);
  console.log(
    `${games.length} games, ${moves.length} moves, ${limits.nodes} nodes for the first look, ${pool.size} jobs`,
  );
  printAgreement(moves);
  const cpu = values.engine ? '' : ` (${((user + system) / 1e6 / games.length).toFixed(1)} s of CPU)`;
  console.log(`${seconds.toFixed(1)} s a game${cpu}`);
}

runAsScript(__filename, (args) => build().then(() => run(args)));
