import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ROLES } from '../../../src/chess/piece';
import { Position } from '../../../src/chess/position';
import { Core } from '../../../src/engine/selective/core';
import { createCoreMemory } from '../../../src/engine/selective/core-memory';
import { Random } from '../../../tools/random';
import { COMMITTED_NETWORK } from '../../../tools/train/kernel';
import { blend, emptyNetwork, neuronsOf, widen } from '../../../tools/train/network-file';
import { Batches, listShards, SAMPLE_SIZE, shardPath } from '../../../tools/train/shards';
import { BATCH, Trainer } from '../../../tools/train/trainer';

const VALUES = { pawn: 100, knight: 300, bishop: 300, rook: 500, queen: 900, king: 0 };
const committed = readFileSync(COMMITTED_NETWORK);
const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
afterAll(() => rmSync(folder, { recursive: true }));

const piecesOf = (position) =>
  position.toSetup().board.flatMap((piece, square) => (piece ? [{ ...piece, square }] : []));

const material = (position) =>
  piecesOf(position).reduce((sum, { role, color }) => sum + VALUES[role] * (color === position.turn ? 1 : -1), 0);

function sampleOf(position, score) {
  const sample = Buffer.alloc(SAMPLE_SIZE);
  piecesOf(position).forEach(({ role, color, square }, nth) => {
    sample[square >> 3] |= 1 << (square & 7);
    sample[16 + (nth >> 1)] |= (2 * ROLES.indexOf(role) + Number(color === 'black')) << (4 * (nth & 1));
  });
  sample.writeInt16LE(score, 8);
  sample.set([Number(position.turn === 'black'), position.kingSquare('white'), position.kingSquare('black')], 10);
  return sample;
}

/** Labelled positions from random games, a quarter of each. */
function samples(count, seed, label) {
  const random = new Random(seed);
  const all = [];
  for (let position = Position.start(); all.length < count; ) {
    const moves = position.legalMoves();
    position = moves.length > 0 && position.fullmoves < 40 ? position.play(random.pick(moves)) : Position.start();
    if (random.chance(0.25)) all.push(sampleOf(position, label(position)));
  }
  return Buffer.concat(all);
}

const batch = samples(BATCH, 1, material);
const narrowTrainer = async (seed) => Trainer.create(widen(emptyNetwork(new Random(seed)), 128, new Random(seed)));

// The first trainer compiles the kernel.
beforeAll(() => narrowTrainer(1), 120_000);

it('learns to count material in games that it has not seen', async () => {
  const unseen = samples(2000, 2, material);
  const trainer = await narrowTrainer(1);
  const before = trainer.loss(unseen);
  trainer.batch.set(batch);
  for (let step = 0; step < 60; step++) trainer.learn(step, 0.003);
  expect(trainer.loss(unseen)).toBeLessThan(before / 3);
});

it('goes on from a checkpoint exactly as if it had not stopped', async () => {
  const [whole, resumed] = [await narrowTrainer(1), await narrowTrainer(2)];
  for (const trainer of [whole, resumed]) trainer.batch.set(batch);
  for (let step = 0; step < 3; step++) whole.learn(step, 0.01);
  resumed.restore(whole.state);
  for (const trainer of [whole, resumed]) trainer.learn(3, 0.01);
  expect(Buffer.compare(resumed.network(), whole.network())).toBe(0);
});

it('takes up the committed network without changing a weight', async () => {
  const trainer = await Trainer.create(committed);
  trainer.batch.set(batch);
  trainer.learn(0, 0);
  expect(Buffer.compare(trainer.network(), committed)).toBe(0);
});

it("gives the engine's own scores, also after widening", async () => {
  const core = new Core(createCoreMemory({ threads: 1, hashMb: 1 }), 0);
  const own = samples(2000, 3, (position) => Math.round(core.evaluate(position) / 2));
  const wider = widen(committed, neuronsOf(committed) + 64, new Random(1));
  const losses = [(await Trainer.create(committed)).loss(own), (await Trainer.create(wider)).loss(own)];
  // A label is off by a centipawn at most, and the sigmoid's steepest slope is 1/800 a centipawn.
  expect(losses[0]).toBeLessThan(1 / 800 ** 2);
  expect(losses[1]).toBe(losses[0]);
});

it('refuses a width that would lose neurons', () => {
  expect(() => widen(committed, 64, new Random(1))).toThrow('must be a multiple of 64, from');
});

it('reads every sample once an epoch, and the same batch for the same step', () => {
  const numbers = Uint32Array.from({ length: (2 * BATCH * SAMPLE_SIZE) / 4 }, (_, index) => index);
  writeFileSync(shardPath(folder, 0), numbers.subarray(0, numbers.length / 2));
  writeFileSync(shardPath(folder, 1), numbers.subarray(numbers.length / 2));
  const read = (step) => {
    const bytes = new Uint8Array(BATCH * SAMPLE_SIZE);
    new Batches(listShards(folder), 1).read(step, bytes);
    return bytes;
  };
  const epoch = new Uint32Array(new Uint8Array(Buffer.concat([read(2), read(3)])).buffer);
  expect(Buffer.from(epoch.sort().buffer).equals(Buffer.from(numbers.buffer))).toBe(true);
  expect([read(2), read(0)].map((bytes) => Buffer.compare(bytes, read(2)) === 0)).toEqual([true, false]);
});

it('rounds the halves of a blend up as often as down', () => {
  const [later, earlier] = [Int16Array.of(0, 1, -1, -2), Int16Array.of(1, 2, 0, -1)];
  const blended = blend(new Uint8Array(later.buffer), new Uint8Array(earlier.buffer), 0.5);
  expect([...new Int16Array(blended.buffer)]).toEqual([0, 2, 0, -2]);
});

it('blends two networks weight by weight, and leaves both as they are', () => {
  const [later, earlier] = [Int16Array.of(100, -300, 7), Int16Array.of(200, 300, 7)];
  const blended = blend(new Uint8Array(later.buffer), new Uint8Array(earlier.buffer), 0.3);
  expect([...new Int16Array(blended.buffer)]).toEqual([130, -120, 7]);
  expect([...later, ...earlier]).toEqual([100, -300, 7, 200, 300, 7]);
});
