import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import envPaths from 'env-paths';
import { parseCommand } from '../../src/node/uci/command';
import { findEngines } from '../../src/node/uci/find-engines';
import type { UciProgram } from '../../src/node/uci/session';
import { build } from '../build';

const STOCKFISH_PACKAGE = 'stockfish@19.0.0';
const STOCKFISH_SCRIPTS = new Map([
  ['stockfish-lite', 'stockfish-19-lite-single.js'],
  ['stockfish-19', 'stockfish-19-single.js'],
]);

/** Outside the checkout, because the peers are GPL and no dependency of the project. */
const PEER_FOLDER = join(envPaths('plyline', { suffix: '' }).cache, 'peers');

/** Turns `plyline`, `stockfish-lite`, `stockfish-19`, an installed engine's name or any command line into a program to run. */
export async function resolveProgram(command: string): Promise<UciProgram> {
  if (command === 'plyline') {
    await build();
    return { path: process.execPath, args: [join(__dirname, '..', '..', 'dist', 'cli.js'), 'uci'] };
  }
  const script = STOCKFISH_SCRIPTS.get(command);
  if (script) return { path: process.execPath, args: [installStockfish(script)] };
  const { path, args } = parseCommand(command);
  return { path: (await findEngines()).find((found) => basename(found) === path) ?? path, args };
}

/** The path of one of the package's programs. */
export function installStockfish(name: string): string {
  const script = join(PEER_FOLDER, 'node_modules', 'stockfish', 'bin', name);
  if (!existsSync(script)) {
    console.error(`Installing ${STOCKFISH_PACKAGE} in ${PEER_FOLDER}`);
    mkdirSync(PEER_FOLDER, { recursive: true });
    const command = `npm install --prefix . --ignore-scripts --no-audit --no-fund ${STOCKFISH_PACKAGE}`;
    execSync(command, { cwd: PEER_FOLDER, stdio: ['ignore', 2, 2] });
  }
  return script;
}
