import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import envPaths from 'env-paths';
import { findEngines } from '../../src/node/uci/find-engines';
import type { UciProgram } from '../../src/node/uci/session';
import { build } from '../build';

const STOCKFISH_PACKAGE = 'stockfish@19.0.0';

/** Outside the checkout, because the peers are GPL and no dependency of the project. */
const PEER_FOLDER = join(envPaths('plyline', { suffix: '' }).cache, 'peers');

/** Turns `plyline`, `stockfish-lite`, an installed engine's name or any command line into a program to run. */
export async function resolveProgram(command: string): Promise<UciProgram> {
  if (command === 'plyline') {
    await build();
    return { path: process.execPath, args: [join(__dirname, '..', '..', 'dist', 'cli.js'), 'uci'] };
  }
  if (command === 'stockfish-lite') return { path: process.execPath, args: [installStockfishLite()] };
  const [path = '', ...args] = existsSync(command) ? [command] : splitCommand(command);
  return { path: (await findEngines()).find((found) => basename(found) === path) ?? path, args };
}

/** Words are parted by spaces, except inside double quotes. No shell is involved. */
export function splitCommand(command: string): string[] {
  return [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
}

function installStockfishLite(): string {
  const script = join(PEER_FOLDER, 'node_modules', 'stockfish', 'bin', 'stockfish-19-lite-single.js');
  if (!existsSync(script)) {
    console.error(`Installing ${STOCKFISH_PACKAGE} in ${PEER_FOLDER}`);
    mkdirSync(PEER_FOLDER, { recursive: true });
    const command = `npm install --prefix . --ignore-scripts --no-audit --no-fund ${STOCKFISH_PACKAGE}`;
    execSync(command, { cwd: PEER_FOLDER, stdio: ['ignore', 2, 2] });
  }
  return script;
}
