import { afterAll, expect, it, vi } from 'vitest';
import { createEngine } from '../../../src/node/create-engine';
import { WORKER_PATH } from '../../engines';
import { MemoryBoard } from '../memory-board';

const engine = createEngine({ workerPath: WORKER_PATH });
afterAll(() => engine.dispose());

/** With the real engine, on a tenth of its nodes. */
async function ask(fen: string, moves: string) {
  const board = await MemoryBoard.open(`[FEN "${fen}"]\n\n${moves} *`);
  await board.send({ type: 'drill' });
  board.messages.length = 0;
  board.engines.board.search = (request) => engine.search({ ...request, limits: { nodes: request.limits.nodes / 10 } });
  const play = async (move: string) => {
    await board.type(move);
    await vi.waitUntil(() => board.view.exercise?.stage !== 'judging', { timeout: 60_000 });
    await board.settle();
    return board.view.exercise;
  };
  return { board, play };
}

const FORK = ['q3k3/5ppp/8/3N4/8/1P6/2P2P1P/6K1 w - - 0 30', '30. Nc7+ Kd7 31. Nxa8'] as const;

it('refutes a wrong answer on the board, in words, and then asks again', async () => {
  const fen = 'r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 4 4';
  const { board, play } = await ask(fen, '4. d3');
  expect(await play('Qh5')).toMatchObject({ stage: 'wrong', detail: expect.stringMatching(/queen.*4\.\.\. Nxh5/) });
  await vi.waitUntil(() => board.view.position.fen.includes('4p2n'), { timeout: 60_000 });
  expect(board.view.position.legalMoves).toEqual([]);
  await board.send({ type: 'exercise', action: 'again' });
  expect([board.view.position.fen, (await play('d3'))?.stage]).toEqual([fen, 'shown']);
});

it.each([
  ['c4', /^After 30\. c4 .* Black is winning\. There is a stronger move\.$/],
  ['h3', /^30\.\.\. Qxd5 takes the knight/],
])('does not say or draw what %s misses', async (move, words) => {
  const { board, play } = await ask(...FORK);
  expect(await play(move)).toMatchObject({ stage: 'wrong', detail: expect.stringMatching(words) });
  expect(JSON.stringify(board.messages).match(/Nc7|fork\b|"to":"c7","brush/)).toBeNull();
});

it("runs to the mate after a good move that is not the file's", async () => {
  const { play } = await ask('7k/8/8/8/8/8/R7/1R2K3 w - - 0 1', '1. Ra7 Kg8 2. Rb8#');
  expect(await play('Rb7')).toMatchObject({ stage: 'asking', detail: '1. Rb7 is good. Keep going.' });
  expect(await play('Ra8')).toMatchObject({ stage: 'solved', detail: '2. Ra8# is right.' });
});
