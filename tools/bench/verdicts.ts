// How well verdicts from bare moves agree with Lichess's, and what they cost, beside those of Stockfish 19 Lite.
// tsx tools/bench/verdicts.ts [--set club|masters|corpus]... [--half fit|report] [--games N] [--no-peer]
//   [--effort LEVEL | --nodes N] [--searches FILE]
// `--searches` keeps the engine's answers in a file, so that a change of the rules costs only the searches that it adds.

import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { historiesAlong } from '../../src/analysis/assess/draw-claims';
import { EFFORTS, type Effort } from '../../src/analysis/assess/effort';
import { scoreLine } from '../../src/analysis/assess/line-scores';
import { readReview } from '../../src/analysis/read-review';
import type { MoveReview } from '../../src/analysis/review';
import { judge, START_SCORE, type Verdict } from '../../src/analysis/verdict';
import { makeFen } from '../../src/chess/fen/fen';
import { type Score, scoreFor, winPercent } from '../../src/chess/score';
import type { Analysis, Engine, EngineLine, Limits } from '../../src/engine/engine';
import { EnginePool } from '../../src/engine/pool';
import { createEngine } from '../../src/node/create-engine';
import { UciEngine } from '../../src/node/uci/engine';
import type { Game } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { splitGames } from '../../src/pgn/read/split';
import { hasErrors } from '../../src/pgn/tree';
import { build } from '../build';
import { cpuSeconds } from '../cpu-time';
import { resolveProgram } from '../match/peers';
import { runAsScript, WORKER_PATH } from '../script';
import { corpusFile } from './corpus';
import { analysedGames, HALVES, type Half, quantile, spread } from './lichess-games';

const PEER_NODES = 60_000;

/** In win%. Half of what an inaccuracy loses. */
const HARMLESS_LOSS = 2.5;

const SETS = { club: 'lichess-club-2026.pgn', masters: 'lichess-strong.pgn' };

/** The rules are fitted on the games of a set that come before this number, and figures are given for the others. */
const FIRST_REPORTED_GAME = 200;

async function gamesOf(set: string, half: Half): Promise<Game[]> {
  if (set === 'corpus') return analysedGames(half);
  if (!Object.hasOwn(SETS, set)) throw new Error(`The set must be one of: ${Object.keys(SETS).join(', ')}, corpus.`);
  const text = readFileSync(corpusFile('..', 'datasets', SETS[set as keyof typeof SETS]), 'utf8');
  return splitGames(text)
    .filter((_, index) => index + 1 < FIRST_REPORTED_GAME === (half === 'fit'))
    .map(({ start, end }) => parseGame(text.slice(start, end)))
    .filter((game) => !hasErrors(game) && game.text.includes('[%eval'));
}

type Judged = Pick<MoveReview, 'score' | 'verdict'>;

interface Row {
  /** For each game, each move. */
  readonly games: readonly (readonly Judged[])[];
  readonly cpuSeconds: number;
}

interface Reviewer {
  review(game: Game): Promise<readonly Judged[]>;
  /** Returns the CPU seconds that its reviews took. */
  close(): Promise<number>;
}

const secondsOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1e6;

/** An answer from the file counts with the CPU time that it once took. It does not fill the engine's table. */
function remembering(engine: Engine, file: string, onSaved: (seconds: number) => void): Engine {
  const rows = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const answers = new Map<string, { depths: Analysis[]; analysis: Analysis; seconds: number }>(
    rows.map((row) => JSON.parse(row)),
  );
  return {
    dispose: () => engine.dispose(),
    async search(request, { onDepth } = {}) {
      const key = JSON.stringify([makeFen(request.start), request.moves, request.limits, request.searchMoves]);
      let answer = answers.get(key);
      if (answer) onSaved(answer.seconds);
      else {
        const [depths, atStart] = [[] as Analysis[], cpuSeconds()];
        const analysis = await engine.search(request, { onDepth: (each) => depths.push(each) });
        answer = { depths: depths.slice(-3), analysis, seconds: cpuSeconds() - atStart };
        appendFileSync(file, `${JSON.stringify([key, answer])}\n`);
      }
      for (const each of answer.depths) onDepth?.(each);
      return answer.analysis;
    },
  };
}

