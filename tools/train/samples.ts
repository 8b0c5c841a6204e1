// The training data's format: the core's four packed bitboards, then one word with the score and the side to move.

import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Position } from '../../src/chess/position';

export const SAMPLE_WORDS = 9;

/** `score` is in Stockfish's centipawns, for the side to move. */
export function appendSample(words: number[], position: Position, score: number): void {
  words.push(...position.packed.slice(0, SAMPLE_WORDS - 1), (score << 1) | (position.turn === 'black' ? 1 : 0));
}

export const shardPath = (folder: string, shard: number): string =>
  join(folder, `${String(shard).padStart(6, '0')}.samples`);

/** A file appears whole or not at all, so that an interrupted run can go on from what exists. */
export function writeWhole(path: string, data: NodeJS.ArrayBufferView): void {
  writeFileSync(`${path}.draft`, data);
  renameSync(`${path}.draft`, path);
}

export function listShards(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.samples'));
  return names.sort().map((name) => join(folder, name));
}

export function readShards(paths: readonly string[]): Int32Array {
  const words = new Int32Array(paths.reduce((sum, path) => sum + statSync(path).size / 4, 0));
  let filled = 0;
  for (const path of paths) {
    const bytes = readFileSync(path);
    words.set(new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4), filled);
    filled += bytes.length / 4;
  }
  return words;
}
