// Fits the curve from the core's units to Lichess's centipawns. Run it with --write after the network has changed.
// npm run build && tsx tools/bench/scale.ts [--write]

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Position } from '../../src/chess/position';
import type { Score } from '../../src/chess/score';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { MATE, toCentipawns } from '../../src/engine/selective/scale';
import { storedScores } from '../../src/pgn/stored-scores';
import { ROOT, runAsScript } from '../script';
import { directSearch } from '../train/direct-search';
import { analysedGames, quantile, spread } from './lichess-games';

const POSITIONS = 2000;
const NODES = 20_000;
/** A clear lead grows with depth, so it is searched again, with a limit between a review's first and second search. */
const CLEAR_LEAD = 200;
const CLEAR_LEAD_NODES = 80_000;
const CENTIPAWNS = [25, 50, 100, 200, 300, 450, 600, 750, 1000];

const SCALE_FILE = join(ROOT, 'src', 'engine', 'selective', 'scale.ts');

const sizeOf = (score: Score): number => ('cp' in score ? Math.abs(score.cp) : Infinity);

/** The sizes of our score, on the present curve, and of Lichess's, for the same positions. */
async function scoreSizes(): Promise<{ ours: number; theirs: number }[]> {
  const analyse = directSearch(createCoreMemory({ threads: 1, hashMb: 16 }));
  const search = (start: Position, nodes: number): Score | undefined =>
    analyse({ start, moves: [], limits: { nodes } }).lines[0]?.score;
  const scored = (await analysedGames('fit')).flatMap((game) => [...storedScores(game).byMove]);
  return spread(scored.reverse(), POSITIONS).flatMap(([{ after }, { score }]) => {
    const first = search(after, NODES);
    const ours = first && 'cp' in first && sizeOf(first) >= CLEAR_LEAD ? search(after, CLEAR_LEAD_NODES) : first;
    return ours ? [{ ours: sizeOf(ours), theirs: sizeOf(score) }] : [];
  });
}

function toUnits(centipawns: number): number {
  let units = 0;
  while (units < MATE && toCentipawns(units) < centipawns) units++;
  return units;
}

/**
 * Each point gives a lead to as many positions as Lichess does. Least squares would shrink every score towards zero,
 * the more so the weaker the engine.
 */
export async function run(args: string[] = []): Promise<void> {
  const { values } = parseArgs({ args, options: { write: { type: 'boolean' } } });
  const sizes = await scoreSizes();
  const ours = sizes.map((size) => size.ours);
  const points = CENTIPAWNS.map((centipawns) => {
    const units = toUnits(quantile(ours, sizes.filter(({ theirs }) => theirs < centipawns).length / sizes.length));
    console.log(`${units} units are ${centipawns} centipawns; the present curve says ${toCentipawns(units)}`);
    return [units, centipawns] as const;
  });
  if (!values.write) return;
  if (points.some(([units], index) => units <= (points[index - 1]?.[0] ?? 0) || units >= MATE)) {
    throw new Error('These points do not rise, so they were not written.');
  }
  const rows = points.map(([units, centipawns]) => `  [${units}, ${centipawns}],\n`).join('');
  writeFileSync(SCALE_FILE, readFileSync(SCALE_FILE, 'utf8').replace(/^(?: {2}\[\d+, \d+\],\n)+/m, rows));
}

runAsScript(__filename, run);
