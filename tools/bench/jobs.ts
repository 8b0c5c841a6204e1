// The command line on a database: two jobs against one, games an hour a core, and memory as the file grows.
// tsx tools/bench/jobs.ts [--file PGN] [--games N] [--memory-games N]

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readPgnFile } from '../../src/node/files/pgn-file';
import { build } from '../build';
import { runAsScript } from '../script';
import { tournamentGames } from './corpus';
import { runForPeakMb } from './peak-memory';

const GROWTH = 8;

/** Memory is about reading and writing, so the searches are as short as can be. */
const CHEAP_SEARCH = ['--depth', '1', '--hash', '1'];

interface Measured {
  readonly seconds: number;
  readonly peakMb: number;
  readonly output: Buffer;
}

/** Goes round the games again where there are fewer than `count`. */
function annotate(games: readonly Buffer[], count: number, flags: readonly string[]): Measured {
  const folder = mkdtempSync(join(tmpdir(), 'plyline-jobs-'));
  const [input, output] = [join(folder, 'in.pgn'), join(folder, 'out.pgn')];
  try {
    writeFileSync(
      input,
      Buffer.concat(Array.from({ length: count }, (_, index) => games[index % games.length] as Buffer)),
    );
    const startedAt = performance.now();
    const peakMb = runForPeakMb('annotate', input, '-o', output, '--no-cache', ...flags);
    const seconds = (performance.now() - startedAt) / 1000;
    return { seconds, peakMb, output: readFileSync(output) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function run(args: string[] = []): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { file: text, games: text, 'memory-games': text } });
  const games: Buffer[] = [];
  for await (const game of readPgnFile(values.file ?? tournamentGames())) games.push(game.toBytes());

  const count = Number(values.games ?? 12);
  if (count > 0) {
    const [one, two] = [annotate(games, count, ['--jobs', '1']), annotate(games, count, ['--jobs', '2'])];
    if (!one.output.equals(two.output)) throw new Error('One job and two jobs wrote different bytes.');
    const perCoreHour = (3600 * count) / one.seconds;
    console.log(`${count} games: ${one.seconds.toFixed(1)} s with one job, ${two.seconds.toFixed(1)} s with two`);
    console.log(`Two jobs are ${(one.seconds / two.seconds).toFixed(2)}x one, with the same bytes`);
    console.log(
      `${perCoreHour.toFixed(0)} games an hour a core: a million take ${(1e6 / perCoreHour).toFixed(0)} core-hours`,
    );
  }
  const small = Number(values['memory-games'] ?? 250);
  for (const size of small > 0 ? [small, GROWTH * small] : []) {
    console.log(
      `Peak memory for ${size} games: ${annotate(games, size, ['--jobs', '2', ...CHEAP_SEARCH]).peakMb.toFixed(0)} MB`,
    );
  }
}

runAsScript(__filename, (args) => build().then(() => run(args)));
