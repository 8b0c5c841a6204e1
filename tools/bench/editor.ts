import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as esbuild from 'esbuild';
import { splitGames } from '../../src/pgn/read/split';
import type { Step } from '../editor/stall-probe';
import { openWindow } from '../editor/window';
import { ROOT } from '../script';
import { tournamentGames } from './corpus';

const GAMES = 10_000;
const PROBE = join(ROOT, 'build', 'editor', 'stall-probe.js');
const PATIENCE_MS = 300_000;

const VARIATION = '(1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O)\n';
const REPERTOIRE = `[Event "Repertoire"]\n\n1. e4\n${VARIATION.repeat(10_000)}1... Ke7 *\n`;

/** Only the last game is broken, so its error shows that all of them were checked. */
function makeDatabase(): string {
  const text = readFileSync(tournamentGames(), 'latin1').replaceAll('\r\n', '\n');
  const games = splitGames(text).map(({ start, end }) => `${text.slice(start, end).trim()}\n\n`);
  const sound = Array.from({ length: GAMES - 1 }, (_, index) => games[index % games.length]);
  return `${sound.join('')}[Event "Last"]\n\n1. e4 e5 2. Ke3 *\n`;
}

async function resultIn(folder: string): Promise<Step[]> {
  const path = join(folder, 'result.json');
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(500)) {
    const json = existsSync(path) && readFileSync(path, 'utf8');
    if (!json) continue;
    const result: Step[] | string = JSON.parse(json);
    if (typeof result === 'string') throw new Error(result);
    return result;
  }
  throw new Error('The extension host never finished.');
}

/** How long each kind of work holds the extension host of a real editor, with 10,000 games open. */
export async function run(): Promise<void> {
  const text = makeDatabase();
  await esbuild.build({
    entryPoints: [join(ROOT, 'tools', 'editor', 'stall-probe.ts')],
    outfile: PROBE,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  const window = await openWindow({
    files: { 'games.pgn': text, 'games.log': text, 'games.txt': text, 'repertoire.pgn': REPERTOIRE },
    // A remote editor otherwise asks before it opens a file of this size.
    settings: { 'workbench.editorLargeFileConfirmation': 100, 'breadcrumbs.enabled': true },
    development: { extension: ROOT, tests: PROBE },
  });
  try {
    const steps = await resultIn(window.folder);
    const row = (name: string, ...cells: string[]): void =>
      console.log(name.padEnd(46) + cells.map((cell) => cell.padStart(16)).join(''));
    row(`${GAMES} games, ${(text.length / 2 ** 20).toFixed(1)} MB; in ms`, 'in all', 'longest stall', 'its CPU time');
    for (const { name, totalMs, stallMs, stallCpuMs } of steps) {
      row(name, totalMs.toFixed(0), stallMs.toFixed(0), stallCpuMs?.toFixed(0) ?? '-');
    }
  } finally {
    await window.close();
  }
}
