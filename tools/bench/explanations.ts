// What explanations add to a review in CPU time, and how their praise compares with that of human annotators.
// tsx tools/bench/explanations.ts [--games N] [--list]

import { parseArgs } from 'node:util';
import { EFFORTS } from '../../src/analysis/assess/effort';
import { reviewGame } from '../../src/analysis/assess/review-game';
import { isTactical } from '../../src/analysis/explain/reason';
import type { MoveReview } from '../../src/analysis/review';
import { makeFen } from '../../src/chess/fen/fen';
import { makeNumberedLine } from '../../src/chess/notation/san';
import { EnginePool, type LentEngine } from '../../src/engine/pool';
import { createEngine } from '../../src/node/create-engine';
import { readPgnFile } from '../../src/node/files/pgn-file';
import type { Game, MoveNode } from '../../src/pgn/game';
import { parseGame } from '../../src/pgn/read/parse';
import { hasErrors } from '../../src/pgn/tree';
import { build } from '../build';
import { cpuSeconds } from '../cpu-time';
import { runAsScript, WORKER_PATH } from '../script';
import { corpusFile } from './corpus';
import { quantile, spread } from './lichess-games';

/** The games before this one in each file served to develop the explanations. */
const FIRST_UNSEEN = 200;

const FILES = ['lichess-club-2026.pgn', 'lichess-strong.pgn', 'world-matches.pgn'];

const isPraised = ({ glyphs }: MoveNode): boolean => glyphs.some(({ nag }) => nag === 1 || nag === 3);

async function gamesOf(file: string, count: number): Promise<Game[]> {
  const games: Game[] = [];
  for await (const { text } of readPgnFile(corpusFile('..', 'datasets', file))) games.push(parseGame(text));
  const unseen = games.slice(FIRST_UNSEEN).filter((game) => !hasErrors(game));
  const marked = unseen.filter(({ mainLine }) => mainLine.moves.some(isPraised));
  return spread(file === 'world-matches.pgn' ? marked : unseen, count);
}

/** A review borrows an engine for each part of its work, and explaining is the last. */
class TimedPool extends EnginePool {
  lastLent = 0;

  override lend<Result>(work: (engine: LentEngine) => Promise<Result>): Promise<Result> {
    this.lastLent = cpuSeconds();
    return super.lend(work);
  }
}

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;

export async function run(args: string[] = []): Promise<void> {
  const { values } = parseArgs({ args, options: { games: { type: 'string' }, list: { type: 'boolean' } } });
  const pool = new TimedPool(1, () => createEngine({ workerPath: WORKER_PATH }));
  try {
    for (const file of FILES) {
      const seconds: number[] = [];
      const all: (MoveReview & { readonly node: MoveNode })[] = [];
      for (const game of await gamesOf(file, Number(values.games ?? 20))) {
        const review = await reviewGame(game, pool, { limits: EFFORTS.normal });
        seconds.push(cpuSeconds() - pool.lastLent);
        all.push(...review.moves.map((move, ply) => ({ ...move, node: game.mainLine.moves[ply] as MoveNode })));
      }
      for (const { node, reason, praise } of values.list ? all : []) {
        const words = reason?.note ?? praise?.text;
        if (words)
          console.log(
            `  ${makeFen(node.before)}  ${makeNumberedLine(node.before, [node.move])}${isPraised(node) ? '!' : ''}  ${words}`,
          );
      }
      const kinds = all.flatMap(({ reason }) => reason?.kind ?? []);
      const [ours, theirs] = [all.filter(({ praise }) => praise), all.filter(({ node }) => isPraised(node))];
      const both = ours.filter(({ node }) => isPraised(node)).length;
      const mean = seconds.reduce((sum, each) => sum + each, 0) / seconds.length;
      console.log(`${file}: ${seconds.length} games`);
      console.log(
        `  CPU seconds a game            mean ${mean.toFixed(2)}, most ${quantile(seconds, 0.999).toFixed(2)}`,
      );
      console.log(`  Errors with a tactical reason ${share(kinds.filter(isTactical).length, kinds.length)}`);
      console.log(`  Moves that are praised        ${share(ours.length, all.length)}`);
      if (file !== 'world-matches.pgn') continue;
      console.log(`  Moves that the annotators praise       ${share(theirs.length, all.length)}`);
      console.log(`  Of Plyline's praise, theirs too        ${share(both, ours.length)}`);
      console.log(`  Of their praise, Plyline's too         ${share(both, theirs.length)}`);
    }
  } finally {
    await pool.dispose();
  }
}

runAsScript(__filename, (args) => build().then(() => run(args)));
