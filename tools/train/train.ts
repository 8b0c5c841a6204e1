// npm run train:network: fits the network to the shards that train:data wrote.

import { existsSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { cpuSeconds } from '../cpu-time';
import { Random } from '../random';
import { COMMITTED_NETWORK } from './kernel';
import { blend, emptyNetwork, neuronsOf, widen } from './network-file';
import { Batches, listShards, SAMPLE_SIZE, writeWhole } from './shards';
import { BATCH, Trainer } from './trainer';

const STEPS_PER_CHECKPOINT = 1000;
const WARM_UP_STEPS = 100;
/** The share of the steps, at the end, over which the rate falls evenly to zero. */
const COOLING_SHARE = 0.7;
const HELD_OUT_SAMPLES = 2 ** 18;

interface Options {
  readonly from: string;
  readonly neurons?: string;
  readonly steps: string;
  readonly rate: string;
  readonly keep: string;
  readonly seed: string;
}

function startingNetwork({ from, neurons, seed }: Options): Uint8Array {
  const random = new Random(Number(seed));
  const network = from === 'nothing' ? emptyNetwork(random) : readFileSync(from);
  const width = neurons ? Number(neurons) : neuronsOf(network) || neuronsOf(readFileSync(COMMITTED_NETWORK));
  return widen(network, width, random);
}

// A checkpoint is the number of steps done, then the trainer's state.

function saveCheckpoint(path: string, trainer: Trainer, step: number): void {
  writeWhole(path, Buffer.concat([new Uint8Array(Uint32Array.of(step).buffer), trainer.state]));
}

function loadCheckpoint(path: string, trainer: Trainer): number {
  const checkpoint = readFileSync(path);
  trainer.restore(checkpoint.subarray(4));
  return checkpoint.readUInt32LE();
}

async function train(folder: string, output: string, options: Options): Promise<void> {
  const [firstShard, ...shards] = listShards(folder);
  if (!firstShard || shards.length === 0) throw new Error(`${folder} needs two shards or more: the first is held out.`);
  const heldOut = readFileSync(firstShard).subarray(0, HELD_OUT_SAMPLES * SAMPLE_SIZE);
  const batches = new Batches(shards, Number(options.seed));
  const start = startingNetwork(options);
  const trainer = await Trainer.create(start);
  const checkpoint = `${output}.checkpoint`;
  let step = existsSync(checkpoint) ? loadCheckpoint(checkpoint, trainer) : 0;
  console.log(`${batches.sampleCount} positions; at step ${step}: held out ${trainer.loss(heldOut).toFixed(6)}`);

  const steps = Number(options.steps);
  while (step < steps) {
    const count = Math.min(STEPS_PER_CHECKPOINT, steps - step);
    const started = cpuSeconds();
    let loss = 0;
    for (const end = step + count; step < end; step++) {
      const share = Math.min(1, (step + 1) / WARM_UP_STEPS, (1 - step / steps) / COOLING_SHARE);
      batches.read(step, trainer.batch);
      loss += trainer.learn(step, Number(options.rate) * share) / count;
    }
    const speed = `${Math.round((count * BATCH) / (cpuSeconds() - started))} positions a second of CPU time`;
    writeWhole(output, trainer.network());
    saveCheckpoint(checkpoint, trainer, step);
    console.log(`step ${step}: loss ${loss.toFixed(6)}, held out ${trainer.loss(heldOut).toFixed(6)}, ${speed}`);
  }
  const network = blend(trainer.network(), start, Number(options.keep));
  writeWhole(output, network);
  console.log(`written: held out ${(await Trainer.create(network)).loss(heldOut).toFixed(6)}`);
}

void new Command('train:network')
  .description('Trains the network. An interrupted run goes on from OUTPUT.checkpoint.')
  .argument('<folder>', 'the shards')
  .argument('<output>', 'the weights, to be copied to src/core/eval/network.bin')
  .option('--from <network>', 'the weights to start from, or "nothing"', COMMITTED_NETWORK)
  .option('--neurons <n>', 'first widen the network to so many neurons')
  .option('--steps <n>', `how many batches of ${BATCH} positions`, '6400')
  .option('--rate <r>', 'the highest learning rate', '0.0005')
  .option('--keep <share>', 'the share of the starting weights in the result', '0')
  .option('--seed <n>', 'for new weights and the order of the batches', '1')
  .action(train)
  .parseAsync();