/** Scores and verdicts, with no explanations. The worker is a thread of this process, whose CPU time counts it. */
function startPlyline(limits: Limits, searchesFile: string | undefined): Reviewer {
  let seconds = 0;
  const engine = createEngine({ workerPath: WORKER_PATH });
  const pool = new EnginePool(1, () =>
    searchesFile ? remembering(engine, searchesFile, (saved) => (seconds += saved)) : engine,
  );
  return {
    async review({ start, mainLine: { moves }, result }) {
      if (!start) return [];
      const atStart = cpuSeconds();
      const scores = await scoreLine({ moves, historyAt: historiesAlong(start, moves, result?.value) }, pool, {
        limits,
      });
      const spent = cpuSeconds() - atStart;
      seconds += spent;
      return moves.map((_, ply) => ({ score: scores.lineAt(ply + 1)?.score, verdict: scores.verdictAt(ply) }));
    },
    close: () => pool.dispose().then(() => seconds),
  };
}

/** The peer runs in Node too, and leaves its CPU time in a file as it ends. */
async function startPeer(): Promise<Reviewer> {
  const { path, args = [] } = await resolveProgram('stockfish-lite');
  const folder = mkdtempSync(join(tmpdir(), 'plyline-verdicts-'));
  const file = join(folder, 'cpu.json');
  const hook = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(file)}, JSON.stringify(process.cpuUsage())));`;
  const engine = new UciEngine({ path, args: [`--import=data:text/javascript,${encodeURIComponent(hook)}`, ...args] });
  return {
    review: (game) => judgeBackwards(game, engine),
    async close() {
      await engine.dispose();
      const seconds = secondsOf(JSON.parse(readFileSync(file, 'utf8')));
      rmSync(folder, { recursive: true });
      return seconds;
    },
  };
}

/** The reviewers take turns game by game, since a shared machine's speed drifts from minute to minute. */
async function rowsOf(games: readonly Game[], reviewers: Record<string, Reviewer>): Promise<Record<string, Row>> {
  const runs = Object.entries(reviewers).map(([name, reviewer]) => ({ name, reviewer, judged: [] as Row['games'] }));
  const rows: Record<string, Row> = {};
  try {
    for (const game of games) {
      for (const run of runs) run.judged = [...run.judged, await run.reviewer.review(game)];
    }
  } finally {
    for (const { name, reviewer, judged } of runs) rows[name] = { games: judged, cpuSeconds: await reviewer.close() };
  }
  return rows;
}

/** One search of each position, from the end of the game, on one table. */
async function judgeBackwards({ start, mainLine }: Game, engine: Engine): Promise<Judged[]> {
  const moves = mainLine.moves.map(({ move }) => move);
  const lines: (EngineLine | undefined)[] = [];
  for (let ply = moves.length; start && ply >= 0; ply--) {
    const request = { start, moves: moves.slice(0, ply), limits: { nodes: PEER_NODES }, fresh: ply === moves.length };
    lines[ply] = (await engine.search(request)).lines[0];
  }
  return mainLine.moves.map(({ move, before: { turn } }, ply) => {
    const [before, score] = [ply === 0 ? START_SCORE : lines[ply]?.score, lines[ply + 1]?.score];
    return {
      score,
      verdict: before && score && lines[ply]?.moves[0] !== move ? judge(before, score, turn) : undefined,
    };
  });
}

interface Pair {
  readonly ours: Judged;
  /** By Lichess's scores, as the glyphs of some exports follow other thresholds. */
  readonly verdict?: Verdict;
  readonly score: Score;
  /** In win%, by Lichess's scores. */
  readonly loss: number;
}

function pairsOf(game: Game, judged: readonly Judged[]): Pair[] {
  return readReview(game).moves.flatMap(({ before, score, color, verdict }, ply) => {
    const ours = judged[ply];
    if (!ours || !before || !score) return [];
    return { ours, verdict, score, loss: winPercent(scoreFor(color, before)) - winPercent(scoreFor(color, score)) };
  });
}

function figuresOf(games: readonly Game[], row: Row): Record<string, string> {
  const pairs = games.flatMap((game, index) => pairsOf(game, row.games[index] ?? []));
  const isSerious = (verdict: Verdict | undefined): boolean => verdict === 'mistake' || verdict === 'blunder';
  const share = (isAmong: (pair: Pair) => unknown, holds: (pair: Pair) => unknown): string => {
    const among = pairs.filter(isAmong);
    return `${((100 * among.filter(holds).length) / among.length).toFixed(1)}% of ${among.length}`;
  };
  const errors = pairs.flatMap(({ ours, score }) => (ours.score ? winPercent(ours.score) - winPercent(score) : []));
  const ratios = pairs.flatMap(({ ours, score }) => {
    const isInRange = 'cp' in score && Math.abs(score.cp) >= 50 && Math.abs(score.cp) <= 500;
    return isInRange && ours.score && 'cp' in ours.score ? ours.score.cp / score.cp : [];
  });
  return {
    'Their blunders found': share(
      ({ verdict }) => verdict === 'blunder',
      ({ ours }) => isSerious(ours.verdict),
    ),
    'Our blunders sound': share(
      ({ ours }) => ours.verdict === 'blunder',
      ({ verdict }) => isSerious(verdict),
    ),
    'False marks': share(
      ({ ours }) => ours.verdict,
      ({ verdict, loss }) => !verdict && loss < HARMLESS_LOSS,
    ),
    // Marking less would flatter the last two figures, and shows here.
    'Their marks that we mark': share(
      ({ verdict }) => verdict,
      ({ ours }) => ours.verdict,
    ),
    'Error in win%': (errors.reduce((sum, error) => sum + Math.abs(error), 0) / errors.length).toFixed(2),
    'Our scores over theirs': quantile(ratios, 0.5).toFixed(2),
    'CPU seconds a game': (row.cpuSeconds / games.length).toFixed(1),
  };
}

export async function run(args: string[] = []): Promise<void> {
  const text = { type: 'string' } as const;
  const sets = { type: 'string', multiple: true } as const;
  const options = {
    set: sets,
    half: text,
    games: text,
    effort: text,
    nodes: text,
    searches: text,
    'no-peer': { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, options });
  const limits = values.nodes ? { nodes: Number(values.nodes) } : EFFORTS[(values.effort ?? 'normal') as Effort];
  if (!limits) throw new Error(`The effort must be one of: ${Object.keys(EFFORTS).join(', ')}.`);
  const half = HALVES.find((each) => each === (values.half ?? 'report'));
  if (!half) throw new Error(`The half must be one of: ${HALVES.join(', ')}.`);

  const table: Record<string, Record<string, string>> = {};
  for (const set of values.set ?? Object.keys(SETS)) {
    const games = spread(await gamesOf(set, half), Number(values.games ?? Infinity));
    const peer: Record<string, Reviewer> = values['no-peer'] ? {} : { Lite: await startPeer() };
    const rows = await rowsOf(games, { Plyline: startPlyline(limits, values.searches), ...peer });
    for (const [name, row] of Object.entries(rows)) {
      for (const [label, figure] of Object.entries({ Games: `${games.length}`, ...figuresOf(games, row) }))
        table[label] = { ...table[label], [`${name}, ${set}`]: figure };
    }
  }
  console.log(`From the ${half} half, with ${limits.nodes} nodes for Plyline's first search`);
  console.table(table);
}

runAsScript(__filename, (args) => build().then(() => run(args)));
