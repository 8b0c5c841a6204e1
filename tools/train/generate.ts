// npm run train:data: writes shards of labelled positions. A shard's number is its seed.

import { existsSync, mkdirSync } from 'node:fs';
import { Command } from 'commander';
import { cpuSeconds } from '../cpu-time';
import { Labeller } from './labeller';
import { SHARD_SAMPLES, shardPath, writeWhole } from './shards';
import { realGames } from './starts';
import { extractNetwork } from './teacher';

async function generate(folder: string, options: { games: string[]; first: string; count: string }): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const labeller = await Labeller.create(extractNetwork());
  const real = await realGames(options.games);
  for (let shard = Number(options.first); shard < Number(options.first) + Number(options.count); shard++) {
    if (existsSync(shardPath(folder, shard))) continue;
    const started = cpuSeconds();
    const { samples, games } = labeller.makeShard(shard, real);
    writeWhole(shardPath(folder, shard), samples);
    const speed = Math.round(SHARD_SAMPLES / (cpuSeconds() - started));
    console.log(`shard ${shard}: ${games} games, ${speed} positions a second of CPU time`);
  }
}

void new Command('train:data')
  .description(
    "Labels positions with Stockfish 19's network. Shards that exist are kept, so an interrupted run goes on.",
  )
  .argument('<folder>', 'where the shards go; keep it outside the repository')
  .requiredOption(
    '--games <files...>',
    'PGN files of real games, 2,000 for each shard, which most training games branch off',
  )
  .option('--first <n>', 'the first shard', '0')
  .option('--count <n>', `how many shards of ${SHARD_SAMPLES} positions`, '1')
  .action(generate)
  .parseAsync();
