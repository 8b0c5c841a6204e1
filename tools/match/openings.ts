import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { validateFen } from 'chess.js';
import { InputError } from '../../src/cli/terminal/exit';

/** The FENs of an EPD file, in an order that depends only on `seed`. */
export function readOpenings(path: string, seed: number): string[] {
  const lines = readFileSync(path, 'utf8').split(/\r\n?|\n/);
  const openings = lines.flatMap((line, index) => {
    if (line.trim() === '' || line.trim().startsWith('#')) return [];
    const fields = line.trim().split(/[\s;]+/);
    const counters = fields.slice(4, 6).join(' ');
    const fen = `${fields.slice(0, 4).join(' ')} ${/^\d+ [1-9]\d*$/.test(counters) ? counters : '0 1'}`;
    const { error } = validateFen(fen);
    if (error) throw new InputError(`${path}:${index + 1}: ${error}. The referee plays standard chess only.`);
    return [{ fen, place: createHash('sha1').update(`${seed} ${index}`).digest().readUInt32BE() }];
  });
  if (openings.length === 0) throw new InputError(`${path} holds no position.`);
  return openings.sort((a, b) => a.place - b.place).map(({ fen }) => fen);
}
