import { describe, expect, it } from 'vitest';
import { delay } from '../../src/text/steps';
import { MemoryBoard } from './memory-board';

const GAME =
  '1. e4 {[%eval 0.2]} a5 {[%eval 1.0]} 2. Bc4 {[%eval 1.0]} Nc6 {[%eval 1.0]} 3. Qh5 {[%eval 0.9]} Nf6 {[%eval #1]} 4. Qxf7# 1-0';

async function review(board: MemoryBoard): Promise<string | undefined> {
  await board.send({ type: 'review' });
  await expect.poll(() => board.view.reviewing).toBe(false);
  await board.settle();
  return board.move;
}

describe('a review from the board', () => {
  it('ends on the mistake that turned the game, unless a move in its middle is being looked at', async () => {
    const board = await MemoryBoard.open(GAME);
    expect(await review(board)).toBe('3... Nf6');
    await board.click('Bc4');
    expect(await review(board)).toBe('2. Bc4');
  });

  it('starts no search when it ends after the board was closed', async () => {
    const board = await MemoryBoard.open(GAME);
    let end = () => {};
    board.reviewEnd = new Promise((resolve) => {
      end = resolve;
    });
    await board.send({ type: 'review' });
    board.board.dispose();
    await delay();
    end();
    await delay();
    expect(board.engines.searches.filter(({ stopped }) => !stopped)).toEqual([]);
  });

  it('is walked through mistake by mistake', async () => {
    const board = await MemoryBoard.open(GAME);
    const moves = [];
    for (let count = 0; count < 3; count++)
      moves.push(await board.send({ type: 'next-mistake' }).then(() => board.move));
    expect(moves).toEqual(['1... a5', '3... Nf6', '1... a5']);
  });
});

describe('the time graph', () => {
  it('counts the increment, and needs no scores', async () => {
    const moves = '1. e4 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. Nf3 {[%clk 0:04:58]} Nc6 {[%clk 0:03:30]} *';
    const { view } = await MemoryBoard.open(`[TimeControl "300+3"]\n\n${moves}`);
    expect(view.review?.times.map(({ label }) => label)).toEqual(['2. Nf3: 5 s', '2... Nc6: 1 min 33 s']);
  });

  it('is absent without clocks', async () => {
    expect((await MemoryBoard.open(GAME)).view.review?.times).toEqual([]);
  });
});
