import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { describe } from 'vitest';
import { parsePositionText } from '../src/chess/fen/position-text';
import type { History } from '../src/chess/history';
import { type Move, makeUci, parseUci } from '../src/chess/move';
import { Position } from '../src/chess/position';
import type { EngineLine } from '../src/engine/engine';
import { usualFolders } from '../src/node/uci/find-engines';

export const WORKER_PATH = join(__dirname, '..', 'dist', 'engine-worker.js');
export const CLI_PATH = join(__dirname, '..', 'dist', 'cli.js');
export const FAKE_ENGINE = join(__dirname, 'node', 'uci', 'fake-engine.cjs');

/** Anything that `analyze` takes as a position. */
export function game(text: string): History {
  const parsed = parsePositionText(text);
  if ('error' in parsed) throw new Error(parsed.error);
  return { start: parsed.start, moves: parsed.moves };
}

export function positionAfter(text: string): Position {
  const { start, moves } = game(text);
  return start.playAll(moves);
}

export function movesOf(text: string, ...names: string[]): Move[] {
  return names.flatMap((name) => parseUci(positionAfter(text).legalMoves(), name) ?? []);
}

export const firstMoves = (lines: readonly EngineLine[]): string[] =>
  lines.map(({ moves }) =>
    moves
      .slice(0, 1)
      .map((move) => makeUci(move))
      .join(),
  );

/** Random play from the start position, which stops short of the game's end. */
export const randomGames: fc.Arbitrary<History> = fc.array(fc.nat(), { maxLength: 150, size: 'max' }).map((picks) => {
  const moves: Move[] = [];
  let position = Position.start();
  for (const pick of picks) {
    const legal = position.legalMoves();
    const move = legal[pick % legal.length] as Move;
    if (position.play(move).legalMoves().length === 0) break;
    moves.push(move);
    position = position.play(move);
  }
  return { start: Position.start(), moves };
});

/** Tests that need one of Debian's programs. Where it is not installed they are skipped, but not in CI. */
export function describeWith(name: string, body: (path: string) => void): void {
  const path = usualFolders()
    .map((folder) => join(folder, name))
    .find((each) => existsSync(each));
  if (path || process.env.CI) describe(name, () => body(path ?? name));
  else {
    console.warn(`Skipped the tests with ${name}: it is not installed.`);
    describe.skip(name, (test) => test(`needs ${name}`));
  }
}

export function plyline(args: string[], input?: string | Buffer): { status: number | null; out: string; err: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  return { status, out: stdout, err: stderr };
}

export interface Dialogue {
  send(...lines: string[]): void;
  /** The lines up to and including the first that matches. */
  until(pattern: RegExp): Promise<string[]>;
  readonly exit: Promise<number | null>;
  kill(signal?: NodeJS.Signals): void;
}

export function talkTo(program: string, args: string[], cwd?: string): Dialogue {
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    send: (...lines) => void child.stdin.write(`${lines.join('\n')}\n`),
    async until(pattern) {
      const lines: string[] = [];
      for (let next = await output.next(); !next.done; next = await output.next()) {
        lines.push(next.value);
        if (pattern.test(next.value)) return lines;
      }
      throw new Error(`No line matched ${pattern} in:\n${lines.join('\n')}`);
    },
    exit: new Promise((resolve) => child.on('exit', resolve)),
    kill: (signal) => void child.kill(signal),
  };
}
