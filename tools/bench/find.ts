import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from '../script';
import { tournamentGames } from './corpus';
import { runForPeakMb } from './peak-memory';

const GAMES_IN_SOURCE = 1110;
/** The contestants take turns and each keeps its best round, so that a busy moment favours nobody. */
const ROUNDS = 3;

/** Each occurs in the source. An ending is the hard case, as fewer games can be ruled out unread. */
const POSITIONS = {
  opening: 'rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6',
  ending: '8/1p6/2p5/p3N1k1/P2P1p2/1P1K4/r7/3B4 w - - 2 44',
};

interface Run {
  readonly seconds: number;
  readonly games: number;
}

/** The games go to a pipe, as both programs write them. */
function timed(program: string, args: readonly string[]): Run {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'latin1', maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return { seconds, games: stdout.split('[Event "').length - 1 };
}

const show = (label: string, figure: string): void => console.log(`  ${label.padEnd(34)}${figure}`);

function compare(folder: string, file: string, peer: string | undefined): void {
  const tags = join(folder, 'tags.txt');
  for (const [name, fen] of Object.entries(POSITIONS)) {
    writeFileSync(tags, `FEN "${fen}"\n`);
    const find = (): Run => timed(process.execPath, [join(ROOT, 'dist', 'cli.js'), 'find', file, '--position', fen]);
    const rounds = Array.from({ length: ROUNDS }, () => {
      rmSync(join(folder, 'cache'), { recursive: true, force: true });
      return [find(), find(), ...(peer ? [timed(peer, ['-s', '-t', tags, file])] : [])];
    });
    const counts = new Set(rounds.flat().map(({ games }) => games));
    if (counts.size > 1 || counts.has(0)) throw new Error(`The runs found ${[...counts].join(' and ')} games.`);
    const [cold = 0, warm = 0, theirs] = [0, 1, 2].map((index) =>
      Math.min(...rounds.map((round) => round[index]?.seconds ?? 0)),
    );
    const figure = (seconds: number): string =>
      `${seconds.toFixed(2)} s${theirs ? `, ${(theirs / seconds).toFixed(1)}x as fast` : ''}`;
    console.log(`  an ${name}, in ${[...counts]} of ${(100 * GAMES_IN_SOURCE).toLocaleString('en')} games`);
    if (theirs) show('  pgn-extract', `${theirs.toFixed(2)} s`);
    show('  find, the first time', figure(cold));
    show('  find, with the index', figure(warm));
  }
}

function showGrowth(folder: string, file: string, copies: number): void {
  rmSync(join(folder, 'cache'), { recursive: true, force: true });
  const [cold, warm] = [0, 1].map(() => {
    const started = performance.now();
    const peak = runForPeakMb('explore', file, '--position', POSITIONS.opening);
    return `${((performance.now() - started) / 1000).toFixed(2)} s and ${Math.round(peak)} MB`;
  });
  show(`explore, ${(copies * GAMES_IN_SOURCE).toLocaleString('en')} games`, `${cold}; with the index, ${warm}`);
}

/** `plyline find` on 111,000 games beside pgn-extract, and how time and memory grow up to a million games. */
export async function run(): Promise<void> {
  const peer = [...(process.env.PATH ?? '').split(delimiter), '/usr/games']
    .map((folder) => join(folder, 'pgn-extract'))
    .find(existsSync);
  if (!peer) console.log('  pgn-extract is not installed (apt install pgn-extract), so there is no ratio to it.');
  const folder = mkdtempSync(join(tmpdir(), 'plyline-bench-'));
  const [file, bytes] = [join(folder, 'games.pgn'), readFileSync(tournamentGames())];
  const addCopies = (copies: number): void => {
    for (let copy = 0; copy < copies; copy++) appendFileSync(file, bytes);
  };
  // Where env-paths looks on Linux, macOS and Windows.
  const saved = process.env;
  const cache = join(folder, 'cache');
  process.env = { ...saved, XDG_CACHE_HOME: cache, HOME: cache, LOCALAPPDATA: cache };
  try {
    addCopies(100);
    compare(folder, file, peer);
    showGrowth(folder, file, 100);
    addCopies(801);
    showGrowth(folder, file, 901);
  } finally {
    process.env = saved;
    rmSync(folder, { recursive: true });
  }
}
