import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from '../script';
import { tournamentGames } from './corpus';

const GAMES_IN_SOURCE = 1110;
const HEAP_MB = 128;
/** The contestants take turns and each keeps its best round, so that a busy moment favours nobody. */
const ROUNDS = 3;

/** Gives the seconds that it took. */
type Contestant = () => number;

function timed(program: string, args: readonly string[], expected = ''): Contestant {
  return () => {
    const started = performance.now();
    const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
    if (status !== 0 || !stderr.includes(expected)) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
    return (performance.now() - started) / 1000;
  };
}

/** It fails unless every game is read within the heap limit. */
function plyline(file: string, copies: number, ...flags: string[]): Contestant {
  const args = [`--max-old-space-size=${HEAP_MB}`, join(ROOT, 'dist', 'cli.js'), 'check', ...flags, file];
  return timed(process.execPath, args, flags.length > 0 ? '' : `${copies * GAMES_IN_SOURCE} games, 0 errors`);
}

function writeCopies(folder: string, copies: number): string {
  const [file, bytes] = [join(folder, `${copies}.pgn`), readFileSync(tournamentGames())];
  for (let copy = 0; copy < copies; copy++) appendFileSync(file, bytes);
  return file;
}

function bestTimes(contestants: readonly Contestant[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => contestants.map((contestant) => contestant()));
  return contestants.map((_, index) => Math.min(...rounds.map((round) => round[index] ?? Infinity)));
}

const show = (label: string, figure: string): void => console.log(`  ${label.padEnd(34)}${figure}`);

/** `plyline check` on 111,000 games, beside pgn-extract. */
export async function run(): Promise<void> {
  const peer = [...(process.env.PATH ?? '').split(delimiter), '/usr/games']
    .map((folder) => join(folder, 'pgn-extract'))
    .find(existsSync);
  const folder = mkdtempSync(join(tmpdir(), 'plyline-bench-'));
  try {
    const [small, large] = [writeCopies(folder, 10), writeCopies(folder, 100)];
    const ours = [plyline(small, 10), plyline(large, 100), plyline(large, 100, '--json')];
    const [ten = 0, hundred = 0, json = 0, theirs] = bestTimes(
      peer ? [...ours, timed(peer, ['-s', '-r', large])] : ours,
    );
    show('check, 11,100 games', `${ten.toFixed(2)} s`);
    show(
      `check, 111,000 games, ${HEAP_MB} MB heap`,
      `${hundred.toFixed(2)} s, ${(hundred / ten).toFixed(1)}x the time`,
    );
    show('the same with --json', `${json.toFixed(2)} s`);
    if (theirs) show('pgn-extract -s -r', `${theirs.toFixed(2)} s; check is ${(theirs / hundred).toFixed(2)}x as fast`);
    else console.log('  pgn-extract is not installed (apt install pgn-extract), so there is no ratio to it.');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
