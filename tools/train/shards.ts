// The training data on disk: files of shuffled samples, in the format of kernel/sample.ts.

import { closeSync, openSync, readdirSync, readSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../random';

export const SAMPLE_SIZE = 32;
export const SHARD_SAMPLES = 2 ** 20;

/** A batch is made of runs of neighbours, each from anywhere in the data. */
const RUN_SIZE = 512 * SAMPLE_SIZE;

export const shardPath = (folder: string, shard: number): string =>
  join(folder, `${String(shard).padStart(6, '0')}.samples`);

/** A file appears whole or not at all, so that an interrupted run can go on from what exists. */
export function writeWhole(path: string, data: NodeJS.ArrayBufferView | string): void {
  writeFileSync(`${path}.draft`, data);
  renameSync(`${path}.draft`, path);
}

export function listShards(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.samples'));
  return names.sort().map((name) => join(folder, name));
}

interface Run {
  readonly path: string;
  readonly offset: number;
}

function runsOf(path: string): Run[] {
  const length = Math.floor(statSync(path).size / RUN_SIZE);
  return Array.from({ length }, (_, index) => ({ path, offset: index * RUN_SIZE }));
}

/** Reads batches from disk, so the data need not fit in memory. Each epoch takes every sample once, in a new order. */
export class Batches {
  private readonly runs: readonly Run[];
  private order: readonly Run[] = [];
  private epoch = -1;

  constructor(
    paths: readonly string[],
    private readonly seed: number,
  ) {
    this.runs = paths.flatMap(runsOf);
  }

  get sampleCount(): number {
    return (this.runs.length * RUN_SIZE) / SAMPLE_SIZE;
  }

  /** A step's batch depends on nothing but the seed and the files, so a resumed run reads the same ones. */
  read(step: number, batch: Uint8Array): void {
    for (let at = 0; at < batch.length; at += RUN_SIZE) {
      const { path, offset } = this.run((step * batch.length + at) / RUN_SIZE);
      const file = openSync(path, 'r');
      readSync(file, batch, at, RUN_SIZE, offset);
      closeSync(file);
    }
  }

  private run(index: number): Run {
    const epoch = Math.floor(index / this.runs.length);
    if (epoch !== this.epoch) this.order = new Random(this.seed * 1000 + epoch).shuffled(this.runs);
    this.epoch = epoch;
    const run = this.order[index % this.runs.length];
    if (!run) throw new Error('The shards hold too few samples for a batch.');
    return run;
  }
}
