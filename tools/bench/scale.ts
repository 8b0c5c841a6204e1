// How near the engine's scores are to the [%eval] values of Lichess's server analysis, and what would bring them nearer.

import { type Score, winPercent } from '../../src/chess/score';
import { createCoreMemory, SearchThread, stopFlag } from '../../src/engine/selective/search-thread';
import { evalOf } from '../../src/pgn/commands';
import { corpusFile } from './corpus';
import { readAnalysedGames } from './verdicts';

const FILES = ['puzzle-games.pgn', 'annotated-exports.pgn', 'database-dump-2021.pgn'];
const POSITIONS_PER_FILE = 500;
/** A good part of a hover. */
const NODES = 50_000;
const BANDS = [0, 50, 100, 200, 300, 500, 800, Infinity];

interface Pair {
  readonly ours: Score;
  readonly theirs: Score;
}

async function scorePairs(file: string): Promise<Pair[]> {
  const memory = createCoreMemory({ threads: 1, hashMb: 2 });
  const core = new SearchThread(memory, 0);
  const moves = (await readAnalysedGames(file, 0, Infinity)).flatMap((game) => game.mainLine.moves);
  const stride = Math.floor(moves.length / POSITIONS_PER_FILE);
  return moves.flatMap((node, index) => {
    const theirs = evalOf(node);
    if (!theirs || index % stride !== 0) return [];
    stopFlag(memory).fill(0);
    const [line] = core.search({ start: node.after, moves: [], limits: { nodes: NODES }, fresh: true }).lines;
    return line ? [{ ours: line.score, theirs }] : [];
  });
}

function meanError(pairs: readonly Pair[], factor: number): number {
  const errors = pairs.map(({ ours, theirs }) =>
    Math.abs(winPercent('cp' in ours ? { cp: ours.cp * factor } : ours) - winPercent(theirs)),
  );
  return errors.reduce((sum, error) => sum + error, 0) / pairs.length;
}

function report(label: string, pairs: readonly Pair[]): void {
  const factors = Array.from({ length: 151 }, (_, step) => 0.5 + step / 100);
  const best = factors.reduce((a, b) => (meanError(pairs, b) < meanError(pairs, a) ? b : a));
  const fit = `${meanError(pairs, best).toFixed(2)} if scores were multiplied by ${best.toFixed(2)}`;
  console.log(
    `  ${label.padEnd(24)}${String(pairs.length).padStart(5)} positions, mean error ${meanError(pairs, 1).toFixed(2)} win%; ${fit}`,
  );
}

export async function run(): Promise<void> {
  const all: Pair[] = [];
  for (const name of FILES) {
    const pairs = await scorePairs(corpusFile('lichess', name));
    report(name, pairs);
    all.push(...pairs);
  }
  report('all', all);
  BANDS.slice(1).forEach((high, index) => {
    const low = BANDS[index] ?? 0;
    const isInBand = ({ ours }: Pair): boolean => 'cp' in ours && Math.abs(ours.cp) >= low && Math.abs(ours.cp) < high;
    report(`${low} to ${high} cp`, all.filter(isInBand));
  });
}
