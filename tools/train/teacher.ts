// Stockfish as the source of labels: its static evaluation, which needs no search.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { makeFen } from '../../src/chess/fen/fen';
import type { Position } from '../../src/chess/position';

const ANSWER = /^Final evaluation +([-+][\d.]+)/;
const POSITIONS_PER_WRITE = 500;

/** Stockfish fades its evaluation as the halfmove clock runs, which the network cannot see. */
const question = (position: Position): string => `position fen ${makeFen(position).replace(/\d+ \d+$/, '0 1')}\neval\n`;

function* questions(positions: readonly Position[]): Generator<string> {
  for (let from = 0; from < positions.length; from += POSITIONS_PER_WRITE) {
    yield positions
      .slice(from, from + POSITIONS_PER_WRITE)
      .map(question)
      .join('');
  }
}

/** In centipawns, from White's side. No position may be in check. */
export async function evaluateAll(stockfish: string, positions: readonly Position[]): Promise<number[]> {
  const teacher = spawn(stockfish, { stdio: ['pipe', 'pipe', 'inherit'] });
  const scores: number[] = [];
  createInterface(teacher.stdout).on('line', (line) => {
    const pawns = ANSWER.exec(line)?.[1];
    if (pawns) scores.push(Math.round(100 * Number(pawns)));
  });
  // A teacher that ends early breaks the pipe. The count below says so more clearly.
  Readable.from(questions(positions)).pipe(teacher.stdin.on('error', () => {}));
  await once(teacher, 'close');
  if (scores.length !== positions.length) {
    throw new Error(`${stockfish} evaluated ${scores.length} of ${positions.length} positions.`);
  }
  return scores;
}
