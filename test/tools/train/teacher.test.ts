import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { makeFen } from '../../../src/chess/fen/fen';
import { Labeller } from '../../../tools/train/labeller';
import { exportNetwork, placeTeacher } from '../../../tools/train/teacher';
import { randomGames } from '../../core/games';
import { describeWith } from '../../engines';

describeWith('stockfish', (stockfish) => {
  let labeller: Labeller;
  beforeAll(async () => {
    labeller = await Labeller.create(exportNetwork(stockfish));
  }, 120_000);

  it('gives the "NNUE evaluation" that Stockfish prints', () => {
    const positions = fc
      .sample(randomGames(300), { seed: 1, numRuns: 24 })
      .flatMap((game) => game.positions.filter((position, ply) => ply % 9 === 0 && !position.inCheck));
    const input = positions.map((position) => `position fen ${makeFen(position)}\neval\n`).join('');
    const answers = execFileSync(stockfish, { input, encoding: 'utf8', maxBuffer: 2 ** 24 });
    const printed = [...answers.matchAll(/^NNUE evaluation +([-+][\d.]+)/gm)].map((match) => Number(match[1]));
    const own = positions.map((position) => labeller.evaluate(position) * (position.turn === 'white' ? 1 : -1));
    expect(printed.length).toBeGreaterThan(200);
    expect(own.map((pawns) => Number(pawns.toFixed(2)))).toEqual(printed);
  });

  it('makes a shard from its seed alone', () => {
    const [first, other, again] = [1, 2, 1].map((seed) => Buffer.from(labeller.makeShard(seed, 2000).samples));
    expect(again.equals(first)).toBe(true);
    expect(other.equals(first)).toBe(false);
  });
});

it('refuses a network of another shape', () => {
  expect(() => placeTeacher(Buffer.alloc(64), Buffer.alloc(0), 0)).toThrow("another shape than Stockfish 15.1's");
});
