import { expect, it } from 'vitest';
import { positionsOf, startsOf } from '../../../tools/train/starts';

const GAME = '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 *';

it('gives each shard real games of its own, each once', () => {
  const [first, second] = [0, 1].map((shard) => {
    const read = [];
    const games = new Proxy(new Array(5000).fill(GAME), {
      get(target, key) {
        if (key !== 'length') read.push(Number(key));
        return target[key];
      },
    });
    const starts = startsOf(shard, games);
    while (read.length < 3) starts.next();
    return read;
  });
  expect(first).toEqual([0, 1, 2]);
  expect(second).toEqual([2000, 2001, 2002]);
});

it('leaves out the opening, and a game of more men than the teacher knows', () => {
  expect(positionsOf(GAME).map(({ turn }) => turn)).toEqual(['black', 'white', 'black', 'white']);
  const crowded = '[FEN "rnbqkbnr/pppppppp/8/8/N7/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]';
  expect(positionsOf(`${crowded}\n\n1. e4 e5 2. d3 d6 3. h3 h6 4. g3 g6 5. f3 f6 6. c3 c6 *`)).toEqual([]);
});
