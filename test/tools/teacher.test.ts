import { expect, it } from 'vitest';
import { Position } from '../../src/chess/position';
import { evaluateAll } from '../../tools/train/teacher';
import { describeWith, positionAfter } from '../engines';

describeWith('stockfish', (stockfish) => {
  it("labels positions in order, in centipawns from White's side, whoever is to move", async () => {
    const withoutWhiteQueen = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR';
    const fens = [`${withoutWhiteQueen} w KQkq - 0 1`, `${withoutWhiteQueen} b KQkq - 0 1`];
    const [level, ...behind] = await evaluateAll(stockfish, [Position.start(), ...fens.map(positionAfter)]);
    expect(Math.abs(level)).toBeLessThan(60);
    expect(behind.map((score) => score < -400)).toEqual([true, true]);
  });

  it('refuses to go on when a label is missing', async () => {
    const inCheck = positionAfter('4k3/8/8/8/8/8/8/r3K3 w - - 0 1');
    await expect(evaluateAll(stockfish, [Position.start(), inCheck])).rejects.toThrow('evaluated 1 of 2 positions');
  });
});
