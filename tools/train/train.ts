// npm run train:network: fits the network to the shards that train:data wrote.

import { existsSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { Random } from '../random';
import { listShards, readShards, SAMPLE_WORDS, writeWhole } from './samples';
import { BATCH, Trainer } from './trainer';

const STEPS_PER_CHECKPOINT = 1000;
const WARM_UP_STEPS = 300;

interface Options {
  readonly steps: string;
  readonly rate: string;
  readonly seed: string;
  readonly from?: string;
}

/** A checkpoint is the number of steps done, then the trainer's state. */
function loadCheckpoint(path: string, trainer: Trainer): number {
  const floats = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  trainer.restore(floats.subarray(1));
  return floats[0] ?? 0;
}

async function train(folder: string, output: string, options: Options): Promise<void> {
  const [heldOut, ...shards] = listShards(folder);
  if (!heldOut || shards.length === 0) throw new Error(`${folder} needs two shards or more: the first is held out.`);
  const validation = readShards([heldOut]);
  const samples = readShards(shards);
  console.log(`${samples.length / SAMPLE_WORDS} positions from ${shards.length} shards`);

  const steps = Number(options.steps);
  const seed = Number(options.seed);
  const trainer = await Trainer.create(seed);
  const checkpoint = `${output}.checkpoint`;
  if (options.from) loadCheckpoint(options.from, trainer);
  let step = existsSync(checkpoint) ? loadCheckpoint(checkpoint, trainer) : 0;

  while (step < steps) {
    // Seeded afresh at each checkpoint, so that a resumed run draws the same batches.
    const random = new Random(seed * 1e6 + step);
    const count = Math.min(STEPS_PER_CHECKPOINT, steps - step);
    const started = performance.now();
    let loss = 0;
    for (const end = step + count; step < end; step++) {
      const rate = Number(options.rate) * Math.min((step + 1) / WARM_UP_STEPS, 1 - step / steps);
      loss += trainer.learn(samples, random, rate) / count;
    }
    writeWhole(output, trainer.network);
    writeWhole(checkpoint, Float32Array.from([step, ...trainer.state]));
    const speed = Math.round((count * BATCH) / (performance.now() - started));
    console.log(`step ${step}: loss ${loss.toFixed(6)}, held out ${trainer.loss(validation).toFixed(6)}, ${speed} k/s`);
  }
}

void new Command('train:network')
  .description('Trains the network. An interrupted run goes on from OUTPUT.checkpoint.')
  .argument('<folder>', 'the shards')
  .argument('<output>', 'the weights, to be copied to src/core/eval/network.bin')
  .option('--steps <n>', `how many batches of ${BATCH} positions`, '40000')
  .option('--rate <r>', 'the first learning rate, which falls evenly to zero', '0.001')
  .option('--seed <n>', 'for the first weights and the batches', '1')
  .option('--from <checkpoint>', 'start from the weights of another run')
  .action(train)
  .parseAsync();
