import { expect, it } from 'vitest';
import { Position } from '../../src/chess/position';
import { Random } from '../../tools/random';
import { appendSample } from '../../tools/train/samples';
import { Trainer } from '../../tools/train/trainer';

const VALUES = { pawn: 100, knight: 300, bishop: 300, rook: 500, queen: 900, king: 0 };

/** Positions from random games, labelled with the count of material. */
function materialSamples(games: number, random: Random) {
  const words = [];
  for (let game = 0; game < games; game++) {
    let position = Position.start();
    for (let ply = 0; ply < 100 && position.legalMoves().length > 0; ply++) {
      position = position.play(random.pick(position.legalMoves()));
      const { board, turn } = position.toSetup();
      const values = board.map((piece) => (piece ? VALUES[piece.role] * (piece.color === turn ? 1 : -1) : 0));
      if (ply % 5 === 0 || ply % 7 === 0)
        appendSample(
          words,
          position,
          values.reduce((sum, value) => sum + value),
        );
    }
  }
  return Int32Array.from(words);
}

const samples = materialSamples(400, new Random(1));

it('learns to count material in games that it has not seen', async () => {
  const unseen = materialSamples(40, new Random(2));
  const trainer = await Trainer.create(1);
  const before = trainer.loss(unseen);
  const random = new Random(3);
  for (let step = 0; step < 100; step++) trainer.learn(samples, random, 0.002);
  expect(trainer.loss(unseen)).toBeLessThan(before / 3);
});

it('goes on from a checkpoint exactly as if it had not stopped', async () => {
  const [whole, resumed] = [await Trainer.create(1), await Trainer.create(2)];
  whole.learn(samples, new Random(1), 0.002);
  resumed.restore(whole.state);
  for (const trainer of [whole, resumed]) trainer.learn(samples, new Random(2), 0.002);
  expect(Buffer.compare(resumed.network, whole.network)).toBe(0);
});
