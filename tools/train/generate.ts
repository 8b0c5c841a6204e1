// npm run train:data: writes shards of labelled positions. A shard's number is its seed.

import { existsSync, mkdirSync } from 'node:fs';
import { Command } from 'commander';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { Random } from '../random';
import { trainingPositions } from './game';
import { appendSample, SAMPLE_WORDS, shardPath, writeWhole } from './samples';
import { evaluateAll } from './teacher';

const GAMES_PER_SHARD = 5000;
/** In the teacher's centipawns. */
const MAX_LABEL = 3000;

/** Shuffled, so that the trainer may take neighbours together. */
async function playShard(stockfish: string, seed: number): Promise<Int32Array> {
  const player = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);
  const random = new Random(seed);
  const games = Array.from({ length: GAMES_PER_SHARD }, () => [...trainingPositions(player, random)]);
  const positions = random.shuffled(games.flat());
  const scores = await evaluateAll(stockfish, positions);
  const samples: number[] = [];
  positions.forEach((position, index) => {
    const score = scores[index] ?? 0;
    if (Math.abs(score) <= MAX_LABEL) appendSample(samples, position, position.turn === 'white' ? score : -score);
  });
  return Int32Array.from(samples);
}

async function generate(folder: string, options: { stockfish: string; first: string; count: string }): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (let shard = Number(options.first); shard < Number(options.first) + Number(options.count); shard++) {
    if (existsSync(shardPath(folder, shard))) continue;
    const started = performance.now();
    const words = await playShard(options.stockfish, shard);
    writeWhole(shardPath(folder, shard), words);
    const seconds = (performance.now() - started) / 1000;
    console.log(`shard ${shard}: ${words.length / SAMPLE_WORDS} positions in ${seconds.toFixed(1)} s`);
  }
}

void new Command('train:data')
  .description('Labels positions with Stockfish. Shards that exist are kept, so an interrupted run goes on.')
  .argument('<folder>', 'where the shards go; keep it outside the repository')
  .option('--stockfish <path>', 'the Stockfish program', 'stockfish')
  .option('--first <n>', 'the first shard', '0')
  .option('--count <n>', 'how many shards', '1')
  .action(generate)
  .parseAsync();
